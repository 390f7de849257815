use super::prelude::*;
use crate::engine::settings::{self, Commits};

pub(super) const COMMAND: Command = Command {
    name: "config",
    forms: &["config [commits subject|trailer|none]", "config gate on|off"],
    about: "Show or change the project's settings, which are in .plankeep.json",
    flags: &[],
    effect: Effect::Writes,
    run,
    ..Command::READER
};

fn run(call: &Call) -> Result<Reply> {
    let project = Project::find(call.workspace)?;
    match &call.words.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        [] | ["commits" | "gate"] => {}
        ["commits", value] if let Some(commits) = Commits::parse(value) => {
            settings::set(&project, "commits", commits.name().into())?
        }
        ["gate", value @ ("on" | "off")] => settings::set(&project, "gate", (*value == "on").into())?,
        _ => return Err(call.misuse("that is not a setting and its value")),
    }
    let commits = settings::commits(&project)?;
    let mut reply = Reply::of(&render::commit_setting(commits));
    reply.data["commits"] = commits.name().into();
    let gate = settings::gate(&project)?;
    let effect = if gate { "hooks keep the agent going while steps are open" } else { "the agent may always stop" };
    say!(reply, "Gate: {effect} (`config gate on|off` changes that).");
    reply.data["gate"] = gate.into();
    Ok(reply)
}
