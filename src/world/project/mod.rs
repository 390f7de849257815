//! A project: its `plans/`, the files that plans share, and the iterative plans in it.

mod find;
mod plan;
mod trust;

pub use find::home_variable;
pub use plan::Plan;

use crate::base::markdown::Document;
use crate::base::path;
use crate::base::text::{fill, shell_word, sort_by_text};
use crate::formats::iterative::{PLAN, PlanId, STATE, seeds, shared};
use crate::world::boundary::EntryKind;
use crate::world::error::{ErrorKind, Result, refused};
use crate::world::links;
use crate::world::workspace::{Workspace, stat};

pub const PLANS: &str = "plans";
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
        path::join(&self.shared(shared::LOCAL_DIR), name)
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

    /// A shared file, or its seed if it is missing or empty.
    pub fn shared_document(&self, name: &str) -> Result<Document> {
        let existing = self.workspace.document(&self.shared(name))?.filter(|document| !document.is_blank());
        let seed = || fill(seeds::of(name), &[("date", &self.workspace.now().date())]);
        Ok(existing.unwrap_or_else(|| Document::parse(seed())))
    }

    /// Creates those of the shared files that do not exist.
    pub fn seed_shared_files(&self) -> Result<()> {
        seeds::SHARED_FILES.iter().for_each(|(name, _)| self.workspace.want(stat(&self.shared(name))));
        for (name, seed) in seeds::SHARED_FILES {
            if self.workspace.kind(&self.shared(name))?.is_none() {
                self.workspace.create(&self.shared(name), fill(seed, &[("date", &self.workspace.now().date())]));
            }
        }
        Ok(())
    }

    pub fn plan(&self, name: &str) -> Plan<'w> {
        Plan::at(self.workspace, self.shared(name))
    }

    /// What the pointer file says, valid or not.
    pub fn pointer(&self) -> Result<Option<String>> {
        self.workspace.text(&self.shared(shared::POINTER))
    }

    /// The plan that the pointer names, if that is a whole id with a folder.
    pub fn active(&self) -> Result<Option<Plan<'w>>> {
        let Some(name) = self.pointer()?.filter(|name| PlanId::is_valid(name)) else { return Ok(None) };
        let plan = self.plan(&name);
        plan.want(&[STATE, PLAN]);
        Ok(self.workspace.is_dir(&plan.dir)?.then_some(plan))
    }

    pub fn require_active(&self, hint: &str) -> Result<Plan<'w>> {
        self.active()?.ok_or_else(|| ErrorKind::NoPlan.stop("No active plan", hint))
    }

    /// The ids of the plan folders, oldest first.
    pub fn plan_ids(&self) -> Result<Vec<PlanId>> {
        let entries = self.workspace.entries(&self.plans)?.unwrap_or_default();
        let folders = entries.iter().filter(|entry| entry.kind == EntryKind::Dir);
        let mut ids: Vec<PlanId> = folders.filter_map(|entry| PlanId::parse(&entry.name)).collect();
        sort_by_text(&mut ids, PlanId::sort_key);
        Ok(ids)
    }

    /// The plan with this id, or the only one whose id ends this way.
    pub fn plan_named(&self, name: &str) -> Result<Plan<'w>> {
        let ids = self.plan_ids()?;
        let matching: Vec<&PlanId> = ids.iter().filter(|id| name.len() >= 8 && id.as_str().ends_with(name)).collect();
        let hint = format!("Take an id from `{}`.", self.command("list"));
        match matching[..] {
            [id] => Ok(self.plan(id.as_str())),
            [] => Err(ErrorKind::NoPlan.stop(format!("no plan is called \"{name}\""), hint)),
            _ => Err(refused(format!("several plans end in \"{name}\""), hint)),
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
