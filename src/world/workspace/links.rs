//! Holds a command's reads and writes to the rules of [`crate::world::links`].

use super::{Staged, Workspace, plan_file};
use crate::base::path;
use crate::world::boundary::{Answer, Change, EntryKind};
use crate::world::error::Result;
use crate::world::links::Bounds;

impl Workspace<'_> {
    /// Holds a file that is taken for a plan's to their rules on links, whatever it is called.
    pub fn confine(&self, path: &str) -> Result<()> {
        self.check_link(path, &*self.ask(plan_file(path))?, true)
    }

    pub fn bounds(&self) -> Option<Bounds> {
        self.bounds.borrow().clone()
    }

    pub(super) fn check_link(&self, path: &str, answer: &Answer, is_plan_file: bool) -> Result<()> {
        let (real, is_file) = match answer {
            Answer::File { real: Some(real), .. } => (real, true),
            Answer::Stat { real: Some(real), kind } => (real, *kind != EntryKind::Dir),
            Answer::Dir { real: Some(real), .. } => (real, false),
            _ => return Ok(()),
        };
        let Some(bounds) = self.bounds() else { return Ok(()) };
        // Light plans are looked for in every project, so only reading one is refused.
        let is_read = matches!(answer, Answer::File { .. }) && (is_plan_file || bounds.holds(self, path));
        let is_bound = is_read || path::below(&bounds.plans, path).is_some();
        if is_bound { bounds.check(self, path, real, is_file) } else { Ok(()) }
    }

    /// What is absent was read through no link, but may be made through one.
    pub(super) fn check_new_files(&self) -> Result<()> {
        let Some(bounds) = self.bounds() else { return Ok(()) };
        let check = |staged: &Staged| match staged {
            Staged::File { path, before: None, after: Some(_), .. }
            | Staged::Other(Change::MakeDir { path } | Change::Move { to: path, .. }) => bounds.check_new(self, path),
            _ => Ok(()),
        };
        // Each is tried, so that one round brings all that they lack.
        self.staged.borrow().iter().map(check).fold(Ok(()), Result::and)
    }
}
