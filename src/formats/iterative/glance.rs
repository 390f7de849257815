//! Where a plan stands, in a line.

use crate::base::markdown::Document;
use crate::formats::Location;
use crate::formats::iterative::state::StateFile;
use crate::formats::iterative::{PLAN, STATE, plan, state};
use crate::model::State;
use crate::world::error::Result;

pub struct Glance {
    pub state_file: Option<StateFile>,
    pub plan: Option<Document>,
}

impl Glance {
    pub fn of(plan: &Location) -> Result<Self> {
        plan.want(&[STATE, PLAN]);
        plan.workspace.ready()?;
        Ok(Self { state_file: plan.state_file()?, plan: plan.read(PLAN)? })
    }

    pub fn state_text(&self) -> &str {
        self.state_file.as_ref().and_then(StateFile::state_text).unwrap_or("UNKNOWN")
    }

    pub fn is_closed(&self) -> bool {
        self.state_file.as_ref().and_then(StateFile::state) == Some(State::Close)
    }

    pub fn iteration(&self) -> String {
        self.state_file.as_ref().map_or("?".into(), StateFile::iteration_text)
    }

    pub fn field(&self, label: &str) -> Option<&str> {
        self.state_file.as_ref()?.field(label)
    }

    pub fn step(&self) -> &str {
        self.field(state::STEP).unwrap_or("N/A")
    }

    pub fn goal(&self) -> &str {
        self.plan.as_ref().and_then(plan::goal).unwrap_or("?")
    }

    pub fn short_goal(&self) -> &str {
        self.plan.as_ref().and_then(plan::short_goal).unwrap_or("?")
    }

    pub fn line(&self, name: &str) -> String {
        format!("[{}] {} | plans/{name}", self.state_text(), self.headline())
    }

    pub fn headline(&self) -> String {
        format!("iter={} step={} | {}", self.iteration(), self.step(), self.short_goal())
    }
}
