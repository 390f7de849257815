use super::prelude::*;
use crate::lifecycle::Glance;

pub(super) const COMMAND: Command = Command {
    name: "status",
    forms: &["status [<path>]"],
    about: "Say in one line where the plan stands",
    flags: &[PLAN],
    writes: false,
    run,
};

fn run(call: &Call) -> Result<Reply> {
    let project = Project::find(call.workspace)?;
    let Some(plan) = call.find_plan(&project)? else { return Ok(Reply::of("No active plan.")) };
    Ok(Reply::of(&Glance::of(&plan)?.line(&plan.name)))
}
