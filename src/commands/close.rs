use super::prelude::*;
use crate::format::iterative::SUMMARY;
use crate::lifecycle::{self, Glance};
use crate::markdown::inline_text;
use crate::project::Plan;

pub(super) const COMMAND: Command = Command {
    name: "close",
    forms: &["close [-m \"<why>\"]"],
    about: "Abandon the plan from any state, keeping its findings and decisions; `go close` is the verified end",
    flags: &[MESSAGE, PLAN],
    writes: true,
    run,
};

fn run(call: &Call) -> Result<Reply> {
    call.no_words()?;
    let project = Project::find(call.workspace)?;
    let plan = call.plan(&project)?;
    let mut reply = Reply::of(&abandon(&project, &plan, call.value(&MESSAGE))?);
    reply.data["id"] = plan.name.into();
    Ok(reply)
}

pub(super) fn abandon(project: &Project, plan: &Plan, why: Option<&str>) -> Result<String> {
    let glance = Glance::of(plan)?;
    let reason = format!("abandoned, not verified{}", why.map(|why| format!(": {why}")).unwrap_or_default());
    if !glance.is_closed() && plan.read(SUMMARY)?.is_none() {
        let (goal, state) = (inline_text(glance.goal()), inline_text(glance.state_text()));
        let outcome = format!("Closed in {state}: {}.", inline_text(&reason));
        plan.write(
            SUMMARY,
            format!("# Summary: {goal}\n*Plan: {}*\n\n## Outcome\n{outcome}\n", plan.name).into_bytes(),
        )?;
    }
    lifecycle::close(project, plan, &crate::format::iterative::state::remark(&reason))?;
    let how = if glance.is_closed() { "Closed" } else { "Abandoned" };
    Ok(format!("{how} {}. Its findings and decisions are kept for later plans.", plan.name))
}
