//! The files directly in `plans/`, which hold what plans of every format have learned. See `docs/files.md`.

pub mod compression;
pub mod gitignore;
mod ids;
pub mod lists;

pub use ids::{DecisionId, PlanId};

use super::Location;
use crate::base::markdown::{Document, Line};
use crate::base::text::{Loose, fill};
use crate::world::boundary::EntryKind;
use crate::world::error::{ErrorKind, Result, refused};
pub use crate::world::project::LOCAL_DIR;
use crate::world::project::Project;
use crate::world::workspace::stat;

pub const POINTER: &str = ".current_plan";
pub const FINDINGS: &str = "FINDINGS.md";
pub const DECISIONS: &str = "DECISIONS.md";
pub const LESSONS: &str = "LESSONS.md";
pub const SYSTEM: &str = "SYSTEM.md";
pub const INDEX: &str = "INDEX.md";
pub const ANCHORS: &str = "ANCHORS.md";
pub const RETIRED_DIR: &str = ".retired";
pub const LESSONS_CAP: usize = 200;
pub const SYSTEM_CAP: usize = 300;

pub const SEEDS: [(&str, &str); 6] = [
    (FINDINGS, include_str!("seeds/all-findings.md")),
    (DECISIONS, include_str!("seeds/all-decisions.md")),
    (LESSONS, include_str!("seeds/lessons.md")),
    (SYSTEM, include_str!("seeds/system.md")),
    (INDEX, include_str!("seeds/index.md")),
    (ANCHORS, include_str!("seeds/anchors.md")),
];

/// What a shared file holds when it is first written.
pub fn seed(name: &str) -> &'static str {
    SEEDS.iter().find(|(file, _)| *file == name).map_or("", |(_, seed)| seed)
}

/// What lies in a project's `plans/`: the shared files, and the plans that are named by an id.
pub trait PlansFolder<'w> {
    /// A shared file, or its seed if it is missing or empty.
    fn shared_document(&self, name: &str) -> Result<Document>;
    /// Creates those of the shared files that do not exist.
    fn seed_shared_files(&self) -> Result<()>;
    fn plan(&self, name: &str) -> Location<'w>;
    /// What the pointer file says, valid or not.
    fn pointer(&self) -> Result<Option<String>>;
    /// The plan that the pointer names, if that is a whole id with a folder.
    fn active(&self) -> Result<Option<Location<'w>>>;
    fn require_active(&self, hint: &str) -> Result<Location<'w>>;
    /// The ids of the plan folders, oldest first.
    fn plan_ids(&self) -> Result<Vec<PlanId>>;
    /// The plan with this id, or the only one whose id ends this way.
    fn plan_named(&self, name: &str) -> Result<Location<'w>>;
}

impl<'w> PlansFolder<'w> for Project<'w> {
    fn shared_document(&self, name: &str) -> Result<Document> {
        let existing = self.workspace.document(&self.shared(name))?.filter(|document| !document.is_blank());
        let seeded = || fill(seed(name), &[("date", &self.workspace.now().date())]);
        Ok(existing.unwrap_or_else(|| Document::parse(seeded())))
    }

    fn seed_shared_files(&self) -> Result<()> {
        SEEDS.iter().for_each(|(name, _)| self.workspace.want(stat(&self.shared(name))));
        for (name, seed) in SEEDS {
            if self.workspace.kind(&self.shared(name))?.is_none() {
                self.workspace.create(&self.shared(name), fill(seed, &[("date", &self.workspace.now().date())]));
            }
        }
        Ok(())
    }

    fn plan(&self, name: &str) -> Location<'w> {
        super::iterative::in_folder(self, &self.shared(name))
    }

    fn pointer(&self) -> Result<Option<String>> {
        self.workspace.text(&self.shared(POINTER))
    }

    fn active(&self) -> Result<Option<Location<'w>>> {
        let Some(name) = self.pointer()?.filter(|name| PlanId::is_valid(name)) else { return Ok(None) };
        let plan = self.plan(&name);
        plan.format.prefetch(&plan, super::Depth::Steps);
        // A plan that this command has just made has files, but no folder yet.
        let exists = self.workspace.is_dir(&plan.dir)? || self.workspace.kind(&plan.file)?.is_some();
        Ok(exists.then_some(plan))
    }

    fn require_active(&self, hint: &str) -> Result<Location<'w>> {
        self.active()?.ok_or_else(|| ErrorKind::NoPlan.stop("No active plan", hint))
    }

    fn plan_ids(&self) -> Result<Vec<PlanId>> {
        let entries = self.workspace.entries(&self.plans)?.unwrap_or_default();
        let folders = entries.iter().filter(|entry| entry.kind == EntryKind::Dir);
        let mut ids: Vec<PlanId> = folders.filter_map(|entry| PlanId::parse(&entry.name)).collect();
        ids.sort_by_cached_key(PlanId::sort_key);
        Ok(ids)
    }

    fn plan_named(&self, name: &str) -> Result<Location<'w>> {
        let ids = self.plan_ids()?;
        let matching: Vec<&PlanId> = ids.iter().filter(|id| name.len() >= 8 && id.as_str().ends_with(name)).collect();
        let hint = format!("Take an id from `{}`.", self.command("list"));
        match matching[..] {
            [id] => Ok(self.plan(id.as_str())),
            [] => Err(ErrorKind::NoPlan.stop(format!("no plan is called \"{name}\""), hint)),
            _ => Err(refused(format!("several plans end in \"{name}\""), hint)),
        }
    }
}

/// Whether the line is a seed's hint, still waiting for content.
pub fn is_placeholder_line(line: &Line) -> bool {
    !line.fenced && is_placeholder_text(line.text)
}

pub fn is_placeholder_text(text: &str) -> bool {
    let openings = ["To be defined", "To be determined", "To be populated", "Pending", "Nothing yet"];
    text.trim_start().strip_prefix('*').is_some_and(|rest| openings.iter().any(|opening| rest.begins(opening)))
}
