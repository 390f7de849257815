//! Where a plan stands.

use super::Work;
use crate::engine::{Refusal, approval, leash};
use crate::model::{self, Fact, State, Status, Step};
use crate::world::error::{ErrorKind, Result};

impl Work<'_> {
    /// [`State::Unknown`] where the plan's files should say, and do not.
    pub fn state_or_unknown(&self) -> Result<State> {
        let plan = self.plan()?;
        Ok(match plan.state {
            Some(state) => state,
            None if self.location.is_marked_closed(&plan)? => State::Close,
            None => plan.state_from_steps(approval::standing(self)?.is_lacking()),
        })
    }

    pub fn state(&self) -> Result<State> {
        match self.state_or_unknown()? {
            State::Unknown => Err({
                let (message, hint) = self.plan()?.state_fault.clone();
                ErrorKind::Unreadable.stop(message, hint)
            }),
            state => Ok(state),
        }
    }

    /// The state's name, or what stands in its place.
    pub fn state_text(&self) -> Result<String> {
        Ok(self.plan()?.state_text.clone().unwrap_or(self.state_or_unknown()?.name().into()))
    }

    pub fn iteration(&self) -> Result<u32> {
        Ok(self.plan()?.iteration())
    }

    pub fn steps(&self) -> Result<Vec<Step>> {
        Ok(self.plan()?.steps.clone())
    }

    /// The step that a command means when it names none. Others may be under way too.
    pub fn current_step(&self) -> Result<Option<Step>> {
        let plan = self.plan()?;
        let failed = plan.steps.iter().find(|step| step.status == Status::Failed && self.can().leash_stops_plan);
        let mut started = self.record.started.iter().rev().filter_map(|(id, _)| plan.step(id));
        let latest = started.find(|step| step.status == Status::InProgress && step.waits_for(&plan.steps).is_empty());
        // The user is asked about a step at the end of its leash. To start a run again is their answer.
        let mut leashed = None;
        for step in plan.steps.iter().filter(|step| step.status == Status::Failed && self.actor != super::RUNNER) {
            leashed = leashed.or(leash::brake(self, Some(step))?.map(|_| step));
        }
        Ok(failed.or(latest).or(leashed).or(model::current(&plan.steps)).cloned())
    }

    pub fn require_open(&self) -> Result<()> {
        if self.state_or_unknown()? == State::Close { Err(self.refuse(Refusal::Closed)) } else { Ok(()) }
    }

    /// Refuses a plan that is paused or closed, or that stores a state other than these.
    pub fn require(&self, allowed: &[State], act: &str) -> Result<State> {
        let state = self.state()?;
        let refusal = match self.can().stores_state {
            false if state == State::Close => Refusal::Closed,
            _ if self.record.paused => Refusal::Paused,
            true if !allowed.contains(&state) => {
                Refusal::WrongState { state, act: act.into(), allowed: allowed.into() }
            }
            _ => return Ok(state),
        };
        Err(self.refuse(refusal))
    }

    pub fn move_to(&self, to: State, why: &str) -> Result<()> {
        self.log(None, Fact::Moved { from: self.state()?, to, why: why.into(), confidence: None })
    }

    /// Records a departure from the straight path, which the report then shows.
    pub fn note(&self, text: &str) -> Result<()> {
        self.log(None, Fact::Note { text: crate::base::text::one_line(text) })
    }
}
