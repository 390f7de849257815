use super::prelude::*;
use crate::format::iterative::shared;
use crate::lifecycle::Glance;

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
    let plan = project.plan_named(call.word("the plan's id")?)?;
    let glance = Glance::of(&plan)?;
    if glance.is_closed() {
        let hint = format!("Start another with `{}`.", project.command("new \"<goal>\""));
        return Err(refused(format!("{} is closed", plan.name), hint));
    }
    call.workspace.write(&project.shared(shared::POINTER), plan.name.clone())?;
    let mut reply = Reply::of(&glance.line(&plan.name));
    if call.workspace.json.get() {
        reply.data = json!({ "id": plan.name });
    }
    Ok(reply)
}
