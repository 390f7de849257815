use super::prelude::*;
use crate::formats::locate;

pub(super) const COMMAND: Command = Command {
    name: "use",
    forms: &["use <id>"],
    about: "Make an open plan the active one; the last eight digits of its id are enough",
    flags: &[],
    effect: Effect::Selects,
    run,
    ..Command::READER
};

fn run(call: &Call) -> Result<Reply> {
    let project = Project::find(call.workspace)?;
    let plan = locate::named(&project, call.word("the plan's id")?)?;
    let work = open::leniently(plan)?;
    if crate::world::error::tolerate(work.state())?.is_ok_and(|state| state == State::Close) {
        let hint = format!("Start another with {}.", render::command(&work, "new \"<goal>\""));
        return Err(refused(format!("{} is closed", work.location.name), hint));
    }
    work.offer(crate::model::Edit::Select)?;
    let mut reply = Reply::of(&render::brief::status_line(&work, true)?);
    if !locate::is_active(&work.location)? {
        reply.warn("PLAN_ID, or a plan in a nearer folder, still wins here.");
    }
    if call.workspace.json.get() {
        reply.data = json!({ "id": work.location.name });
    }
    Ok(reply)
}
