//! An open plan, as the protocol's commands see it.

use serde::{Deserialize, Serialize};

use super::model::{Model, View};
use super::record::{self, Record, Run, TreeId};
use super::{completion, next};
use crate::boundary::{Action, Answer};
use crate::error::{ErrorKind, Result, Stop, refused};
use crate::format::iterative::state::{self, StateFile};
use crate::format::iterative::{DECISIONS, FINDINGS, PLAN, PROGRESS, STATE, plan, progress, steps};
use crate::machine::State;
use crate::markdown::{Document, Edit};
use crate::model::{self, Format, Status, Step};
use crate::path;
use crate::project::{Plan, Project};
use crate::reply::{Reply, say};
use crate::text::{backticked, digest};
use crate::tree::{PathSet, Tree};
use crate::workspace::source_file;

pub(super) const RECORD: &str = "record.json";
/// Words that start a line of history which is not a move.
pub const NOTE: &str = "NOTE";
pub const ALSO: &str = "ALSO";

pub struct Work<'w> {
    pub project: Project<'w>,
    pub plan: Plan<'w>,
    pub reply: Reply,
    pub(super) record: Record,
    /// What this run was waiting for, and what came of it.
    pub(super) resumed: Option<(Phase, &'w Answer)>,
    /// Whether opening it finished a step whose commit had been made.
    pub finished_commit: bool,
    /// Whether a command that does not name this plan would act on another.
    is_aside: bool,
    /// Whether the plan is read where git cannot be asked, so that nothing can be found stale.
    pub detached: bool,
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
pub(super) enum Phase {
    Checked { run: Run, approval: String },
    Committed,
    Unstaged { refusal: String },
    Tidied { commit: String },
    Restored { checkpoint: String, files: Vec<String>, kept: Vec<String> },
}

impl<'w> Work<'w> {
    /// For what the plan's own files say, without the engine's record.
    pub fn glimpse(project: Project<'w>, plan: Plan<'w>) -> Self {
        project.workspace.last_plan.set(Some((project.root.clone(), crate::hooks::binding::label(&project, &plan))));
        Self {
            project,
            plan,
            reply: Reply::default(),
            record: Record::default(),
            resumed: None,
            finished_commit: false,
            is_aside: false,
            detached: false,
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
        workspace.want(crate::workspace::plan_file(&project.local(&path::join(&plan.key(), super::comments::FILE))));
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
            Some((Resume { file: Some(file), .. }, _)) => crate::resolve::of_file(&project, file)?,
            Some((resume, _)) => project.plan(&resume.plan),
            None => choose(&project)?,
        };
        let mut work = Self::read(project, plan)?;
        work.is_aside = work.is_iterative() && !crate::resolve::is_active(&work.project, &work.plan)?;
        work.resumed = resumed.map(|(resume, answer)| (resume.phase, answer));
        completion::settle(&mut work)?;
        Ok(work)
    }

    /// Writes what was done so far, and waits for an effect.
    pub(super) fn act(&mut self, action: Action, phase: Phase) -> Stop {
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
        [RECORD, super::model::HISTORY, super::unattended::MEMO, super::comments::FILE]
            .iter()
            .try_for_each(|name| self.project.workspace.remove(&self.local(name)))
    }

    pub fn command(&self, rest: &str) -> String {
        let rest = if self.is_aside { self.naming_plan(rest) } else { rest.into() };
        format!("`{}`", self.project.command(&rest))
    }

    pub(super) fn naming_plan(&self, command: &str) -> String {
        let (verb, rest) = command.split_once(' ').unwrap_or((command, ""));
        format!("{verb} --plan {} {rest}", crate::text::shell_word(&self.plan.name)).trim_end().into()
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

/// The plan's files.
impl Work<'_> {
    pub fn state_file(&self) -> Result<StateFile> {
        self.plan.state_file()?.ok_or_else(|| self.plan.missing(STATE))
    }

    pub fn plan_file(&self) -> Result<Document> {
        Ok(self.plan.read(PLAN)?.unwrap_or_else(|| Document::parse(Vec::new())))
    }

    pub fn state(&self) -> Result<State> {
        self.view().state(self)
    }

    pub fn iteration(&self) -> Result<u32> {
        Ok(if self.is_iterative() { self.state_file()?.counts().iteration() } else { 1 })
    }

    pub fn require_open(&self) -> Result<()> {
        match self.view().state_text(self)? == Some(State::Close.name().into()) {
            true => Err(refused(format!("{} is closed", self.plan.name), "Start another with `new`.")),
            false => Ok(()),
        }
    }

    /// Refuses unless the plan is in one of these states, and not paused. Only an iterative plan's states are gates.
    pub fn require(&self, states: &[State], act: &str) -> Result<State> {
        let state = self.state()?;
        if !self.is_iterative() {
            self.require_open()?;
        }
        if (states.contains(&state) || !self.is_iterative()) && !self.record.paused {
            return Ok(state);
        }
        let names: Vec<&str> = states.iter().map(|state| state.name()).collect();
        let message = match self.record.paused {
            true => "the plan is paused".into(),
            false => format!("the plan is in {state}, and {act} belongs to {}", names.join(" or ")),
        };
        Err(refused(message, next::of(self)?.text(&self.project)))
    }

    pub fn edit_state(&self, change: impl FnOnce(&StateFile, &mut Edit)) -> Result<()> {
        let file = self.state_file()?;
        let mut edit = file.document.edit();
        change(&file, &mut edit);
        self.plan.write(STATE, edit.apply())
    }

    /// `details` are further lines of history that belong to the move.
    pub fn move_to(&self, state: State, reason: &str, details: &str) -> Result<()> {
        let reason = format!("({}){details}", state::remark(reason));
        self.edit_state(|file, edit| file.record_move(edit, state, self.project.workspace.now(), &reason))
    }

    /// Records a departure from the straight path, which the REFLECT report then shows.
    pub fn note(&self, text: &str) -> Result<()> {
        self.model().note(self, text)
    }

    pub fn log(&self, word: &str, text: &str) -> Result<()> {
        self.model().log(self, word, text)
    }

    /// What `log` was given with this word, oldest first.
    pub fn logged(&self, word: &str) -> Result<Vec<String>> {
        self.view().logged(self, word)
    }

    pub fn announce(&mut self, state: State) {
        say!(self.reply, "{}", super::rules_of(state));
    }

    pub fn steps(&self) -> Result<Vec<Step>> {
        self.view().steps(self)
    }

    pub fn current_step(&self) -> Result<Option<Step>> {
        let steps = self.steps()?;
        // A light plan goes on past a failed step.
        let failed = steps.iter().find(|step| step.status == Status::Failed && !self.plan.format.is_light());
        Ok(failed.or(model::current(&steps)).cloned())
    }

    /// Applies `change` to the steps, and writes the result to plan.md, progress.md and state.md.
    pub fn update_steps(&self, change: impl FnOnce(&mut Vec<Step>)) -> Result<()> {
        let before = self.steps()?;
        let mut steps = before.clone();
        steps.iter_mut().filter(|step| step.status == Status::Blocked).for_each(|step| step.status = Status::Pending);
        change(&mut steps);
        let is_active = |step: &Step| matches!(step.status, Status::InProgress | Status::Failed);
        let current = steps.iter().find(|step| is_active(step)).or(model::current(&steps)).map(|step| step.id.clone());
        for step in steps.iter_mut().filter(|step| Some(&step.id) == current.as_ref()) {
            step.status = Status::InProgress;
        }
        let in_plan = |step: &&Step| !step.id.contains('.');
        self.plan.edit(PLAN, |document, edit| {
            for (old, new) in before.iter().zip(&steps).filter(|(_, new)| in_plan(new)) {
                let mark = match new.status {
                    _ if old.is_finished() == new.is_finished() => continue,
                    Status::Done => "x",
                    Status::Skipped => "-",
                    _ => " ",
                };
                steps::set_mark(edit, document.line(new.line - 1), mark);
            }
            steps::move_cursor(
                document,
                edit,
                steps.iter().filter(in_plan).find(|s| is_active(s)).map(|step| step.line),
            );
        })?;
        let iteration = self.iteration()?;
        self.plan.edit(PROGRESS, |document, edit| progress::mirror(document, edit, &steps, iteration))?;
        let place = current.map_or("N/A".into(), |id| format!("{id} of {}", steps.iter().filter(in_plan).count()));
        self.edit_state(|file, edit| file.set_field(edit, state::STEP, &place))
    }
}

/// The project's files.
impl Work<'_> {
    /// What the plan may change: its list, and what `--also` added.
    pub fn listed(&self) -> Result<PathSet> {
        let mut paths = if self.is_iterative() { plan::files(&self.plan_file()?) } else { Vec::new() };
        paths.extend(self.also_listed()?);
        Ok(PathSet::of(paths))
    }

    pub(super) fn also_listed(&self) -> Result<Vec<String>> {
        Ok(self.logged(ALSO)?.iter().filter_map(|line| backticked(line).next()).map(String::from).collect())
    }

    /// The part of the project that the plan is about.
    pub fn scope(&self) -> Result<PathSet> {
        let file = self.is_iterative().then(|| self.state_file()).transpose()?;
        let setting = file.as_ref().and_then(|file| file.setting(state::SCOPE));
        let named: Vec<String> = backticked(setting.unwrap_or_default()).map(String::from).collect();
        Ok(PathSet::of(if named.is_empty() { vec![".".into()] } else { named }))
    }

    pub fn tree(&self) -> Result<Tree> {
        let mut tree = Tree::now(&self.project, &self.listed()?)?;
        // Taking this for a project without git would make every file the step's.
        if !tree.in_git
            && self.project.repository.is_some()
            && self.is_iterative()
            && self.state_file()?.setting(state::BRANCH).is_some()
        {
            let hint = "Run `git status` to see why, mend that, and run this again.";
            return Err(ErrorKind::Unreadable.stop("git cannot read the repository that this plan began in", hint));
        }
        if !self.is_iterative() {
            let own = self.project.relative(&self.plan.file);
            tree.dirty.retain(|file, _| *file != own && !crate::light::owns(file));
            tree.untracked.retain(|file| tree.dirty.contains_key(file));
        }
        Ok(tree)
    }

    /// Whether a check wrote this file, and nobody has claimed it since.
    pub(super) fn is_check_output(&self, file: &str, listed: &PathSet, now: &Tree) -> bool {
        let is_tracked_change = now.in_git && now.dirty.contains_key(file) && !now.untracked.contains(file);
        self.record.check_made.contains(file) && !listed.spells_out(file) && !is_tracked_change
    }

    /// What stands for the plan in its commits.
    pub(super) fn tag(&self) -> String {
        crate::format::iterative::PlanId::parse(&self.plan.name).map_or(self.plan.name.clone(), |id| id.tag())
    }

    pub(super) fn store_tree(&self, tree: &Tree) -> Result<TreeId> {
        let json = record::to_json(tree);
        let id = digest(&json);
        self.store(&path::join("trees", &id), json)?;
        Ok(id)
    }

    /// Writes a file whose name tells its contents, unless it is there.
    pub(super) fn store(&self, name: &str, contents: impl Into<crate::boundary::Bytes>) -> Result<()> {
        let location = self.local(name);
        if self.project.workspace.kind(&location)?.is_none() {
            self.project.workspace.overwrite(&location, contents)?;
        }
        Ok(())
    }

    pub(super) fn stored_tree(&self, id: &str) -> Result<Option<Tree>> {
        record::load(self.project.workspace, &self.local(&path::join("trees", path::name(id))))
    }
}
