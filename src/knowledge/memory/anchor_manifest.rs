//! ANCHORS.md: the committed list that lets an anchor resolve where its plan's folder is absent.

use std::collections::BTreeSet;

use super::decisions::DecisionEntry;
use super::{DECISIONS, decisions, sources};
use crate::base::markdown::{Document, Line, inert};
use crate::base::text::{clip, one_line};
use crate::formats::shared::{DecisionId, PlanId, PlansFolder};
use crate::formats::{Location, shared};
use crate::world::error::Result;
use crate::world::project::Project;

pub struct Listed<'a> {
    pub plan: &'a str,
    pub id: DecisionId<'a>,
}

pub fn listed(manifest: &Document) -> impl Iterator<Item = Listed<'_>> {
    manifest.lines().filter(|line| !line.fenced).filter_map(|line: Line| {
        let (plan, rest) = line.text.trim_start_matches([' ', '-', '*', '|', '`']).split_once('/')?;
        let (id, _) = DecisionId::split(rest).filter(|_| PlanId::is_valid(plan))?;
        Some(Listed { plan, id })
    })
}

/// Adds a line for each of the plan's anchored decisions that has none.
pub fn record(project: &Project, plan: &Location) -> Result<()> {
    let Some(log) = plan.read(DECISIONS)? else { return Ok(()) };
    let manifest = project.shared_document(shared::ANCHORS)?;
    let mut entries = unlisted(&manifest, plan, &log);
    // The code is searched only when the log alone cannot tell.
    if entries.iter().any(|entry| entry.anchor_refs().is_none()) {
        let files = sources::anchored_files(project)?;
        let ours = files.iter().flat_map(|file| &file.anchors).filter(|anchor| anchor.prefix == plan.name);
        let anchored: BTreeSet<_> = ours.map(|anchor| anchor.id.as_str()).collect();
        entries.retain(|entry| entry.anchor_refs().is_some() || anchored.contains(entry.id.as_str()));
    }
    append(project, &manifest, plan, &entries)
}

pub fn unlisted<'a>(manifest: &Document, plan: &Location, log: &'a Document) -> Vec<DecisionEntry<'a>> {
    let ours = listed(manifest).filter(|listed| listed.plan == plan.name);
    let mut seen: BTreeSet<&str> = ours.map(|listed| listed.id.as_str()).collect();
    decisions::entries(log).into_iter().filter(|entry| seen.insert(entry.id.as_str())).collect()
}

pub fn append(project: &Project, manifest: &Document, plan: &Location, entries: &[DecisionEntry]) -> Result<()> {
    let mut edit = manifest.edit();
    for entry in entries {
        let reason = entry.field("Decision").unwrap_or_else(|| entry.section.heading.title.into());
        let reason = inert(&clip(&one_line(&reason), 300));
        edit.append_lines(format!("{}/{} | {} | {reason}", plan.name, entry.id, project.workspace.now().date()));
    }
    project.workspace.write(&project.shared(shared::ANCHORS), edit.apply())
}
