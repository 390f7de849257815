use super::prelude::*;
use crate::engine::Refusal;
use crate::formats::phases::{EVENTS, Event, ledgers};
use crate::model;

const AGENT: Flag = Flag { name: "agent", value: "<name>", help: "Whose ledger it goes in: main by default" };
const PHASE: Flag = Flag { name: "phase", value: "<n>", help: "The phase that it is about" };
const FILES: Flag = Flag { name: "files", value: "<a,b>", help: "The files that it is about, stored as given" };

pub(super) const COMMAND: Command = Command {
    name: "ledger",
    forms: &["ledger", "ledger <event> \"<summary>\""],
    about: "Sum up a three-file plan's ledgers, or add an event to one",
    flags: &[AGENT, PHASE, FILES, PLAN],
    effect: Effect::Advances,
    in_run: InRun::Allowed,
    exceptions: &[("", Effect::Reads)],
    run,
    ..Command::READER
};

fn run(call: &Call) -> Result<Reply> {
    let work = call.work()?;
    let files: Vec<String> = call
        .values(&FILES)
        .flat_map(|list| list.split(','))
        .filter(|file| !file.is_empty())
        .map(String::from)
        .collect();
    let event = match &call.words[..] {
        [] => None,
        [kind, summary] if EVENTS.contains(&kind.as_str()) && !summary.trim().is_empty() => {
            work.require_open()?;
            let (agent, phase) = (call.value(&AGENT).unwrap_or_default(), call.value(&PHASE).unwrap_or_default());
            Some(Event { agent, phase, kind, summary, files: &files })
        }
        _ => return Err(call.misuse(&format!("give a summary after one of {}", EVENTS.join(", ")))),
    };
    let tally =
        ledgers(&work.location, event.as_ref())?.ok_or_else(|| work.refuse(Refusal::Unsupported("a ledger")))?;
    let mut reply = Reply::default();
    if event.is_some() {
        say!(reply, "Logged as tick {}.", tally.tick);
        reply.data["tick"] = tally.tick.into();
    } else {
        say!(
            reply,
            "{} event(s), {} torn line(s) skipped; {}.",
            tally.entries,
            tally.torn,
            model::tally(&work.plan()?.steps)
        );
        tally.agents.iter().for_each(|(agent, event)| say!(reply, "  {agent}: {event}"));
        reply.data = json!({ "entries": tally.entries, "torn": tally.torn });
    }
    render::finish(work, reply)
}
