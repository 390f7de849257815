use super::prelude::*;

pub(super) const COMMAND: Command = Command {
    name: "undo",
    forms: &["undo"],
    about: "Take back the last command's changes to plan files",
    flags: &[],
    writes: true,
    run,
};

fn run(call: &Call) -> Result<Reply> {
    call.no_words()?;
    crate::engine::undo::undo(&Project::find(call.workspace)?)
}
