//! The opt-in stop gate. Codex and Gemini CLI never overrule a hold, so every way out is ours.

use super::notes::{Notes, fingerprint};
use super::{Verdict, recovery};
use crate::app::render;
use crate::engine::{Work, branch, next, settings};
use crate::model::{NextAction, Status};
use crate::world::error::Result;

/// Holds in one conversation on one plan.
const CAP: u32 = 20;

pub fn at_stop(work: &Work, is_first_stop: bool, notes: &mut Notes) -> Result<Option<Verdict>> {
    let workspace = work.project.workspace;
    let is_everywhere = settings::gate(&work.project)?;
    if !work.can().changes_project || !is_everywhere && !work.plan()?.is_gated {
        return Ok(None);
    } else if let Some(text) = recovery::withheld(work)? {
        return Ok(Some(Verdict::Notice(text)));
    }
    // Any other action needs the user.
    let (NextAction::DoStep(step) | NextAction::CollectCheck { step, .. } | NextAction::EnterSubPlan { step, .. }) =
        next::in_plan(work)?
    else {
        return Ok(None);
    };
    if !is_everywhere && step.status != Status::InProgress || branch::has_left(work)? {
        return Ok(None);
    }
    let given = workspace.env("PLANKEEP_GATE_CAP")?.or(workspace.env("PWF_GATE_CAP")?);
    let cap = given.and_then(|cap| cap.trim().parse().ok()).unwrap_or(CAP);
    let now = fingerprint(work)?;
    let released = |why: &str| {
        Ok(Some(Verdict::Notice(format!("plankeep: the gate lets go with step {} open, since {why}.", step.id))))
    };
    if notes.holds >= cap {
        return released(&format!("it has reached its cap of {cap}"));
    }
    // A stall in one turn does not open the gate for the work of the next.
    if notes.held_at == now && !(is_first_stop && notes.has_edited) {
        return released("nothing was recorded after it last held");
    }
    (notes.holds, notes.held_at, notes.has_edited) = (notes.holds + 1, now, false);
    Ok(Some(Verdict::Hold(format!(
        "plankeep: the plan is not finished, so go on (hold {} of {cap}). If you need the user, say so and stop again. {}",
        notes.holds,
        recovery::as_data(&render::next::of(work)?.text())
    ))))
}
