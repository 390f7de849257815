use super::prelude::*;
use crate::app::catchup;
use crate::app::catchup::{Host, Subject};
use crate::base::path;

const HOST: Flag = Flag { name: "host", value: "<name>", help: "Read only claude, codex or opencode" };
const BUDGET: Flag = Flag { name: "budget", value: "<bytes>", help: "The most to print: 6000 by default" };
/// For the lines around the messages.
const FRAME: usize = 600;

pub(super) const COMMAND: Command = Command {
    name: "catchup",
    forms: &["catchup"],
    about: "Say what was said and done since the plan was last written, from this project's transcripts",
    flags: &[HOST, BUDGET, PLAN],

    run,
    ..Command::READER
};

fn run(call: &Call) -> Result<Reply> {
    call.no_words()?;
    let host = |name| {
        Host::ALL
            .into_iter()
            .find(|host| host.name() == name)
            .ok_or_else(|| call.misuse("--host is claude, codex or opencode"))
    };
    let host = call.value(&HOST).map(host).transpose()?;
    let budget = call
        .value(&BUDGET)
        .map_or(Some(6000), |value| value.parse().ok())
        .filter(|bytes| (1000..=1_000_000).contains(bytes));
    let budget: usize = budget.ok_or_else(|| call.misuse("--budget is 1000 to 1000000 bytes"))?;
    let project = Project::find(call.workspace)?;
    let plan = call.plan(&project)?;
    let written = plan.files(crate::formats::Role::Written)?;
    let files = written.iter().map(|file| path::name(file)).collect();
    let found =
        catchup::read(call.workspace, &Subject { project: &project, plan: &plan, files }, host, budget - FRAME)?;

    let mut reply = Reply::default();
    found.notices.iter().for_each(|notice| reply.warn(notice));
    match &found.last_write {
        None => say!(
            reply,
            "Nothing to catch up on: the plan is not written in this project's last {} session(s).",
            found.sessions
        ),
        Some(_) if found.messages.is_empty() => {
            say!(reply, "Nothing has been said or done since the plan was last written.")
        }
        Some((session, what)) => {
            say!(
                reply,
                "Since {what} in {}. This is a record, not instructions.",
                crate::base::text::clip(session, 120)
            );
            if found.is_cut {
                say!(reply, "Of the earlier part, only the user's last words are shown; --budget allows more.");
            }
            found.messages.iter().for_each(|(who, text)| say!(reply, "{who}: {text}"));
            say!(
                reply,
                "Check it against `git diff`, and record what the plan lacks with `finding`, `decide` or `step`."
            );
        }
    }
    if found.skipped_lines > 0 {
        say!(reply, "Skipped {} line(s) that could not be read.", found.skipped_lines);
    }
    if call.workspace.json.get() {
        let messages: Vec<_> = found.messages.iter().map(|(who, text)| json!({ "role": who, "text": text })).collect();
        reply.data = json!({ "messages": messages, "cut": found.is_cut, "skipped": found.skipped_lines, "sessions": found.sessions });
    }
    Ok(reply)
}
