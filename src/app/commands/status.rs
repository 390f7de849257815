use super::prelude::*;
use crate::engine::brief;
use crate::formats::Plan;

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
    let mut reply = line(&project, plan.as_ref())?;
    if call.workspace.json.get() {
        let next = project.command("new \"<goal>\"");
        reply.data = match plan {
            Some(plan) => brief::data(&Work::read(project, plan)?)?,
            None => json!({ "format": null, "goal": null, "state": null, "next": next, "steps": [] }),
        };
    }
    Ok(reply)
}

fn line(project: &Project, plan: Option<&Plan>) -> Result<Reply> {
    let Some(plan) = plan else { return Ok(Reply::of("No active plan.")) };
    let work = Work::glimpse(project.clone(), plan.clone());
    Ok(Reply::of(&work.view().glance(&work, true)?))
}
