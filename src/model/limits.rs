//! The leash and the brakes, counted one way for the gate, the validator and every command.

use super::{State, Transition};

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
