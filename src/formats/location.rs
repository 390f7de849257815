//! Where one plan lies, and in which format.

use serde::{Deserialize, Serialize};

use super::phases::naming;
use super::{Format, Info, Role, locate};
use crate::base::markdown::Document;
use crate::base::path;
use crate::base::text::digest;
use crate::model::{Applied, Capabilities, Diagnostic, Edit, Plan};
use crate::world::boundary::EntryKind;
use crate::world::error::{ErrorKind, Result, Stop};
use crate::world::project::Project;
use crate::world::workspace::{Workspace, listing, plan_file};

/// Begins the local folder of a plan that has no id.
pub const KEY_PREFIX: &str = "light-";
/// In that folder: the text that was approved, for showing what has changed since.
pub const APPROVED_COPY: &str = "attested.md";
/// There too: a digest of the plan as it was closed, for a format that has no place to say so.
const CLOSED: &str = "closed";

#[derive(Clone)]
pub struct Location<'w> {
    pub workspace: &'w Workspace<'w>,
    pub project: Project<'w>,
    pub format: &'static dyn Format,
    /// What `--plan` and `use` take.
    pub name: String,
    /// The main file, and its folder.
    pub file: String,
    pub dir: String,
    /// Whether that folder stands for the plan.
    pub has_folder: bool,
    /// Whether its name is an id, which no other plan will ever have.
    pub has_id: bool,
}

/// A location as plain data, to be carried from one run of the core to the next.
#[derive(Clone, Deserialize, Serialize)]
pub struct Address {
    format: String,
    file: String,
}

impl Address {
    pub fn in_project<'w>(&self, project: &Project<'w>) -> Location<'w> {
        Location::new(project, super::named(&self.format).unwrap_or(super::ANY_MARKDOWN), &self.file)
    }
}

impl<'w> Location<'w> {
    pub fn new(project: &Project<'w>, format: &'static dyn Format, file: &str) -> Self {
        format.refine(Self {
            workspace: project.workspace,
            project: project.clone(),
            format,
            name: project.relative(file),
            file: file.into(),
            dir: path::parent(file).unwrap_or_default().into(),
            has_folder: false,
            has_id: false,
        })
    }

    pub fn address(&self) -> Address {
        Address { format: self.info().name.into(), file: self.file.clone() }
    }

    pub fn info(&self) -> &'static Info {
        self.format.info()
    }

    pub fn can(&self) -> Capabilities {
        self.info().capabilities
    }

    /// The plan's folder, or the plan itself where it is one file.
    pub fn place(&self) -> &str {
        if self.has_folder { &self.dir } else { &self.file }
    }

    /// What a conversation's binding calls it.
    pub fn label(&self) -> String {
        if self.has_id { self.name.clone() } else { self.project.relative(&self.file) }
    }

    /// The name of its folder in `plans/.local/`. A path makes no name, so its digest stands in.
    pub fn key(&self) -> String {
        match self.name.len() < 100 && naming::is_valid(&self.name) {
            _ if self.has_id => self.name.clone(),
            true => [KEY_PREFIX, &self.name].concat(),
            false => [KEY_PREFIX, &digest(self.name.as_bytes())].concat(),
        }
    }

    /// A file that this machine keeps about the plan.
    pub fn local(&self, name: &str) -> String {
        self.project.local(&path::join(&self.key(), name))
    }

    /// A file beside the main one.
    pub fn path(&self, name: &str) -> String {
        path::join(&self.dir, name)
    }

    pub fn files(&self, role: Role) -> Result<Vec<String>> {
        self.format.files(self, role)
    }

    /// None if the format has no place for the edit.
    pub fn apply(&self, edit: Edit) -> Result<Option<Applied>> {
        match (self.format.apply(self, edit)?, edit) {
            (None, Edit::Select) => locate::select_file(&self.project, &self.file)?,
            (None, Edit::Deselect) => locate::unpoint(&self.project, locate::SELECTED, &self.file)?,
            (None, Edit::Close { .. }) => {
                self.workspace.write(&self.local(CLOSED), self.format.read(self)?.digest_of_terms())?;
                self.project.hide_local_files()?;
                return self.apply(Edit::Deselect);
            }
            (applied, _) => return Ok(applied),
        }
        Ok(Some(Applied::default()))
    }

    /// Whether it was closed, in a format that cannot say so. A new plan in the same file is open.
    pub fn is_marked_closed(&self, plan: &Plan) -> Result<bool> {
        Ok(!self.can().stores_closing
            && self.workspace.text(&self.local(CLOSED))?.is_some_and(|digest| digest == plan.digest_of_terms()))
    }

    /// One of the format's [`Info::problems`], in the main file.
    pub fn problem(&self, slug: &str, line: usize, message: String) -> Diagnostic {
        let known = self.info().problems.iter().find(|problem| problem.0 == slug);
        let (slug, severity, _, hint) = *known.expect("a format reports only the problems that it lists");
        let file = self.project.relative(&self.file);
        Diagnostic { line, hint: hint.into(), ..Diagnostic::new(slug, severity, file, message) }
    }

    /// Asks for these files together.
    pub fn want(&self, names: &[&str]) {
        names.iter().for_each(|name| self.workspace.want(plan_file(&self.path(name))));
    }

    pub fn want_listing(&self, folder: &str) {
        self.workspace.want(listing(&self.path(folder)));
    }

    /// A file beside the main one. An empty one counts as missing.
    pub fn read(&self, name: &str) -> Result<Option<Document>> {
        Ok(self.workspace.document(&self.path(name))?.filter(|document| !document.text().is_empty()))
    }

    pub fn write(&self, name: &str, contents: Vec<u8>) -> Result<()> {
        self.workspace.write(&self.path(name), contents)
    }

    pub fn missing(&self, name: &str) -> Stop {
        let message = format!("cannot read {}: it is missing or empty", self.workspace.shown(&self.path(name)));
        ErrorKind::Unreadable.stop(message, "Restore it, or close the plan and start another.")
    }

    /// The names of the Markdown files directly in one of its folders, sorted.
    pub fn markdown_in(&self, folder: &str) -> Result<Vec<String>> {
        let entries = self.workspace.entries(self.path(folder).trim_end_matches('/'))?.unwrap_or_default();
        let files = entries.into_iter().filter(|entry| entry.kind == EntryKind::File && entry.name.ends_with(".md"));
        Ok(files.map(|entry| entry.name).collect())
    }
}
