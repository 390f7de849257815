use super::prelude::*;

pub(super) const COMMAND: Command = Command {
    name: "close",
    forms: &["close [-m \"<why>\"]"],
    about: "End the plan from any state, keeping its findings and decisions; `go close` is the verified end",
    flags: &[MESSAGE, PLAN],
    writes: true,
    run,
};

fn run(call: &Call) -> Result<Reply> {
    call.no_words()?;
    let project = Project::find(call.workspace)?;
    let plan = call.plan(&project)?;
    let mut work = open(project, plan)?;
    work.model().close(&mut work, call.value(&MESSAGE))?;
    work.reply.data["id"] = work.plan.name.as_str().into();
    Ok(work.reply)
}

/// For closing. An iterative plan can be abandoned even when its record is damaged.
pub(super) fn open<'w>(project: Project<'w>, plan: crate::formats::Plan<'w>) -> Result<Work<'w>> {
    crate::engine::lifecycle::prune(&project)?;
    if plan.format.is_light() { Work::read(project, plan) } else { Ok(Work::glimpse(project, plan)) }
}
