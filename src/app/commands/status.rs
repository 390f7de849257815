use super::prelude::*;
use crate::app::render::brief;

pub(super) const COMMAND: Command = Command {
    name: "status",
    forms: &["status [<path>]"],
    about: "Say in one line where the plan stands",
    flags: &[PLAN],

    run,
    ..Command::READER
};

fn run(call: &Call) -> Result<Reply> {
    let (project, plan) = call.project_and_plan_at_path(|_| {})?;
    let Some(plan) = plan else {
        let data = json!({ "format": null, "goal": null, "state": null, "next": project.command("new \"<goal>\""), "steps": [] });
        return Ok(Reply { data, ..Reply::of("No active plan.") });
    };
    if !call.workspace.json.get() {
        return Ok(Reply::of(&brief::status_line(&open::leniently(plan)?, true)?));
    }
    let work = open::read(plan)?;
    Ok(Reply { data: brief::data(&work)?, ..Reply::of(&brief::status_line(&work, true)?) })
}
