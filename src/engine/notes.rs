//! Findings and decisions, and what the report has to say against a plan.

use super::{Outcome, Screen, Work, approval, evidence};
use crate::base::text::some_of;
use crate::knowledge::recall::age;
use crate::model::{Decision, Edit, Fact, Finding, Proof, State, Status};
use crate::world::error::Result;

pub fn add_findings(work: &mut Work, findings: &[Finding]) -> Result<()> {
    // Each is tried before any stops, so that the files which they cite are asked for together.
    let stamps: Vec<_> = findings.iter().map(|finding| age::note(&work.project, finding.text)).collect();
    let stamps = stamps.into_iter().collect::<Result<Vec<_>>>()?;
    let findings: Vec<_> = findings.iter().zip(&stamps).map(|(finding, stamp)| Finding { stamp, ..*finding }).collect();
    let applied = work.apply(Edit::AddFindings(&findings), "a finding")?;
    work.tell(Outcome::FindingAdded(applied));
    Ok(())
}

/// Gives its id, where the format numbers decisions.
pub fn add_decision(work: &mut Work, decision: Decision) -> Result<Option<String>> {
    let id = work.apply(Edit::AddDecision(decision), "a decision")?.id;
    work.tell(Outcome::DecisionAdded(id.clone()));
    Ok(id)
}

/// A decision is usually the last act before approval, so the plan is then shown without another call.
pub fn show_plan_if_decided(work: &mut Work) -> Result<()> {
    let is_drafted = work.can().stores_state && work.state()? == State::Plan && !work.plan()?.steps.is_empty();
    if is_drafted && approval::missing_decision(work)?.is_none() {
        work.tell(Outcome::Show(Screen::Approval));
    }
    Ok(())
}

/// Every departure from the straight path, and what a review objects to. The summary keeps these lines.
pub fn issues(work: &Work) -> Result<Vec<String>> {
    let mut issues = Vec::new();
    for event in work.history()? {
        let text = match event.fact {
            Fact::Note { text } => text,
            Fact::Skipped { why } => format!("step {} was skipped: {why}", event.step.unwrap_or_default()),
            _ => continue,
        };
        issues.push(if event.iteration == 1 { text } else { format!("(iter {}): {text}", event.iteration) });
    }
    issues.dedup();
    let (unproven, proofs) = (some_of(unproven_steps(work)?), work.proofs()?);
    issues.extend((!unproven.is_empty()).then(|| format!("step {unproven}: ticked, with no check on record here")));
    let plan = work.plan()?;
    let observed = some_of(
        plan.steps.iter().map(|step| &step.id).filter(|id| matches!(proofs.get(*id), Some(Proof::Observed(_)))),
    );
    issues.extend((!observed.is_empty()).then(|| format!("step {observed}: observed, with no check run")));
    if let Some(suspended) = &work.record.suspended {
        let later = evidence::changed_between(work, &suspended.tree, &work.tree()?)?;
        issues.extend((!later.is_empty()).then(|| format!("changed outside any step: {}", some_of(later))));
    }
    issues.extend(work.format().critique(&work.location)?.concerns);
    Ok(issues)
}

/// The steps that are ticked with no proof on record.
pub fn unproven_steps(work: &Work) -> Result<Vec<String>> {
    let (plan, proofs) = (work.plan()?, work.proofs()?);
    let done = plan.steps.iter().filter(|step| step.status == Status::Done && work.can().changes_project);
    Ok(done.map(|step| step.id.clone()).filter(|id| !proofs.contains_key(id)).collect())
}
