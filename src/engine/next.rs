//! Works out the one thing to do next.

use super::{Work, approval, branch, comments, evidence, leash, steps};
use crate::formats::locate;
use crate::model::limits::{Brake, ITERATION_CAP};
use crate::model::{self, Criterion, MIN_FINDINGS, NextAction, State, Step};
use crate::world::error::Result;

pub fn of(work: &Work) -> Result<NextAction> {
    let open = comments::open(work)?;
    if work.record.paused {
        Ok(NextAction::Resume)
    } else if open.iter().any(|comment| comment.kind == comments::CommentKind::Changes) {
        Ok(NextAction::AnswerComments(open.iter().map(|comment| comment.id).collect()))
    } else {
        in_plan(work)
    }
}

/// What the plan itself calls for, whatever the user has said meanwhile.
pub fn in_plan(work: &Work) -> Result<NextAction> {
    let (format, location) = (work.format(), &work.location);
    if let Some(turn) = format.turn(location)? {
        let is_default = crate::world::error::tolerate(format.active(&work.project))?.ok().flatten().as_ref()
            == Some(&location.file);
        return Ok(NextAction::TakeTurn { turn, is_default });
    }
    Ok(match work.state_or_unknown()? {
        State::Close if work.can().stores_state && locate::is_active(location)? => NextAction::FinishClose,
        State::Close => NextAction::Nothing,
        State::Explore => match MIN_FINDINGS.saturating_sub(format.notes(location)?.findings.len()) {
            0 => NextAction::RateExploration,
            findings_left => NextAction::Explore { findings_left },
        },
        State::Plan if work.can().stores_state => before_approval(work)?,
        State::Pivot => NextAction::ChooseDirection,
        State::Init | State::Unknown => NextAction::MendState,
        state => at_work(work, state)?,
    })
}

fn before_approval(work: &Work) -> Result<NextAction> {
    Ok(match (work.format().gaps(&work.location)?.is_empty(), approval::missing_decision(work)?) {
        _ if approval::iteration(work)? >= ITERATION_CAP => NextAction::Abandon,
        (true, None) => NextAction::Approve(None),
        (true, Some(decision)) => NextAction::Decide(decision),
        (false, decision) => NextAction::WritePlan(decision),
    })
}

fn at_work(work: &Work, state: State) -> Result<NextAction> {
    let (plan, step, approval) = (work.plan()?, work.current_step()?, approval::standing(work)?);
    if let Some(own) = branch::own_if_left(work)? {
        return Ok(NextAction::LeaveOtherBranch(own));
    }
    let brake = if state == State::Reflect { None } else { leash::brake(work, step.as_ref())? };
    Ok(match step {
        _ if matches!(brake, Some(Brake::Iterations | Brake::Rounds)) => NextAction::Abandon,
        _ if approval.is_lacking() => NextAction::Approve(Some(approval)),
        Some(step) if state == State::Reflect => NextAction::ReturnToStep(step),
        Some(step) if brake.is_some() => NextAction::AskPastLeash(step),
        Some(step) => on_step(work, step)?,
        None if plan.steps.is_empty() && !work.can().stores_state => NextAction::AddSteps,
        None if let Some(step) = plan.steps.iter().find(|step| step.is_stuck()) => {
            match leash::brake(work, Some(step))? {
                Some(_) => NextAction::AskPastLeash(step.clone()),
                None => NextAction::Unblock(step.clone()),
            }
        }
        None if model::step::open(&plan.steps).next().is_some() => NextAction::MendDependencies,
        None if state == State::Execute => NextAction::Reflect,
        None => on_criteria(evidence::criteria(work)?),
    })
}

fn on_step(work: &Work, step: Step) -> Result<NextAction> {
    let job = work.record.jobs.iter().find(|job| job.subject == steps::subject(&step.id));
    Ok(match (steps::open_sub_plan(work, &step)?, job) {
        (Some(sub_plan), _) => NextAction::EnterSubPlan { step, name: sub_plan.name },
        _ if steps::lacks_consent(work, &step)? => NextAction::AskConsent(step),
        (_, Some(job)) => NextAction::CollectCheck { step, command: job.command.clone() },
        _ => NextAction::DoStep(step),
    })
}

fn on_criteria(criteria: Vec<Criterion>) -> NextAction {
    match (criteria.iter().find(|it| !it.is_checked()), criteria.iter().find(|it| it.has_failed())) {
        (Some(it), _) => {
            NextAction::Verify { number: it.number, text: it.text.clone(), is_stale: it.evidence.is_some() }
        }
        (None, Some(failed)) => NextAction::FixCriterion(failed.number),
        (None, None) => NextAction::Close,
    }
}
