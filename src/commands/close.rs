use super::prelude::*;
use crate::lifecycle;

pub(super) const COMMAND: Command = Command {
    name: "close",
    forms: &["close"],
    about: "Abandon the plan from any state, keeping its findings and decisions",
    flags: &[PLAN],
    writes: true,
    run,
};

fn run(call: &Call) -> Result<Reply> {
    call.no_words()?;
    let project = Project::find(call.workspace)?;
    let plan = call.plan(&project)?;
    lifecycle::close(&project, &plan, "abandoned")?;
    let mut reply = Reply::default();
    say!(reply, "Closed {}.", plan.name);
    Ok(reply)
}
