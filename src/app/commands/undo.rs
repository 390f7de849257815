use super::prelude::*;

pub(super) const COMMAND: Command = Command {
    name: "undo",
    forms: &["undo"],
    about: "Take back the last command's changes to plan files",
    flags: &[],
    effect: Effect::Maintains,
    run,
    ..Command::READER
};

fn run(call: &Call) -> Result<Reply> {
    call.no_words()?;
    let (command, files) = crate::engine::undo::undo(&Project::find(call.workspace)?)?;
    let files = crate::base::text::some_of(files);
    let files = if files.is_empty() { files } else { format!("\nFiles: {files}") };
    Ok(Reply::of(&format!("Undid `{command}`. Commits and project files stay as they are.{files}")))
}
