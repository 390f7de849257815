//! The user's yes, tied to what the plan said.

use super::{ApprovalGap, Outcome, Refusal, Work, baseline, branch, checkpoint, comments, evidence, forbidden_edits};
use crate::base::diff::Difference;
use crate::model::limits::{Brake, DECOMPOSE_AT, ITERATION_CAP};
use crate::model::{Approval, ApprovalTerms, Edit, Event, Fact, MIN_FINDINGS, MissingDecision, State};
use crate::world::error::Result;

/// A format that keeps no approval of its own has it in the record.
pub fn terms(work: &Work) -> Result<ApprovalTerms> {
    let plan = work.plan()?;
    if let Some(terms) = &plan.approval {
        return Ok(terms.clone());
    }
    let approved = work.events()?.iter().rev().find_map(|event| match &event.fact {
        Fact::Approved { digest, .. } => Some(digest.clone()),
        _ => None,
    });
    Ok(ApprovalTerms { is_required: false, digest: plan.digest_of_terms(), approved })
}

pub fn standing(work: &Work) -> Result<Approval> {
    Ok(terms(work)?.standing())
}

pub fn require(work: &Work) -> Result<()> {
    if standing(work)?.is_lacking() { Err(work.refuse(Refusal::NotApproved)) } else { Ok(()) }
}

/// Whether the plan's text is not what the user vouched for, and so must not be handed to an agent as its task.
pub fn is_withheld(work: &Work) -> Result<bool> {
    Ok(match standing(work)? {
        // In the other states the plan is being written.
        approval if work.can().stores_state => {
            approval == Approval::Void && matches!(work.state()?, State::Execute | State::Reflect)
        }
        approval => approval.is_lacking(),
    })
}

/// The lines that differ from what was approved, each with its sign.
pub fn changes(work: &Work) -> Result<Vec<String>> {
    let Some(version) = work.format().approved_version(&work.location)? else { return Ok(Vec::new()) };
    let patch = Difference::between("", Some(version.then.as_bytes()), Some(version.now.as_bytes())).patch;
    Ok(patch.lines().skip(2).filter(|line| line.starts_with(['+', '-'])).map(String::from).collect())
}

/// The iteration that an approval given now would be of.
pub fn iteration(work: &Work) -> Result<u32> {
    Ok((work.iteration()? + u32::from(starts_iteration(work)?)).max(1))
}

fn starts_iteration(work: &Work) -> Result<bool> {
    Ok(work.can().stores_state && work.state()? == State::Plan)
}

pub fn missing_decision(work: &Work) -> Result<Option<MissingDecision>> {
    if !work.can().stores_state {
        return Ok(None);
    }
    let notes = work.format().notes(&work.location)?;
    Ok(if notes.decisions.is_empty() {
        Some(MissingDecision::Approach)
    } else {
        (iteration(work)? >= DECOMPOSE_AT && !notes.has_decomposition).then_some(MissingDecision::Decomposition)
    })
}

/// What is lacking before the user can be asked.
pub fn gaps(work: &Work) -> Result<Vec<ApprovalGap>> {
    let mut gaps: Vec<_> = work.format().gaps(&work.location)?.into_iter().map(ApprovalGap::InPlan).collect();
    gaps.extend(missing_decision(work)?.map(ApprovalGap::Decision));
    if starts_iteration(work)? && work.format().notes(&work.location)?.findings.len() < MIN_FINDINGS {
        gaps.push(ApprovalGap::Findings);
    }
    Ok(gaps)
}

pub fn give(work: &mut Work, words: Option<&str>) -> Result<()> {
    let state = work.require(&[State::Plan, State::Execute, State::Reflect], "approval")?;
    let (is_new_iteration, iteration, gaps) = (starts_iteration(work)?, iteration(work)?, gaps(work)?);
    if iteration >= ITERATION_CAP {
        return Err(work.refuse(Refusal::Brake(Brake::Iterations)));
    } else if !gaps.is_empty() {
        return Err(work.refuse(Refusal::CannotApprove(gaps)));
    }
    comments::settle_requests(work)?;
    vouch_for_checks(work)?;
    let (before, is_first) = (standing(work)?, terms(work)?.approved.is_none());
    if !is_new_iteration && before == Approval::Holds {
        work.tell(Outcome::ApprovalHolds);
        return Ok(());
    }
    let was_changed = !is_new_iteration && before == Approval::Void;
    let changes = if was_changed { changes(work)? } else { Vec::new() };
    forbidden_edits::record(work)?;
    if is_new_iteration {
        let moved =
            Fact::Moved { from: state, to: State::Execute, why: "approved after PC-PLAN".into(), confidence: None };
        work.log_event(Event { iteration, ..work.event(None, moved)? })?;
        (work.record.failures, work.record.started, work.record.before_baseline) = Default::default();
    }
    // A note can go into the plan's own text, so the digest is taken anew.
    let digest = terms(work)?.digest;
    let approved = Fact::Approved { digest: digest.clone(), words: words.map(String::from) };
    work.log_event(Event { iteration, ..work.event(None, approved)? })?;
    if was_changed {
        work.note("the plan was changed and approved again")?;
        work.tell(Outcome::ChangedSinceApproval(changes));
    }
    work.record.is_draft_wanted = false;
    evidence::write_results(work, is_new_iteration)?;
    work.tell(Outcome::Approved { digest, iteration });
    if !work.can().stores_state {
        if is_first {
            baseline::begin_again(work)?;
        }
        baseline::begin(work)?;
    } else if state != State::Reflect && (is_new_iteration || work.record.baseline.is_none()) {
        baseline::start_tracking(work)?;
        branch::pin(work)?;
        checkpoint::take(work, "before the first step")?;
        work.tell(Outcome::Entered(State::Execute));
    }
    forbidden_edits::watch(work)
}

pub fn clear(work: &mut Work) -> Result<()> {
    forbidden_edits::record(work)?;
    work.apply(Edit::ClearApproval, "an approval to be cleared")?;
    forbidden_edits::watch(work)
}

/// Lets this machine run the commands that the plan has now.
pub fn vouch_for_checks(work: &mut Work) -> Result<()> {
    work.record.approved_checks = super::planned::all(work)?;
    Ok(())
}
