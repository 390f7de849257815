//! A step that failed, and when the agent has to stop and ask.

use super::{Outcome, Refusal, Screen, Work};
use crate::model::limits::{self, Attempt, Brake, LEASH};
use crate::model::{Event, Fact, Step};
use crate::world::error::Result;

/// A format that keeps them lets people count and clear them by hand, so its files are believed.
pub fn attempts(work: &Work) -> Result<Vec<Attempt>> {
    work.plan()?.attempts.clone().map_or_else(|| Ok(limits::attempts_in(&work.events()?)), Ok)
}

pub fn tried(work: &Work, step: &str) -> Result<Vec<String>> {
    Ok(limits::attempts_on(&attempts(work)?, step).map(|attempt| attempt.text.clone()).collect())
}

/// Why this step may not be tried now. Without one, why no step may.
pub fn brake(work: &Work, step: Option<&Step>) -> Result<Option<Brake>> {
    let attempts = match step {
        _ if work.can().leash_stops_plan => limits::most_failed_fixes(&attempts(work)?),
        Some(step) => limits::failed_fixes(&attempts(work)?, &step.id),
        None => 0,
    };
    Ok(limits::Counts { attempts, ..work.plan()?.counts.unwrap_or_default() }.brake())
}

pub fn require_no_brake(work: &Work, step: Option<&Step>) -> Result<()> {
    match (brake(work, step)?, step) {
        (Some(Brake::Leash), Some(step)) if !work.can().leash_stops_plan => {
            Err(work.refuse(Refusal::StepLeashed(step.id.clone())))
        }
        (Some(brake), _) => Err(work.refuse(Refusal::Brake(brake))),
        (None, _) => Ok(()),
    }
}

/// `quote` is a line of the check's output.
pub fn add_failure(work: &mut Work, step: &Step, text: &str, quote: Option<String>) -> Result<()> {
    work.project.workspace.no_undo_because.set(Some("a failed try stays on record"));
    let attempts = attempts(work)?;
    let is_fix = limits::attempts_on(&attempts, &step.id).next().is_some();
    let fixes = limits::failed_fixes(&attempts, &step.id) + usize::from(is_fix);
    let event = work.event(Some(&step.id), Fact::Started)?;
    let is_earlier = |other: &&Event| {
        matches!(other.fact, Fact::Failed { .. }) && (other.iteration, &other.step) == (event.iteration, &event.step)
    };
    let tries = work.events()?.iter().filter(is_earlier).count() + 1;
    work.log_event(Event {
        fact: Fact::Failed { text: crate::base::text::one_line(text), tries, fixes },
        quote,
        ..event
    })?;
    work.tell(match LEASH.saturating_sub(fixes) {
        0 => Outcome::Show(Screen::Leash(step.clone())),
        left => Outcome::FixesLeft(left),
    });
    Ok(())
}

/// The user has said to go on past the leash.
pub fn retry(work: &Work, step: &Step, words: &str) -> Result<()> {
    if work.can().changes_project {
        work.note(&format!("step {}: the user said to go on past the leash: {words}", step.id))?;
    }
    work.log(Some(&step.id), Fact::Retried { words: words.into() })
}
