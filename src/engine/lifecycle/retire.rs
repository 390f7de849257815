//! Retiring a plan: its anchors are marked stale, and its folder is put away.

use crate::base::path;
use crate::formats::shared;
use crate::formats::shared::{PlanId, PlansFolder};
use crate::knowledge::memory;
use crate::knowledge::memory::consolidated::Placement;
use crate::knowledge::memory::sources;
use crate::world::error::{Result, refused, usage};
use crate::world::project::Project;
use crate::world::workspace::{listing, source_file};

#[derive(serde::Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Retired {
    pub id: String,
    /// How many were marked stale, and in how many files.
    pub anchors: usize,
    pub files: usize,
    /// Where its folder has gone, if it had one.
    pub kept_at: Option<String>,
}

pub fn retire(project: &Project, name: &str) -> Result<Retired> {
    let workspace = project.workspace;
    let id = PlanId::parse(name).ok_or_else(|| {
        usage(
            format!("\"{name}\" is not a valid plan-id"),
            format!("Ids look like {}; `list` shows them.", PlanId::FORM),
        )
    })?;
    let plan = project.plan(name);
    if project.active()?.is_some_and(|active| active.name == name) {
        return Err(refused(format!("{id} is the ACTIVE plan"), "Close it first."));
    }
    sources::start(project);
    let has_folder = workspace.is_dir(&plan.dir)?;
    if has_folder {
        memory::want_consolidation(project, &plan);
        workspace.want(listing(&project.shared(shared::RETIRED_DIR)));
    }
    workspace.name_failure("nothing was retired");

    let mut files = sources::anchored_files(project)?;
    files.retain(|file| file.anchors.iter().any(|anchor| anchor.prefix == name && !anchor.stale));
    files.iter().for_each(|file| workspace.want(source_file(&path::join(&project.root, &file.path))));
    workspace.ready()?;
    let mut marked = 0;
    for file in &files {
        marked += sources::mark_stale(project, &file.path, name)?;
    }

    let mut kept_at = None;
    if has_folder {
        let taken = workspace.entries(&project.shared(shared::RETIRED_DIR))?.unwrap_or_default();
        let free = std::iter::once(name.to_string())
            .chain((2..).map(|copy| format!("{name}-{copy}")))
            .find(|candidate| taken.iter().all(|entry| entry.name != *candidate));
        let home = path::join(shared::RETIRED_DIR, &free.unwrap_or_default());
        memory::consolidate(project, &plan, &id, &home, Placement::ByDate)?;
        workspace.move_dir(&plan.dir, &project.shared(&home));
        kept_at = Some(format!("plans/{home}"));
    }
    Ok(Retired { id: name.into(), anchors: marked, files: files.len(), kept_at })
}
