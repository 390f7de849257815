use super::prelude::*;
use crate::protocol::settings::{self, Commits};

pub(super) const COMMAND: Command = Command {
    name: "config",
    forms: &["config [commits subject|trailer|none]"],
    about: "Show or change the project's settings, which are in .plankeep.json",
    flags: &[],
    writes: true,
    run,
};

fn run(call: &Call) -> Result<Reply> {
    let project = Project::find(call.workspace)?;
    match &call.words.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        [] | ["commits"] => {}
        ["commits", value] if let Some(commits) = Commits::parse(value) => settings::set_commits(&project, commits)?,
        _ => return Err(call.misuse("that is not a setting and its value")),
    }
    let commits = settings::commits(&project)?;
    let mut reply = Reply::of(&commits.describe());
    reply.data["commits"] = commits.name().into();
    Ok(reply)
}
