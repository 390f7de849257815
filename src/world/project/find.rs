//! Finds the project from a folder in it.

use super::{PLANS, Project};
use crate::base::path;
use crate::world::boundary::{Answer, EntryKind, Query};
use crate::world::error::{ErrorKind, Result};
use crate::world::links::{Bounds, Origin};
use crate::world::workspace::{Workspace, stat};

impl<'w> Project<'w> {
    pub fn find(workspace: &'w Workspace<'w>) -> Result<Self> {
        Self::find_from(workspace, &workspace.request.cwd)
    }

    pub fn find_from(workspace: &'w Workspace<'w>, start: &str) -> Result<Self> {
        let pinned = workspace.env("PWF_PLAN_ROOT").inspect_err(|_| want_signs(workspace, start))?;
        let Some(pinned) = pinned else { return Self::around(workspace, start) };
        if !workspace.is_dir(&workspace.resolve(&pinned))? {
            return Err(ErrorKind::NoPlan
                .stop(format!("PWF_PLAN_ROOT is \"{pinned}\", which is no folder"), "Correct it, or unset it."));
        }
        Self::around(workspace, &workspace.resolve(&pinned))
    }

    /// The nearest `plans/` at or above `start`, up to the repository's root. Where there is none, it would go there.
    pub fn around(workspace: &'w Workspace<'w>, start: &str) -> Result<Self> {
        Self::nearest(workspace, start).inspect_err(|_| want_signs(workspace, start))?.guarded()
    }

    fn nearest(workspace: &'w Workspace<'w>, start: &str) -> Result<Self> {
        // A home folder is above many projects, and is no part of any, even when it is under git.
        let home = workspace.env(home_variable(workspace))?;
        let home = home.map(|home| workspace.resolve(&home));
        let within_reach = |dir: &&str| *dir == start || (Some(*dir) != home.as_deref() && path::parent(dir).is_some());
        let mut folders: Vec<&str> = path::ancestors(start).take_while(within_reach).collect();

        let mut nearest = None;
        for folder in path::ancestors(start) {
            if matches!(*workspace.ask(stat(&path::join(folder, ".git")))?, Answer::Stat { .. }) {
                nearest = Some(folder);
                break;
            }
        }
        let repository = nearest.filter(|top| folders.contains(top));
        folders.retain(|folder| repository.is_none_or(|top| folder.len() >= top.len()));
        let mut root = repository.unwrap_or(start);
        for (position, folder) in folders.iter().enumerate() {
            let is_last_resort = *folder == root && position + 1 == folders.len();
            let has_other_plans = || Ok(repository.is_none() && (workspace.layout.has_other_plans)(workspace, folder)?);
            if is_last_resort
                || (workspace.layout.holds_plans)(workspace, &path::join(folder, PLANS))?
                || has_other_plans()?
            {
                root = folder;
                break;
            }
        }
        let (plans, under_foreign_repository) = (path::join(root, PLANS), nearest != repository);
        Ok(Self {
            workspace,
            root: root.into(),
            plans,
            start: start.into(),
            repository: repository.map(String::from),
            under_foreign_repository,
        })
    }

    /// The project as it most likely is, for asking ahead before it has been found.
    pub fn presumed(workspace: &'w Workspace<'w>, root: &str) -> Self {
        Self {
            workspace,
            root: root.into(),
            plans: path::join(root, PLANS),
            start: root.into(),
            repository: Some(root.into()),
            under_foreign_repository: false,
        }
    }

    fn guarded(self) -> Result<Self> {
        match &*self.workspace.ask(stat(&self.plans))? {
            Answer::Stat { kind: EntryKind::Dir, real: Some(real) } if self.inside(real).is_none() => {
                self.refuse_cloned_link(PLANS)?;
            }
            Answer::Stat { kind: EntryKind::Dir, .. } => {}
            // To a hook it is one more project with no plan.
            Answer::Stat { .. } if self.workspace.request.program != crate::world::boundary::Program::Hook => {
                let message = format!("{} is a file, and plans need a folder there", self.workspace.shown(&self.plans));
                return Err(ErrorKind::Unreadable.stop(message, "Rename the file."));
            }
            _ => {}
        }

        let origin = if self.repository.is_some() { Origin::AskGit } else { Origin::User };
        self.workspace
            .guard(&self.plans, Some(Bounds { root: self.root.clone(), plans: self.plans.clone(), origin }))?;
        Ok(self)
    }
}

pub fn home_variable(workspace: &Workspace) -> &'static str {
    if workspace.request.windows { "USERPROFILE" } else { "HOME" }
}

fn want_signs(workspace: &Workspace, start: &str) {
    workspace.want(Query::Env { name: home_variable(workspace) });
    for folder in path::ancestors(start) {
        workspace.want(stat(&path::join(folder, ".git")));
        workspace.want(stat(&path::join(folder, PLANS)));
    }
}
