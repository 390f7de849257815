use super::prelude::*;
use crate::formats::locate;

pub(super) const COMMAND: Command = Command {
    name: "use",
    forms: &["use <id>"],
    about: "Make an open plan the active one; the last eight digits of its id are enough",
    flags: &[],
    writes: true,
    run,
};

fn run(call: &Call) -> Result<Reply> {
    let project = Project::find(call.workspace)?;
    let plan = locate::named(&project, call.word("the plan's id")?)?;
    let work = Work::glimpse(project, plan);
    if crate::world::error::tolerate(work.state())?.is_ok_and(|state| state == State::Close) {
        let hint = format!("Start another with {}.", work.command("new \"<goal>\""));
        return Err(refused(format!("{} is closed", work.plan.name), hint));
    }
    work.model().select(&work)?;
    let mut reply = Reply::of(&work.view().glance(&work, true)?);
    if !locate::is_active(&work.project, &work.plan)? {
        reply.warn("PLAN_ID, or a plan in a nearer folder, still wins here.");
    }
    if call.workspace.json.get() {
        reply.data = json!({ "id": work.plan.name });
    }
    Ok(reply)
}
