//! Keeps a decision's Anchor-Refs, and its line in ANCHORS.md, in step with the anchors in the code.

use std::collections::{BTreeMap, BTreeSet};

use super::decisions::ANCHOR_REFS;
use super::sources::AnchoredFile;
use super::{DECISIONS, anchor_manifest, decisions};
use crate::base::markdown::inline_code;
use crate::formats::shared::PlansFolder;
use crate::formats::{Location, shared};
use crate::world::error::Result;
use crate::world::project::Project;

/// `files` are those that were searched, with what they hold. A reference to any other file stays.
/// Returns the places of this plan's anchors that name no decision.
pub fn update(project: &Project, plan: &Location, files: &[AnchoredFile]) -> Result<Vec<String>> {
    let found = files.iter().flat_map(|file| file.anchors.iter().map(move |anchor| (&file.path, anchor)));
    let ours: Vec<_> = found.filter(|(_, anchor)| anchor.prefix == plan.name).collect();
    let log = plan.read_or_seed(DECISIONS)?;
    let entries = decisions::entries(&log);

    let mut places: BTreeMap<&str, Vec<String>> = BTreeMap::new();
    for (path, anchor) in &ours {
        places.entry(&anchor.id).or_default().push(format!("{path}:{}", anchor.line));
    }
    let (mut searched, mut logged) = (BTreeSet::new(), BTreeSet::new());
    searched.extend(files.iter().map(|file| file.path.as_str()));

    let mut edit = log.edit();
    for entry in &entries {
        logged.insert(entry.id.as_str());
        // A reference whose anchor is gone is left for the validator to point out.
        let Some(fresh) = places.get(entry.id.as_str()) else { continue };
        let old = entry.referenced_files();
        let kept = old.iter().filter(|(_, path)| !searched.contains(path));
        let refs: Vec<&str> = kept.map(|(reference, _)| *reference).chain(fresh.iter().map(String::as_str)).collect();
        if refs.iter().eq(old.iter().map(|(reference, _)| reference)) {
            continue;
        }
        let value = refs.into_iter().map(inline_code).collect::<Vec<_>>().join(", ");
        match entry.field_line(ANCHOR_REFS) {
            Some((line, text)) => {
                // A remark after the last reference is the writer's own.
                let listed = text.rfind('`').map_or(text, |last| &text[..=last]);
                edit.replace(line.range_of(listed), if text.is_empty() { format!(" {value}") } else { value })
            }
            None => edit.insert_lines(entry.section.content_end(), format!("**{ANCHOR_REFS}**: {value}")),
        };
    }
    plan.write(DECISIONS, edit.apply())?;

    let manifest = project.shared_document(shared::ANCHORS)?;
    let mut unlisted = anchor_manifest::unlisted(&manifest, plan, &log);
    unlisted.retain(|entry| places.contains_key(entry.id.as_str()));
    if !unlisted.is_empty() {
        anchor_manifest::append(project, &manifest, plan, &unlisted)?;
    }
    let orphans = ours.iter().filter(|(_, anchor)| !logged.contains(anchor.id.as_str()));
    Ok(orphans.map(|(path, anchor)| format!("{path}:{} ({})", anchor.line, anchor.id)).collect())
}
