//! An open plan, as the protocol's commands see it: how it is opened, carried across an effect, and saved.

mod ahead;
mod files;
mod known;
mod state;
mod steps;

use serde::{Deserialize, Serialize};

use super::model::{Model, View};
use super::record::{self, Record, Run};
use super::restore::Restoring;
use super::{completion, next};
use crate::app::reply::{Reply, say};
use crate::base::path;
use crate::formats::Plan;
use crate::formats::iterative::{DECISIONS, FINDINGS, PLAN, PROGRESS, STATE};
use crate::formats::shared::PlansFolder;
use crate::model::Format;
use crate::world::boundary::{Action, Answer};
use crate::world::error::{ErrorKind, Result, Stop};
use crate::world::project::Project;
use crate::world::workspace::source_file;

pub const RECORD: &str = "record.json";
/// Words that start a line of history which is not a move.
pub const NOTE: &str = "NOTE";
pub const ALSO: &str = "ALSO";

pub struct Work<'w> {
    pub project: Project<'w>,
    pub plan: Plan<'w>,
    pub reply: Reply,
    pub record: Record,
    /// What this run was waiting for, and what came of it.
    pub resumed: Option<(Phase, &'w Answer)>,
    /// Whether opening it finished a step whose commit had been made.
    pub finished_commit: bool,
    /// Whether a command that does not name this plan would act on another.
    is_aside: bool,
    /// Whether the plan is read where git cannot be asked, so that nothing can be found stale.
    pub detached: bool,
    known: known::Known,
}

/// Pins an effect to the plan that it was started for.
#[derive(Deserialize, Serialize)]
struct Resume {
    plan: String,
    /// Of a plan that is not iterative.
    file: Option<String>,
    phase: Phase,
}

#[derive(Clone, Deserialize, Serialize)]
pub enum Phase {
    Checked { run: Run, approval: String },
    Committed,
    Unstaged { refusal: String },
    Tidied { commit: String },
    Cleared(Restoring),
    Restored(Restoring),
}

impl<'w> Work<'w> {
    /// For what the plan's own files say, without the engine's record.
    pub fn glimpse(project: Project<'w>, plan: Plan<'w>) -> Self {
        project
            .workspace
            .last_plan
            .set(Some((project.root.clone(), crate::app::hooks::binding::label(&project, &plan))));
        Self {
            project,
            plan,
            reply: Reply::default(),
            record: Record::default(),
            resumed: None,
            finished_commit: false,
            is_aside: false,
            detached: false,
            known: known::Known::default(),
        }
    }

    /// For looking only.
    pub fn read(project: Project<'w>, plan: Plan<'w>) -> Result<Self> {
        let workspace = project.workspace;
        let location = project.local(&path::join(&plan.key(), RECORD));
        if plan.format == Format::Iterative {
            plan.want(&[STATE, PLAN, PROGRESS, FINDINGS, DECISIONS]);
        }
        workspace.want(source_file(&location));
        workspace
            .want(crate::world::workspace::plan_file(&project.local(&path::join(&plan.key(), super::comments::FILE))));
        let record: Record = record::load(workspace, &location)?.unwrap_or_default();
        if record.format > record::FORMAT {
            let message = format!("{} was written by a newer plankeep", workspace.shown(&location));
            return Err(ErrorKind::Unreadable.stop(message, "Upgrade this one."));
        }
        Ok(Self { record, ..Self::glimpse(project, plan) })
    }

    /// Opens the plan that `choose` picks, or the one that this run began with, and finishes an interrupted commit.
    pub fn open(project: Project<'w>, choose: impl FnOnce(&Project<'w>) -> Result<Plan<'w>>) -> Result<Self> {
        let resumed = project.workspace.request.resumed.as_ref();
        let resumed =
            resumed.and_then(|(text, answer)| Some((serde_json::from_slice::<Resume>(text.as_bytes()).ok()?, answer)));
        let plan = match &resumed {
            Some((Resume { file: Some(file), .. }, _)) => crate::formats::locate::of_file(&project, file)?,
            Some((resume, _)) => project.plan(&resume.plan),
            None => choose(&project)?,
        };
        let mut work = Self::read(project.clone(), plan.clone()).inspect_err(|_| ahead::want_usual(&project, &plan))?;
        work.is_aside = work.is_iterative() && !crate::formats::locate::is_active(&work.project, &work.plan)?;
        work.resumed = resumed.map(|(resume, answer)| (resume.phase, answer));
        completion::settle(&mut work)?;
        Ok(work)
    }

    /// Writes what was done so far, and waits for an effect.
    pub fn act(&mut self, action: Action, phase: Phase) -> Stop {
        if let Err(stop) = self.save() {
            return stop;
        }
        let file = Some(self.plan.file.clone()).filter(|_| !self.is_iterative());
        let resume = serde_json::to_string(&Resume { plan: self.plan.name.clone(), file, phase }).expect("plain data");
        Stop::Act(Box::new((action, resume)))
    }

    /// Ends a command with what comes next.
    pub fn conclude(mut self) -> Result<Reply> {
        let next = next::of(&self)?;
        let waiting = super::comments::open(&self)?.len();
        if waiting > 0 {
            say!(self.reply, "{waiting} comment(s) from the user wait for an answer: {}.", self.command("comments"));
        }
        self.reply.line(&next.text(&self.project));
        if self.project.workspace.json.get() {
            self.reply.data["next"] = self.project.command(&next.command).into();
            self.reply.data["state"] = self.view().state_text(&self)?.into();
        }
        self.close()
    }

    pub fn close(mut self) -> Result<Reply> {
        self.save()?;
        Ok(self.reply)
    }

    fn save(&mut self) -> Result<()> {
        if self.project.workspace.writes() > 0 {
            super::baseline::follow_branch(self)?;
        }
        let location = self.local(RECORD);
        let stored = self.project.workspace.source(&location)?;
        let is_untouched = stored.is_none() && record::to_json(&self.record) == record::to_json(&Record::default());
        if !is_untouched {
            self.record.format = record::FORMAT;
            self.project.workspace.write_source(&location, record::to_json(&self.record))?;
            self.project.hide_local_files()?;
        }
        Ok(())
    }

    pub fn local(&self, name: &str) -> String {
        self.project.local(&path::join(&self.plan.key(), name))
    }

    pub fn view(&self) -> &'static dyn View {
        super::model::view_of(self.plan.format)
    }

    pub fn model(&self) -> &'static dyn Model {
        super::model::of(self.plan.format)
    }

    pub fn is_iterative(&self) -> bool {
        self.plan.format == Format::Iterative
    }

    /// Drops the engine's record, since another plan may take this one's place.
    pub fn forget(&mut self) -> Result<()> {
        self.record = Record::default();
        [RECORD, super::model::HISTORY, crate::app::runner::MEMO, super::comments::FILE]
            .iter()
            .try_for_each(|name| self.project.workspace.remove(&self.local(name)))
    }

    /// For a reader whose commands may go to another plan.
    pub fn name_in_commands(&mut self) {
        self.is_aside = true;
    }

    pub fn command(&self, rest: &str) -> String {
        let rest = if self.is_aside { self.naming_plan(rest) } else { rest.into() };
        format!("`{}`", self.project.command(&rest))
    }

    pub fn naming_plan(&self, command: &str) -> String {
        let (verb, rest) = command.split_once(' ').unwrap_or((command, ""));
        format!("{verb} --plan {} {rest}", crate::base::text::shell_word(&self.plan.name)).trim_end().into()
    }

    /// A file of the plan, as the caller would type it.
    pub fn shown(&self, file: &str) -> String {
        self.project.workspace.shown(&self.plan.path(file))
    }

    /// How a step was shown to be done.
    pub fn proof(&self, step: &str) -> Option<&str> {
        self.record.proofs.iter().find(|(id, _)| id == step).map(|(_, proof)| proof.as_str())
    }

    pub fn is_paused(&self) -> bool {
        self.record.paused
    }
}
