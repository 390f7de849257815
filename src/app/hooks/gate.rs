//! The opt-in stop gate. Codex and Gemini CLI never overrule a hold, so every way out is ours.

use super::notes::{Notes, fingerprint};
use super::{Verdict, recovery};
use crate::engine::{Work, baseline, failure, settings};
use crate::model::{Format, State, Status};
use crate::world::error::{Result, tolerate};

/// Holds in one conversation on one plan.
const CAP: u32 = 20;

pub fn at_stop(work: &Work, state: State, is_first_stop: bool, notes: &mut Notes) -> Result<Option<Verdict>> {
    let workspace = work.project.workspace;
    let is_everywhere = work.plan.format != Format::Review && settings::gate(&work.project)?;
    let is_gated = is_everywhere || work.plan.format.is_light() && work.light()?.mode()?.gated;
    if !is_gated {
        return Ok(None);
    }
    if let Some(text) = recovery::withheld(work)? {
        return Ok(Some(Verdict::Notice(text)));
    }
    let step = work.current_step()?.filter(|step| is_everywhere || step.status == Status::InProgress);
    // A light plan's first step can be worked on without a move.
    let is_workable = state == State::Execute || work.plan.format.is_light();
    let Some(step) = step.filter(|_| is_workable) else { return Ok(None) };
    let needs_user = tolerate(work.view().require_approval(work))?.is_err()
        || tolerate(work.view().require_no_brake(work, &step))?.is_err()
        || failure::lacks_consent(work, &step)?;
    if needs_user || baseline::has_left_branch(work)? {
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
        recovery::as_data(&recovery::next(work)?)
    ))))
}
