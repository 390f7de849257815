//! The iterative format: a folder of files for each plan, and a few that all plans share. See `docs/files.md`.

mod approval;
pub mod changelog;
pub mod compress;

mod create;
pub mod decisions;
mod entries;
pub mod findings;
mod format;
mod glance;
mod history;
mod leftovers;
mod list;
mod log;
mod page;
pub mod plan;
pub mod progress;
mod read;
mod results;
mod revise;
pub mod seeds;
pub mod state;
pub mod steps;
mod story;
mod summary;
#[cfg(test)]
mod tests;
pub mod verification;

pub use format::Iterative;
pub use glance::Glance;
pub use history::is_pivot_phase;
use state::StateFile;

use super::Location;
pub use super::shared::{DecisionId, PlanId, compression, is_placeholder_line, is_placeholder_text};
use crate::base::markdown::{Document, Section, Splice};
use crate::base::path;
use crate::base::text::fill;
use crate::world::error::Result;
use crate::world::project::Project;

pub const STATE: &str = "state.md";
pub const PLAN: &str = "plan.md";
pub const DECISIONS: &str = "decisions.md";
pub const FINDINGS: &str = "findings.md";
pub const PROGRESS: &str = "progress.md";
pub const VERIFICATION: &str = "verification.md";
pub const CHANGELOG: &str = "changelog.md";
pub const ATTEMPTS_LOG: &str = "attempts.md";
pub const SUMMARY: &str = "summary.md";
pub const LESSONS_SNAPSHOT: &str = "lessons_snapshot.md";
pub const FINDINGS_DIR: &str = "findings";
pub const CHECKPOINTS_DIR: &str = "checkpoints";

pub fn is_placeholder(section: &Section) -> bool {
    section.lines().any(|line| is_placeholder_line(&line))
}

/// The plan in this folder, which need not be named by an id.
pub fn in_folder<'w>(project: &Project<'w>, dir: &str) -> Location<'w> {
    Location::new(project, &Iterative, &path::join(dir, PLAN))
}

/// The files of a plan in this format.
impl Location<'_> {
    /// Changes a file, starting from its seed if it is missing.
    pub fn edit(&self, name: &str, change: impl FnOnce(&Document, &mut Splice)) -> Result<()> {
        let document = self.read_or_seed(name)?;
        let mut edit = document.edit();
        change(&document, &mut edit);
        self.write(name, edit.apply())
    }

    pub fn read_or_seed(&self, name: &str) -> Result<Document> {
        let values = [("id", self.name.as_str()), ("version", crate::VERSION), ("note", "")];
        match self.read(name)? {
            Some(document) => Ok(document),
            // Nothing can stand in for these two.
            None if name == STATE || name == PLAN => Err(self.missing(name)),
            None => Ok(Document::parse(fill(seeds::of(name), &values))),
        }
    }

    pub fn state_file(&self) -> Result<Option<StateFile>> {
        Ok(self.read(STATE)?.map(StateFile::new))
    }

    fn edit_state(&self, change: impl FnOnce(&StateFile, &mut Splice)) -> Result<()> {
        let file = StateFile::new(self.read_or_seed(STATE)?);
        let mut edit = file.document.edit();
        change(&file, &mut edit);
        self.write(STATE, edit.apply())
    }

    fn iteration(&self) -> Result<u32> {
        Ok(StateFile::new(self.read_or_seed(STATE)?).counts().iteration())
    }
}
