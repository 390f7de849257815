//! What `step done` does, whether an agent or the runner asks for it.

use super::check::{self, Check};
use super::{Extras, Work, baseline, completion, failure, settings};
use crate::base::text::some_of;
use crate::model::Step;
use crate::world::error::{Result, refused};

pub enum Proof<'a> {
    Run(Check),
    Observed(&'a str),
}

/// Refuses unless the step may be finished now. `consent` is the user's yes, if it is irreversible.
pub fn admit(work: &Work, step: &Step, extras: &Extras, consent: Option<&str>) -> Result<()> {
    if work.is_iterative() || extras.commit {
        baseline::require_own_branch(work)?;
    }
    require_ready(work, step)?;
    failure::require_consent(work, step, consent)?;
    if work.plan.format.is_light() {
        work.require_sub_plan_done(step)?;
    }
    settings::commits(&work.project).map(drop)
}

/// Runs the check, if there is one, and records the step as done or the try as failed.
pub fn prove(
    work: &mut Work,
    step: &Step,
    proof: Proof,
    extras: &Extras,
    subject: Option<&str>,
    approval: &str,
) -> Result<()> {
    match proof {
        Proof::Observed(text) => completion::complete(work, step, completion::Proof::Observed(text), extras, subject),
        Proof::Run(check) => match check::run(work, &format!("step {}", step.id), &check, approval)? {
            Some(outcome) if outcome.passed => {
                completion::complete(work, step, completion::Proof::Check(&outcome), extras, subject)
            }
            Some(outcome) => failure::of_check(work, step, &outcome),
            None => Ok(()),
        },
    }
}

pub fn require_open(work: &Work, step: &Step) -> Result<()> {
    if step.is_finished() {
        return Err(refused(format!("step {} is finished already", step.id), format!("See {}.", work.command("next"))));
    }
    Ok(())
}

pub fn require_ready(work: &Work, step: &Step) -> Result<()> {
    require_open(work, step)?;
    let steps = work.steps()?;
    let awaited = some_of(step.waits_for(&steps).iter().map(|other| &other.id));
    if !awaited.is_empty() {
        return Err(refused(format!("step {} depends on step {awaited}", step.id), "Finish that first."));
    }
    work.view().require_no_brake(work, step)
}
