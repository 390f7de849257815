//! Closing a plan: one change to every file, with what it learned kept for later plans.

use super::worktree;
use crate::formats::shared::{self, PlanId, PlansFolder};
use crate::formats::{Depth, Location, Role};
use crate::knowledge::memory::consolidated::Placement;
use crate::knowledge::memory::{self, anchor_manifest};
use crate::model::Edit;
use crate::world::error::Result;
use crate::world::project::Project;
use crate::world::workspace::{plan_file, source_file, stat};

pub fn prefetch_for_close(location: &Location) {
    let (project, workspace) = (&location.project, location.workspace);
    location.format.prefetch(location, Depth::Close);
    memory::want_consolidation(project, location);
    [shared::LESSONS, shared::ANCHORS].iter().for_each(|name| workspace.want(plan_file(&project.shared(name))));
    shared::SEEDS.iter().for_each(|(name, _)| workspace.want(stat(&project.shared(name))));
    workspace.want(source_file(&project.shared(shared::POINTER)));
}

/// `reason` goes into the plan's files. Gives its main file, if that has moved.
pub fn close(location: &Location, reason: &str) -> Result<Option<String>> {
    let project = &location.project;
    prefetch_for_close(location);
    location.workspace.ready()?;
    location.workspace.name_failure("the plan is still open");
    let quoting = location.files(Role::Quoting)?;
    let mut unnumbered = None;
    if location.can().numbers_decisions {
        anchor_manifest::record(project, location)?;
        PlanId::parse(&location.name)
            .map_or(Ok(()), |id| memory::consolidate(project, location, &id, id.as_str(), Placement::Newest))?;
    } else {
        unnumbered = Some((location.format.read(location)?.goal, location.format.notes(location)?));
    }
    let archived = location.apply(Edit::Close { reason })?.and_then(|applied| applied.file);
    if let Some((goal, notes)) = unnumbered {
        memory::keep_notes(
            project,
            goal.as_deref().unwrap_or("?"),
            archived.as_ref().unwrap_or(&location.file),
            &notes,
        )?;
    }
    match &archived {
        Some(file) => worktree::copy_archived_to_main(location, file)?,
        None if location.has_folder => worktree::copy_to_main(project, &location.dir, &quoting)?,
        None => worktree::copy_notes_to_main(project)?,
    }
    Ok(archived)
}

/// Each consolidated file that has outgrown what an agent reads: its name, its lines, and whether it has a summary.
pub fn oversized_notes(project: &Project, most_lines: usize) -> Result<Vec<(&'static str, usize, bool)>> {
    let mut found = Vec::new();
    for name in [shared::FINDINGS, shared::DECISIONS] {
        let document = project.shared_document(name)?;
        let has_summary = shared::compression::markers(&document).iter().any(|marker| marker.opens);
        found.extend((document.split_count() > most_lines).then_some((name, document.split_count(), has_summary)));
    }
    Ok(found)
}
