//! The plan that is caught up on: which sessions are its project's, and what counts as writing it.

use super::Event;
use crate::error::{Result, tolerate};
use crate::format::iterative::shared::LOCAL_DIR;
use crate::format::phases::HOME;
use crate::path;
use crate::project::{PLANS, Plan, Project, home_variable};
use crate::shell_call::ShellCall;

/// The commands that write to a plan.
const WRITERS: [&str; 12] = [
    "new",
    "import",
    "promote",
    "step",
    "finding",
    "decide",
    "approve",
    "attest",
    "go",
    "verify",
    "checkpoint",
    "revise",
];

pub struct Subject<'a> {
    pub project: &'a Project<'a>,
    pub plan: &'a Plan<'a>,
    /// The names of the plan's files.
    pub files: Vec<&'a str>,
}

impl Subject<'_> {
    /// From the working folder up to the project's root.
    pub(super) fn roots(&self) -> impl Iterator<Item = &str> {
        path::ancestors(&self.project.start).take_while(|folder| folder.len() >= self.project.root.len())
    }

    /// Whether a session that was started in `folder` is this project's, and not that of a project within it.
    pub(super) fn holds(&self, folder: &str) -> Result<bool> {
        let (workspace, root) = (self.project.workspace, &self.project.root);
        let is_root = |folder: &str| {
            self.roots().any(|root| root == folder || workspace.request.windows && root.eq_ignore_ascii_case(folder))
        };
        if !path::ancestors(folder).any(is_root) {
            return Ok(false);
        }
        let is_home = workspace.env(home_variable(workspace))?.is_some_and(|home| workspace.resolve(&home) == *root);
        for folder in path::ancestors(folder).take_while(|folder| !is_root(folder)) {
            // A home folder is above many projects, and is no part of any.
            if is_home || tolerate(self.may_be_project(folder))?.unwrap_or(true) {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn may_be_project(&self, folder: &str) -> Result<bool> {
        let workspace = self.project.workspace;
        let signs = [".git", &path::join(PLANS, LOCAL_DIR)].map(|sign| workspace.kind(&path::join(folder, sign)));
        let is_there = workspace.is_dir(folder);
        // One that is gone may have been a worktree.
        let is_other = crate::light::find::is_home(workspace, folder)? || !is_there?;
        signs.into_iter().try_fold(is_other, |found, sign| Ok(found | sign?.is_some()))
    }

    /// What to call the event, if it sets out to write the plan.
    pub(super) fn written_by(&self, event: &Event) -> Option<String> {
        match event {
            Event::Patched(file) | Event::Call { detail: file, writes: true, .. } => {
                let file = file.replace('\\', "/");
                self.has_file(&file).then(|| path::name(&file).into())
            }
            Event::Call { detail, .. } => {
                let writes = |call: &ShellCall| {
                    WRITERS.contains(&call.verb.as_str())
                        && !call.has("--show")
                        && call.plan().is_none_or(|name| self.is_called(name))
                };
                Some(format!("plankeep {}", ShellCall::all_in(detail).into_iter().rfind(writes)?.verb))
            }
            _ => None,
        }
    }

    /// Only the last folder is compared, since a link may lead to it.
    fn has_file(&self, file: &str) -> bool {
        let has_own_folder = path::parent(&self.plan.dir).is_some_and(|home| [HOME, PLANS].contains(&path::name(home)));
        let is_beside = match path::name(path::parent(file).unwrap_or_default()) {
            "" | "." | ".." => !has_own_folder,
            folder => folder.eq_ignore_ascii_case(path::name(&self.plan.dir)),
        };
        is_beside && self.files.contains(&path::name(file))
    }

    /// `--plan` takes an id, the end of one, or a path.
    fn is_called(&self, name: &str) -> bool {
        self.plan.name.ends_with(path::name(name.trim_end_matches('/'))) || self.has_file(name)
    }
}
