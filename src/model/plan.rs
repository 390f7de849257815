//! A plan, as its files have it.

use super::limits::{Attempt, Counts};
use super::{ApprovalTerms, Event, State, Status, Step};
use crate::base::markdown::Document;
use crate::base::text::digest;

/// The usual names of a plan's sections. Any plan may have them, and is shown by them if it does.
pub mod section {
    pub const GOAL: &str = "Goal";
    pub const PROBLEM: &str = "Problem Statement";
    pub const STEPS: &str = "Steps";
    pub const ASSUMPTIONS: &str = "Assumptions";
    pub const FAILURE_MODES: &str = "Failure Modes";
    pub const CRITERIA: &str = "Success Criteria";
    pub const STRATEGY: &str = "Verification Strategy";
}

/// A format fills in what it has. For a field that it leaves at None, the engine keeps or works out its own.
#[derive(Default)]
pub struct Plan {
    /// The text that the user reads and approves. Steps point into it.
    pub document: Document,
    pub goal: Option<String>,
    pub steps: Vec<Step>,
    pub criteria: Vec<String>,
    /// The paths, folders and globs that it may change.
    pub files: Vec<String>,
    /// The folders that it is about. None means the whole project.
    pub scope: Vec<String>,
    /// The git branch that an approval has tied it to.
    pub branch: Option<String>,
    /// [`State::Unknown`] where the files should say, and do not.
    pub state: Option<State>,
    /// What the files have in the place of a state that cannot be read.
    pub state_text: Option<String>,
    /// Why the state cannot be read, and how to mend that.
    pub state_fault: (String, String),
    pub counts: Option<Counts>,
    /// The status line, between the state and the plan's place.
    pub headline: Option<String>,
    pub approval: Option<ApprovalTerms>,
    pub attempts: Option<Vec<Attempt>>,
    /// The consents and added files that its own files tell of, since those may have come from another machine.
    pub logged: Vec<Event>,
    /// Nobody is there to start its steps.
    pub is_unattended: bool,
    /// A host's stop gate may hold the agent to it.
    pub is_gated: bool,
}

impl Plan {
    /// From 1, or 0 before the first approval. A plan that counts none is always in its first.
    pub fn iteration(&self) -> u32 {
        self.counts.map_or(1, |counts| counts.iteration())
    }

    pub fn step(&self, id: &str) -> Option<&Step> {
        self.steps.iter().find(|step| step.id == id)
    }

    pub fn is_finished(&self) -> bool {
        !self.steps.is_empty() && self.steps.iter().all(Step::is_finished)
    }

    /// The state of a plan that stores none.
    pub fn state_from_steps(&self, lacks_approval: bool) -> State {
        if lacks_approval || self.steps.iter().all(|step| step.status == Status::Pending) {
            State::Plan
        } else if self.is_finished() {
            State::Reflect
        } else {
            State::Execute
        }
    }

    /// The text of a section, with plain line ends. Empty if there is none.
    pub fn section_text(&self, name: &str) -> String {
        self.document.section(name).map_or("", |section| section.body()).replace("\r\n", "\n")
    }

    /// A digest of what it asks for, apart from how far it is.
    pub fn digest_of_terms(&self) -> String {
        let steps = self.steps.iter().map(|step| (&step.id, &step.title, &step.deps));
        let terms = (&self.goal, steps.collect::<Vec<_>>(), &self.criteria, &self.files);
        digest(&serde_json::to_vec(&terms).expect("plain data"))
    }
}
