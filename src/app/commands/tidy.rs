use super::prelude::*;

pub(super) const COMMAND: Command = Command {
    name: "tidy",
    forms: &["tidy"],
    about: "Look for what the plan has left behind: debug statements, dead code, orphan anchors, stray files",
    flags: &[PLAN],

    run,
    ..Command::READER
};

fn run(call: &Call) -> Result<Reply> {
    call.no_words()?;
    let project = Project::find(call.workspace)?;
    let plan = call.plan(&project)?;
    let sweep = crate::engine::tidy::sweep(&open::read(plan)?)?;
    let mut reply = Reply::of(&render::tidy::text(&sweep));
    if call.workspace.json.get() {
        reply.data = json!(sweep);
    }
    Ok(reply)
}
