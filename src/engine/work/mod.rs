//! An open plan: how it is opened, carried across an effect, and saved.

mod cache;
mod files;
mod state;

use std::cell::RefCell;
use std::rc::Rc;

use cache::UntilWrite;
use serde::{Deserialize, Serialize};

use super::record::{self, EventLog, Record, Run};
use super::restore::Restoring;
use super::{Outcome, Refusal, Remark, branch, completion};
use crate::formats::{Address, Format, Location, locate};
use crate::model::{Applied, Capabilities, Edit, Event, Plan};
use crate::world::boundary::{Action, Answer};
use crate::world::error::{Result, Stop};
use crate::world::project::Project;
use crate::world::tree::Tree;

/// The actor of a command given at the command line.
pub const AGENT: &str = "agent";
pub const RUNNER: &str = "runner";

/// What the engine needs of the layer above it.
pub struct Frontend {
    /// Words a refusal.
    pub explain: fn(&Work, Refusal) -> Result<Stop>,
    /// Whether `install` writes the file at this path from the project's root.
    pub installs: fn(&str) -> bool,
}

pub struct Work<'w> {
    pub project: Project<'w>,
    pub location: Location<'w>,
    pub frontend: &'static Frontend,
    /// Whom this command's events are put down to.
    pub actor: &'static str,
    /// What has come of this command so far, and has not been told yet.
    pub outcomes: Vec<Outcome>,
    pub record: Record,
    /// The record as it was read, so that a command which changes nothing writes nothing.
    pub(super) record_as_read: Vec<u8>,
    /// False where the record was not read. Nothing is then written to it.
    pub(super) has_record: bool,
    pub(super) events: RefCell<EventLog>,
    /// What this run was waiting for, and what came of it.
    pub(super) resumed: Option<(Phase, &'w Answer)>,
    /// Whether opening it finished a step whose commit had been made.
    pub finished_commit: bool,
    /// Whether a command that does not name this plan could act on another.
    pub needs_naming: bool,
    /// Whether git cannot be asked, as in a page that was given a folder. Nothing can then be found stale.
    pub is_offline: bool,
    plan: UntilWrite<Rc<Plan>>,
    tree: UntilWrite<Tree>,
    pub(super) told: UntilWrite<Rc<Vec<Event>>>,
}

/// Pins an effect to the plan that it was started for.
#[derive(Deserialize, Serialize)]
struct Resume {
    plan: Address,
    phase: Phase,
}

#[derive(Clone, Deserialize, Serialize)]
pub enum Phase {
    /// `terms` is a digest of what the plan asked for when the check began.
    Checked {
        run: Run,
        terms: String,
    },
    Committed,
    Unstaged {
        step: String,
        output: String,
    },
    Tidied {
        commit: Option<String>,
    },
    Cleared(Restoring),
    Restored(Restoring),
}

impl<'w> Work<'w> {
    /// For what the plan's own files say, where its record is not wanted or cannot be read.
    pub fn without_record(location: Location<'w>, frontend: &'static Frontend) -> Self {
        location.workspace.last_plan.set(Some((location.project.root.clone(), location.label())));
        Self {
            project: location.project.clone(),
            location,
            frontend,
            actor: AGENT,
            outcomes: Vec::new(),
            record: Record::default(),
            record_as_read: record::to_json(&Record::default()),
            has_record: false,
            events: RefCell::new(EventLog::empty()),
            resumed: None,
            finished_commit: false,
            needs_naming: false,
            is_offline: false,
            plan: UntilWrite::default(),
            tree: UntilWrite::default(),
            told: UntilWrite::default(),
        }
    }

    /// For looking, or for an act that starts no process.
    pub fn read(location: Location<'w>, frontend: &'static Frontend) -> Result<Self> {
        let mut work = Self::without_record(location, frontend);
        record::read_into(&mut work)?;
        work.has_record = true;
        Ok(work)
    }

    /// The plan that this run began with, if it has come back from an effect.
    pub fn resumed_location(project: &Project<'w>) -> Option<Location<'w>> {
        Some(resumed(project)?.0.plan.in_project(project))
    }

    /// Takes up the effect that this run has come back from, and finishes a commit that was interrupted.
    pub fn resume(&mut self) -> Result<()> {
        self.needs_naming = !locate::is_active(&self.location)?;
        self.resumed = resumed(&self.project).map(|(resume, answer)| (resume.phase, answer));
        completion::settle(self)
    }

    pub fn is_resumed(&self) -> bool {
        self.resumed.is_some()
    }

    /// Writes what was done so far, and waits for an effect.
    pub(super) fn act(&mut self, action: Action, phase: Phase) -> Stop {
        let resume = serde_json::to_string(&Resume { plan: self.location.address(), phase }).expect("plain data");
        self.save().err().unwrap_or_else(|| Stop::Act(Box::new((action, resume))))
    }

    pub fn save(&mut self) -> Result<()> {
        if self.project.workspace.has_staged_any() {
            branch::follow(self)?;
        }
        record::save(self)
    }

    pub fn plan(&self) -> Result<Rc<Plan>> {
        self.plan.get(self.project.workspace, || {
            let plan = self.format().read(&self.location)?;
            for (count, items) in [(plan.steps.len(), "steps"), (plan.criteria.len(), "criteria")] {
                crate::world::limits::require_few(count, items, || self.project.workspace.shown(&self.location.file))?;
            }
            Ok(Rc::new(plan))
        })
    }

    pub fn format(&self) -> &'static dyn Format {
        self.location.format
    }

    pub fn can(&self) -> Capabilities {
        self.location.can()
    }

    /// Makes an edit that was asked for. `what` names it, should the format have no place for it.
    pub fn apply(&self, edit: Edit, what: &'static str) -> Result<Applied> {
        self.location.apply(edit)?.ok_or_else(|| self.refuse(Refusal::Unsupported(what)))
    }

    /// Makes an edit if the format has a place for it.
    pub fn offer(&self, edit: Edit) -> Result<Applied> {
        Ok(self.location.apply(edit)?.unwrap_or_default())
    }

    pub fn refuse(&self, refusal: Refusal) -> Stop {
        (self.frontend.explain)(self, refusal).unwrap_or_else(|stop| stop)
    }

    pub fn tell(&mut self, outcome: Outcome) {
        self.outcomes.push(outcome);
    }

    pub fn pass_on(&mut self, remarks: Vec<String>) {
        self.outcomes.extend(remarks.into_iter().map(|text| Outcome::Remark(Remark::Text(text))));
    }

    pub fn local(&self, name: &str) -> String {
        self.location.local(name)
    }
}

fn resumed<'w>(project: &Project<'w>) -> Option<(Resume, &'w Answer)> {
    let (text, answer) = project.workspace.request.resumed.as_ref()?;
    Some((serde_json::from_slice(text.as_bytes()).ok()?, answer))
}
