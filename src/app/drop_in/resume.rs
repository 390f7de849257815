//! `bootstrap.mjs resume`.

use super::bootstrap::{NO_PLAN_HINT, banner};
use super::{CHECKPOINTS_DIR, DECISIONS, FINDINGS, Glance, PLAN, PROGRESS, STATE, VERIFICATION, decisions, state};
use crate::app::reply::{Reply, say};
use crate::formats::shared::PlansFolder;
use crate::world::error::Result;
use crate::world::project::Project;

pub fn run(project: &Project) -> Result<Reply> {
    let plan = project.require_active(NO_PLAN_HINT)?;
    plan.want(&[PROGRESS, DECISIONS]);
    plan.want_listing(CHECKPOINTS_DIR);
    let glance = Glance::of(&plan)?;
    let id = &plan.name;

    let mut reply = Reply::of(&format!("Resuming plans/{id}/\n{}", banner()));
    say!(reply, "  State:      {}\n  Iteration:  {}", glance.state_text(), glance.iteration());
    say!(reply, "  Step:       {}\n  Goal:       {}", glance.step(), glance.goal());
    say!(reply, "  Last:       {}\n\n", glance.field(state::LAST_TRANSITION).unwrap_or("?"));
    if glance.is_closed() {
        say!(reply, "  ANOMALY: state.md says CLOSE while plans/.current_plan still names this plan.");
        say!(reply, "  INCOMPLETE CLOSE — re-run `bootstrap.mjs close` once to finish it.\n\n");
    }

    let progress = plan.read(PROGRESS)?;
    let items = progress.iter().flat_map(|progress| progress.lines()).filter_map(|line| line.item());
    let boxes: Vec<bool> = items.filter(|item| item.mark.is_some() && item.indent < 2).map(|i| i.is_ticked()).collect();
    let done = boxes.iter().filter(|ticked| **ticked).count();
    say!(reply, "  Progress:   {done} done, {} remaining", boxes.len() - done);
    let logged = plan.read(DECISIONS)?.map_or(0, |log| decisions::entries(&log).len());
    if logged > 0 {
        say!(reply, "  Decisions:  {logged} logged");
    }

    let checkpoints = plan.markdown_in(CHECKPOINTS_DIR)?;
    match checkpoints.len() {
        0 => say!(reply, "\n  Checkpoints: none"),
        count => say!(reply, "\n  Checkpoints ({count}):"),
    }
    for file in checkpoints {
        say!(reply, "    {file} → plans/{id}/{CHECKPOINTS_DIR}/{file}");
    }
    say!(reply, "\n  Recovery files:");
    for file in [STATE, PLAN, DECISIONS, PROGRESS, FINDINGS, VERIFICATION] {
        say!(reply, "    {file:12} → plans/{id}/{file}");
    }
    reply.line(
        "\n  Consolidated context:\
         \n    plans/FINDINGS.md  — what earlier plans found\
         \n    plans/DECISIONS.md — what earlier plans decided\
         \n    plans/LESSONS.md   — what they taught\
         \n    plans/SYSTEM.md    — the system atlas",
    );
    Ok(reply)
}
