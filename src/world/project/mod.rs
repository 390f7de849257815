//! A project: its root, its repository, and the folder that the lock guards.

mod find;
mod trust;

pub use find::home_variable;

use crate::base::path;
use crate::base::text::shell_word;
use crate::world::error::Result;
use crate::world::links;
use crate::world::workspace::Workspace;

pub const PLANS: &str = "plans";
/// In `plans/`: what belongs to this machine.
pub const LOCAL_DIR: &str = ".local";

/// Where plans lie, as far as finding a project and following links have to know. The formats supply it.
pub struct Layout {
    /// Whether a plan keeps the file at this path from the root.
    pub keeps: fn(&str) -> bool,
    /// Whether the entry of `plans/` with this name is ours, and not the project's own.
    pub keeps_in_plans: fn(&str) -> bool,
    /// Whether the folder at this path from the root is one that plans are made in.
    pub is_home: fn(&str) -> bool,
    /// Whether a folder called `plans` is ours, and not the user's own source.
    pub holds_plans: fn(&Workspace, &str) -> Result<bool>,
    /// Whether a folder has plans outside `plans/`, which make it a project even without git.
    pub has_other_plans: fn(&Workspace, &str) -> Result<bool>,
}
#[derive(Clone)]
pub struct Project<'w> {
    pub workspace: &'w Workspace<'w>,
    pub root: String,
    pub plans: String,
    /// The folder that it was looked for from.
    pub start: String,
    /// The top of the git work tree, if there is one.
    pub repository: Option<String>,
    /// Whether git would find a repository above it that is not the project's, as in a home folder.
    pub under_foreign_repository: bool,
}

impl<'w> Project<'w> {
    /// The path of something directly in `plans/`.
    pub fn shared(&self, name: &str) -> String {
        path::join(&self.plans, name)
    }

    /// The path of something that belongs to this machine, and is never committed.
    pub fn local(&self, name: &str) -> String {
        path::join(&self.shared(LOCAL_DIR), name)
    }

    /// Keeps `plans/.local/` out of git, whatever the project's own rules say.
    pub fn hide_local_files(&self) -> Result<()> {
        let rules = self.local(".gitignore");
        if self.workspace.kind(&rules)?.is_none() {
            self.workspace.overwrite(&rules, "*\n".to_string())
        } else {
            Ok(())
        }
    }

    /// A `plankeep` command line that can be pasted.
    pub fn command(&self, rest: &str) -> String {
        command(self.workspace, rest)
    }

    /// The absolute form of a path that a plan names. Plan text cannot lead outside the project.
    pub fn inside(&self, path: &str) -> Option<String> {
        let top = self.repository.as_ref().unwrap_or(&self.root);
        Some(path::resolve(&self.root, &path.replace('\\', "/"))).filter(|path| links::is_within(top, path))
    }

    /// A path as it is written in plans and reports.
    pub fn relative(&self, path: &str) -> String {
        path::relative(&self.root, path)
    }
}

pub fn command(workspace: &Workspace, rest: &str) -> String {
    let words: Vec<String> = workspace.request.invocation.iter().map(|word| shell_word(word)).collect();
    let program = if words.is_empty() { "plankeep".into() } else { words.join(" ") };
    format!("{program} {rest}")
}
