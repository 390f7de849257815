//! The plan that is caught up on: which sessions are its project's, and what counts as writing it.

use super::Event;
use crate::app::hooks::binding;
use crate::app::shell_call::ShellCall;
use crate::base::path;
use crate::formats::shared::{LOCAL_DIR, PlansFolder};
use crate::formats::{Location, locate};
use crate::world::error::{Result, tolerate};
use crate::world::project::{PLANS, Project, home_variable};

pub struct Subject<'a> {
    pub project: &'a Project<'a>,
    pub plan: &'a Location<'a>,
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
        let is_inside = |folder: &str| path::ancestors(folder).any(is_root);
        let folder = &if is_inside(folder) { folder.into() } else { workspace.real(folder)? };
        if !is_inside(folder) {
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
        let is_other = (workspace.layout.has_other_plans)(workspace, folder)? || !is_there?;
        signs.into_iter().try_fold(is_other, |found, sign| Ok(found | sign?.is_some()))
    }

    /// Whether a command ran in the project, in a line that began in `folder`.
    pub(super) fn holds_call(&self, folder: &str, call: &ShellCall) -> Result<bool> {
        let workspace = self.project.workspace;
        let moved = match call.folder.strip_prefix('~') {
            Some(rest) => workspace.env(home_variable(workspace))?.unwrap_or_default() + rest,
            None => call.folder.to_string(),
        };
        self.holds(&workspace.resolve_from(folder, &moved))
    }

    /// The name of the plan's file that the event sets out to write.
    pub(super) fn file_written_by(&self, event: &Event) -> Option<String> {
        let (Event::Patched(file) | Event::Call { detail: file, writes: true, .. }) = event else { return None };
        let file = file.replace('\\', "/");
        self.has_file(&file).then(|| path::name(&file).into())
    }

    /// Closed plans count too.
    pub(super) fn is_only_plan(&self) -> Result<bool> {
        Ok(self.project.plan_ids()?.len()
            + locate::without_ids(self.project, true)?.iter().filter(|plan| plan.can().changes_project).count()
            <= 1)
    }

    /// Where the output does not say what was created, the goal has to tell.
    pub(super) fn is_made_by(&self, call: &ShellCall, output: &str) -> Result<bool> {
        if let Some(rest) = output.lines().find_map(|line| line.strip_prefix("Created ")) {
            let made = rest.split_once(". Edit ").or(rest.split_once("/ in ")).map_or(rest, |(made, _)| made);
            return Ok(path::name(made) == path::name(&self.plan.dir) || self.has_file(made));
        }
        let goal = tolerate(self.plan.format.read(self.plan))?.ok().and_then(|plan| plan.goal);
        Ok(goal.is_some_and(|goal| call.has(goal.trim())))
    }

    /// Whether the conversation whose id ends this name works on another plan: its binding says, or else the pointer.
    pub(super) fn is_elsewhere(&self, session: &str) -> Result<bool> {
        let entries = tolerate(self.project.workspace.entries(&binding::folder(&self.project.root)))?;
        let mut ids: Vec<String> = entries.ok().flatten().into_iter().flatten().map(|entry| entry.name).collect();
        ids.retain(|id| session.strip_suffix(id.as_str()).is_some_and(|rest| rest.is_empty() || rest.ends_with('-')));
        match binding::plan_of(self.project, &ids)? {
            Some(plan) => Ok(plan.file != self.plan.file),
            None => Ok(!locate::is_active(self.plan)?),
        }
    }

    /// Only the last folder is compared, since a link may lead to it.
    fn has_file(&self, file: &str) -> bool {
        let has_own_folder =
            path::parent(&self.plan.dir).is_some_and(|home| self.plan.info().signs.contains(&path::name(home)));
        let is_beside = match path::name(path::parent(file).unwrap_or_default()) {
            "" | "." | ".." => !has_own_folder,
            folder => folder.eq_ignore_ascii_case(path::name(&self.plan.dir)),
        };
        is_beside && self.files.contains(&path::name(file))
    }

    /// `--plan` takes an id, the end of one, a light plan's name, or a path.
    pub(super) fn is_called(&self, name: &str) -> bool {
        locate::may_be_called(self.plan, name) || self.has_file(name)
    }
}
