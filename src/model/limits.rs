//! The leash and the brakes, counted one way for the gate, the validator and every command.

use std::collections::BTreeMap;

use super::{Event, Fact, State, Transition};

/// Failed fixes that one step may have.
pub const LEASH: usize = 2;
/// The iteration that must be split into smaller goals.
pub const DECOMPOSE_AT: u32 = 5;
/// The iteration that may not run.
pub const ITERATION_CAP: u32 = 6;
pub const ROUND_WARNING: usize = 15;
/// The number of EXECUTE → REFLECT moves that stops a plan.
pub const ROUND_CAP: usize = 18;

#[derive(Clone, Copy, Debug, Default)]
pub struct Counts {
    /// What the Iteration field says.
    pub declared: Option<u32>,
    /// The iterations that the history shows as finished.
    pub derived: u32,
    pub rounds: usize,
    /// Failed fixes of the step that has the most.
    pub attempts: usize,
}

impl Counts {
    pub fn of(declared: Option<u32>, history: &[Transition], attempts: usize) -> Self {
        let mut counts = Self { declared, attempts, ..Self::default() };
        let mut in_fix_round = false;
        for transition in history {
            if transition.is(State::Execute, State::Reflect) {
                counts.rounds += 1;
                counts.derived += u32::from(!in_fix_round);
            }
            in_fix_round = transition.is(State::Reflect, State::Execute);
        }
        counts
    }

    pub fn iteration(&self) -> u32 {
        self.declared.unwrap_or(0).max(self.derived)
    }

    /// Why no step may be tried now, if so.
    pub fn brake(&self) -> Option<Brake> {
        if self.attempts >= LEASH {
            Some(Brake::Leash)
        } else if self.iteration() >= ITERATION_CAP {
            Some(Brake::Iterations)
        } else {
            (self.rounds >= ROUND_CAP).then_some(Brake::Rounds)
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Brake {
    Leash,
    Iterations,
    Rounds,
}

/// Something tried on a step since it was begun, or since the user last said to go on.
#[derive(Clone, Debug)]
pub struct Attempt {
    /// None where a line written by hand names no step. It then counts against every step.
    pub step: Option<String>,
    pub text: String,
    /// Whether it was a fix that failed. The first failure is no fix.
    pub is_fix: bool,
}

pub fn attempts_on<'a>(attempts: &'a [Attempt], step: &'a str) -> impl Iterator<Item = &'a Attempt> {
    attempts.iter().filter(move |attempt| attempt.step.as_ref().is_none_or(|id| id.eq_ignore_ascii_case(step)))
}

pub fn failed_fixes(attempts: &[Attempt], step: &str) -> usize {
    attempts_on(attempts, step).filter(|attempt| attempt.is_fix).count()
}

/// The failed fixes of the step that has the most.
pub fn most_failed_fixes(attempts: &[Attempt]) -> usize {
    let mut by_step: BTreeMap<Option<String>, usize> = BTreeMap::new();
    for attempt in attempts.iter().filter(|attempt| attempt.is_fix) {
        *by_step.entry(attempt.step.as_ref().map(|id| id.to_ascii_lowercase())).or_default() += 1;
    }
    by_step.remove(&None).unwrap_or(0) + by_step.into_values().max().unwrap_or(0)
}

/// The attempts of a plan whose files do not keep them.
pub fn attempts_in(events: &[Event]) -> Vec<Attempt> {
    let mut attempts: Vec<Attempt> = Vec::new();
    for event in events {
        let attempt = |text, is_fix| Attempt { step: event.step.clone(), text, is_fix };
        if matches!(event.fact, Fact::Retried { .. } | Fact::Done { .. }) {
            attempts.retain(|attempt| attempt.step != event.step);
        }
        attempts.extend(match &event.fact {
            Fact::Failed { text, fixes, .. } => Some(attempt(event.with_quote(text), *fixes > 0)),
            Fact::Retried { .. } => Some(attempt("retry, as the user directed".into(), false)),
            _ => None,
        });
    }
    attempts
}
