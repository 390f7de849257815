//! Where one plan lies, and the files of an iterative one.

use crate::base::markdown::{Document, Edit};
use crate::base::path;
use crate::base::text::fill;
use crate::formats::iterative::state::StateFile;
use crate::formats::iterative::{PLAN, STATE, seeds};
use crate::model::Format;
use crate::world::boundary::EntryKind;
use crate::world::error::{ErrorKind, Result, Stop, refused};
use crate::world::workspace::{Workspace, listing, plan_file};

/// A plan's folder. One given by path need not be named by an id.
#[derive(Clone)]
pub struct Plan<'w> {
    pub workspace: &'w Workspace<'w>,
    pub name: String,
    pub dir: String,
    pub format: Format,
    /// The file that lists its steps.
    pub file: String,
}

impl<'w> Plan<'w> {
    pub fn at(workspace: &'w Workspace<'w>, dir: String) -> Self {
        Self { workspace, name: path::name(&dir).into(), format: Format::Iterative, file: path::join(&dir, PLAN), dir }
    }

    pub fn path(&self, file: &str) -> String {
        path::join(&self.dir, file)
    }

    /// The name of its folder in `plans/.local/`.
    pub fn key(&self) -> String {
        if self.format == Format::Iterative { self.name.clone() } else { crate::formats::light::key_of(&self.name) }
    }

    /// Refuses what only the iterative format has.
    pub fn require_iterative(&self) -> Result<()> {
        if self.format == Format::Iterative {
            return Ok(());
        }
        let message = format!("that is for iterative plans, and {} has the {} format", self.name, self.format.name());
        Err(refused(message, "See `next`; `promote` or `import` makes an iterative plan of it."))
    }

    /// Asks for these files together.
    pub fn want(&self, files: &[&str]) {
        files.iter().for_each(|file| self.workspace.want(plan_file(&self.path(file))));
    }

    pub fn want_listing(&self, folder: &str) {
        self.workspace.want(listing(&self.path(folder)));
    }

    /// A file of the plan. An empty one counts as missing.
    pub fn read(&self, file: &str) -> Result<Option<Document>> {
        self.require_iterative()?;
        Ok(self.workspace.document(&self.path(file))?.filter(|document| !document.text().is_empty()))
    }

    pub fn write(&self, file: &str, contents: Vec<u8>) -> Result<()> {
        self.require_iterative()?;
        self.workspace.write(&self.path(file), contents)
    }

    /// Changes a file of the plan, starting from its seed if it is missing.
    pub fn edit(&self, file: &str, change: impl FnOnce(&Document, &mut Edit)) -> Result<()> {
        let document = self.read_or_seed(file)?;
        let mut edit = document.edit();
        change(&document, &mut edit);
        self.write(file, edit.apply())
    }

    pub fn read_or_seed(&self, file: &str) -> Result<Document> {
        let values = [("id", self.name.as_str()), ("version", crate::VERSION), ("note", "")];
        match self.read(file)? {
            Some(document) => Ok(document),
            // Nothing can stand in for these two.
            None if file == STATE || file == PLAN => Err(self.missing(file)),
            None => Ok(Document::parse(fill(seeds::of(file), &values))),
        }
    }

    pub fn state_file(&self) -> Result<Option<StateFile>> {
        Ok(self.read(STATE)?.map(StateFile::new))
    }

    pub fn missing(&self, file: &str) -> Stop {
        let message = format!("cannot read {}: it is missing or empty", self.workspace.shown(&self.path(file)));
        ErrorKind::Unreadable.stop(message, "Restore it, or close the plan and start another.")
    }

    /// The names of the Markdown files directly in one of its folders, sorted.
    pub fn markdown_in(&self, folder: &str) -> Result<Vec<String>> {
        let entries = self.workspace.entries(&self.path(folder))?.unwrap_or_default();
        let files = entries.into_iter().filter(|entry| entry.kind == EntryKind::File && entry.name.ends_with(".md"));
        Ok(files.map(|entry| entry.name).collect())
    }
}
