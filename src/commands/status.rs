use super::prelude::*;
use crate::protocol::brief;

pub(super) const COMMAND: Command = Command {
    name: "status",
    forms: &["status [<path>]"],
    about: "Say in one line where the plan stands",
    flags: &[PLAN],
    writes: false,
    run,
};

fn run(call: &Call) -> Result<Reply> {
    let (project, plan) = call.project_and_plan_at_path(|_| {})?;
    let Some(plan) = plan else { return Ok(no_plan(call, &project)) };
    let work = Work::glimpse(project, plan);
    let mut reply = Reply::of(&work.view().glance(&work)?);
    if call.workspace.json.get() {
        reply.data = brief::data(&Work::read(work.project, work.plan)?)?;
    }
    Ok(reply)
}

fn no_plan(call: &Call, project: &Project) -> Reply {
    let mut reply = Reply::of("No active plan.");
    if call.workspace.json.get() {
        reply.data = json!({ "format": null, "goal": null, "state": null, "next": project.command("new \"<goal>\""), "steps": [] });
    }
    reply
}
