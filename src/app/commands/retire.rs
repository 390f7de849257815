use super::prelude::*;
use crate::engine::lifecycle;
use crate::formats::shared::{PlanId, PlansFolder};

pub(super) const COMMAND: Command = Command {
    name: "retire",
    forms: &["retire <id>"],
    about: "Mark a plan's anchors [STALE] and put its folder away",
    flags: &[],
    effect: Effect::Writes,
    run,
    ..Command::READER
};

fn run(call: &Call) -> Result<Reply> {
    let project = Project::find(call.workspace)?;
    call.workspace.no_undo_because.set(Some("it marks anchors in project files; the plan is in plans/.retired/"));
    lifecycle::prune(&project)?;
    let retired = match call.word("the plan's id")? {
        // Anchors outlive a plan's folder, so a whole id needs none.
        id if PlanId::is_valid(id) => lifecycle::retire(&project, id),
        ending => lifecycle::retire(&project, &project.plan_named(ending)?.name),
    };
    Ok(render::retired(&retired?))
}
