use super::prelude::*;

pub(super) const COMMAND: Command =
    Command { name: "list", forms: &["list"], about: "Show every plan", flags: &[], run, ..Command::READER };

fn run(call: &Call) -> Result<Reply> {
    call.no_words()?;
    render::list::all(&Project::find(call.workspace)?)
}
