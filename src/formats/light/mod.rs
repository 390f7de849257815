//! Three-file plans and step plans on disk. Their state is not stored: it follows from their steps.

mod approval;
mod archive;
pub mod corrections;
mod create;
pub mod find;
mod format;
mod page;
mod problems;
pub mod recalled;
mod record;
mod revise;

pub use format::Light;
pub use problems::PROBLEMS;

use crate::base::markdown::{Document, InvalidUtf8};
use crate::base::path;
use crate::formats::phases::mode::{ATTESTATION, GATE_LAST_LEDGER, MODE, Mode, NONCE, ROOT_ATTESTATION, STOP_BLOCKS};
use crate::formats::phases::{Phase, Unit, shapes};
use crate::formats::{Format, Location, phases, review, steps};
use crate::model::Step;
use crate::world::boundary::{Bytes, Query};
use crate::world::error::{ErrorKind, Result};
use crate::world::project::Project;
use crate::world::workspace::plan_file;

/// The last plan that was read for its phases, since one command opens the same text many times.
#[derive(Default)]
pub struct Reading {
    file: String,
    found: Option<(Bytes, Unit, Vec<Phase>)>,
}

impl Reading {
    fn is_new(&self, file: &str) -> bool {
        self.file != file
    }

    fn phases(&mut self, file: &str, document: &Document, unit: Unit) -> Vec<Phase> {
        self.file = file.into();
        self.found.take_if(|(source, known, _)| *known != unit || !std::ptr::eq(&**source, document.source()));
        self.found.get_or_insert_with(|| (document.bytes(), unit, shapes::read(document, unit))).2.clone()
    }
}

pub struct LightPlan<'w> {
    pub project: Project<'w>,
    pub location: Location<'w>,
    pub unit: Unit,

    pub file: String,
    pub document: Document,
    pub phases: Vec<Phase>,
    pub steps: Vec<Step>,
}

impl<'w> LightPlan<'w> {
    pub fn open(project: &Project<'w>, file: &str) -> Result<Self> {
        let (workspace, location) = (project.workspace, Location::new(project, &phases::FORMAT, file));
        if workspace.request.snapshot.memo::<Reading>().borrow().is_new(file) {
            want(&location);
            workspace.ready()?;
        }
        workspace.confine(file)?;
        // Its words are its structure, so one garbled line could hide an open phase.
        let document = workspace.decoded(file, InvalidUtf8::Refuse)?.ok_or_else(|| {
            ErrorKind::NoPlan.stop(format!("there is no plan at {}", workspace.shown(file)), "See `list`.")
        })?;
        let (unit, format): (_, &dyn Format) =
            if is_step_plan(project, file)? { (Unit::Step, &steps::FORMAT) } else { (Unit::Phase, &phases::FORMAT) };
        let phases = workspace.request.snapshot.memo::<Reading>().borrow_mut().phases(file, &document, unit);
        crate::world::limits::require_few(phases.len(), "steps", || workspace.shown(file))?;
        let steps = phases.iter().map(|phase| phase.to_step(&document)).collect();
        Ok(Self {
            project: project.clone(),
            location: Location { format, ..location },
            unit,
            file: file.into(),
            document,
            phases,
            steps,
        })
    }

    pub fn position(&self, id: &str) -> Option<usize> {
        self.steps.iter().position(|step| step.id == id)
    }

    fn position_of(&self, id: &str) -> Result<usize> {
        self.position(id)
            .ok_or_else(|| ErrorKind::Refused.stop(format!("step {id} is no longer in the plan"), "See `status`."))
    }

    /// The plan as this command has left it.
    pub fn reopened(&self) -> Result<Self> {
        Self::open(&self.project, &self.file)
    }

    pub fn dir(&self) -> &str {
        path::parent(&self.file).unwrap_or_default()
    }

    pub fn beside(&self, name: &str) -> String {
        path::join(self.dir(), name)
    }

    /// Whether it has findings.md, progress.md, a mode and ledgers beside it. Any other plan is one file.
    pub fn has_companions(&self) -> bool {
        path::name(&self.file) == phases::PLAN
    }

    pub fn is_named(&self) -> bool {
        self.has_companions() && is_in(self.dir(), phases::HOME)
    }

    pub fn is_closed(&self) -> bool {
        is_in(&self.file, phases::ARCHIVE) || is_in(self.dir(), phases::ARCHIVE)
    }

    pub fn goal(&self) -> &str {
        phases::goal(&self.document).unwrap_or("?")
    }

    pub fn is_finished(&self) -> bool {
        !self.steps.is_empty() && self.steps.iter().all(Step::is_finished)
    }

    pub fn mode(&self) -> Result<Mode> {
        let words = if self.has_companions() { self.text(&self.beside(MODE))? } else { None };
        Ok(Mode::parse(&words.unwrap_or_default()))
    }

    /// A file that this machine keeps about the plan.
    fn local(&self, name: &str) -> String {
        self.location.local(name)
    }

    fn bytes(&self, file: &str) -> Result<Option<Bytes>> {
        self.project.workspace.confine(file)?;
        self.project.workspace.bytes(file)
    }

    fn text(&self, file: &str) -> Result<Option<String>> {
        self.project.workspace.confine(file)?;
        self.project.workspace.text(file)
    }

    pub fn write(&self, file: &str, contents: impl Into<Bytes>) -> Result<()> {
        self.project.workspace.write(file, contents)
    }
}

fn is_in(path: &str, folder: &str) -> bool {
    path::parent(path).is_some_and(|parent| path::name(parent) == folder)
}

/// Whether this path from the project's root is where such plans keep their files.
fn owns(file: &str, folder: &str) -> bool {
    const ANYWHERE: [&str; 6] = [phases::PLAN, MODE, NONCE, STOP_BLOCKS, GATE_LAST_LEDGER, ROOT_ATTESTATION];
    /// Projects have files of these names too.
    const BESIDE: [&str; 3] = [phases::FINDINGS, phases::PROGRESS, steps::ROOT_FILE];
    let name = path::name(file);
    path::folders(file).any(|folder| folder == phases::HOME)
        || ANYWHERE.contains(&name)
        || BESIDE.contains(&name) && path::relative(folder, file) == name
        || BESIDE.contains(&file) && folder == "."
        || steps::is_file_name(name)
        || phases::ledger::agent_of(name).is_some()
}

pub fn name_of(project: &Project, file: &str) -> String {
    let dir = path::parent(file).unwrap_or_default();
    match path::name(file) {
        phases::PLAN if path::parent(dir) == Some(&path::join(&project.root, phases::HOME)) => path::name(dir).into(),
        name if dir == project.plans && steps::is_file_name(name) => path::split_name(name).0.into(),
        _ => project.relative(file),
    }
}

/// Asks together for all that a look at the plan needs, so that it is parsed once.
fn want(location: &Location) {
    location.want(&[path::name(&location.file), MODE, ATTESTATION, ROOT_ATTESTATION]);
    [ATTESTATION, record::FINISHED].iter().for_each(|name| location.workspace.want(plan_file(&location.local(name))));
    ["PWF_SESSION_ID", "PWF_PLAN_GUARD"].into_iter().for_each(|name| location.workspace.want(Query::Env { name }));
}

/// Whether the file is named or headed like a step plan.
fn is_step_plan(project: &Project, file: &str) -> Result<bool> {
    Ok(match path::name(file) {
        phases::PLAN | review::LOG => false,
        name => steps::is_file_name(name) || project.workspace.document(file)?.as_ref().is_some_and(steps::is_plan),
    })
}
