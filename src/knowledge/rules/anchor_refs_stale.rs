use std::collections::{BTreeMap, BTreeSet};

use super::prelude::*;
use crate::knowledge::memory::anchors::Anchor;
use crate::knowledge::memory::sources;

pub(super) const RULE: Rule = Rule {
    slugs: &["anchor-refs-stale"],
    doc: "Each file in a decision's Anchor-Refs should exist and still hold an anchor for it. Line numbers are not \
          compared.",
    check,
};

fn check(subject: &Subject, report: &mut Report) -> Result<()> {
    let mut files = BTreeMap::new();
    for entry in subject.entries() {
        for (reference, path) in entry.referenced_files() {
            if !files.contains_key(path) {
                let ids = |anchors: Vec<Anchor>| {
                    let ours = anchors.into_iter().filter(|anchor| anchor.belongs_to(&subject.folder.name));
                    let ids: BTreeSet<_> = ours.map(|anchor| anchor.id).collect();
                    ids
                };
                files.insert(path, sources::anchors_in(subject.project, path)?.map(ids));
            }
            let fault = match &files[path] {
                None => "points to a missing file",
                Some(ids) if ids.contains(entry.id.as_str()) => continue,
                Some(_) => "has no matching DECISION anchor",
            };
            let message = format!("decisions.md {} Anchor-Refs `{reference}` {fault}", entry.id);
            report
                .add(Warning, DECISIONS, message)
                .at(entry.line())
                .hint("Point the reference at where the anchor is now, or put the anchor back.");
        }
    }
    Ok(())
}
