use super::prelude::*;

pub(super) const COMMAND: Command = Command {
    name: "tidy",
    forms: &["tidy"],
    about: "Look for what the plan has left behind: debug statements, dead code, orphan anchors, stray files",
    flags: &[PLAN],
    writes: false,
    run,
};

fn run(call: &Call) -> Result<Reply> {
    call.no_words()?;
    let project = Project::find(call.workspace)?;
    let plan = call.plan(&project)?;
    let sweep = crate::engine::tidy::sweep(&Work::read(project, plan)?)?;
    let mut reply = Reply::of(&sweep.text());
    if call.workspace.json.get() {
        reply.data = json!(sweep);
    }
    Ok(reply)
}
