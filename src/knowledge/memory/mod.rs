//! What outlives a plan: the consolidated files, the index, and the anchors that tie code to decisions.

pub mod anchor_manifest;
pub mod anchor_refs;
pub mod anchors;
pub mod comment_style;
pub mod compress_changelog;
pub mod compress_decisions;
pub mod consolidated;
pub mod digest;
pub mod index;
pub mod lessons;
pub mod notes;
#[cfg(test)]
mod properties;
pub mod sources;

use consolidated::{Consolidated, Placement};
use serde::Serialize;

use crate::base::markdown::Document;
use crate::formats::iterative::{DECISIONS, FINDINGS, PLAN};
use crate::formats::shared::{PlanId, PlansFolder};
use crate::formats::{Plan, shared};
use crate::world::error::Result;
use crate::world::project::Project;
use crate::world::workspace::{listing, plan_file};

/// Copies a plan's findings and decisions to the shared files, and gives it a row in the index.
/// `home` is where its folder will be, seen from `plans/`.
pub fn consolidate(project: &Project, plan: &Plan, id: &PlanId, home: &str, placement: Placement) -> Result<()> {
    let workspace = project.workspace;
    want_consolidation(project, plan);
    workspace.ready()?;
    project.seed_shared_files()?;

    let folders = project.plan_ids()?;
    let findings = plan.read(FINDINGS)?;
    let digests = [
        (shared::FINDINGS, findings.as_ref().and_then(|findings| digest::of_findings(findings, home))),
        (shared::DECISIONS, plan.read(DECISIONS)?.as_ref().and_then(digest::of_decisions)),
    ];
    for (name, digest) in digests {
        let target = Consolidated::new(project.shared_document(name)?);
        workspace.write(&project.shared(name), target.merged(id, digest.as_deref(), placement, &folders))?;
    }
    let index = project.shared_document(shared::INDEX)?;
    workspace.write(&project.shared(shared::INDEX), index::with_row(&index, id, plan.read(PLAN)?, findings))
}

pub fn want_consolidation(project: &Project, plan: &Plan) {
    plan.want(&[FINDINGS, DECISIONS, PLAN]);
    project.workspace.want(listing(&project.plans));
    for name in [shared::FINDINGS, shared::DECISIONS, shared::INDEX] {
        project.workspace.want(plan_file(&project.shared(name)));
    }
}

/// What one of the two compressions did, in the shape that `bootstrap.mjs` exports.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Compression {
    pub compressed: bool,
    pub before_lines: usize,
    pub after_lines: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub elided_count: Option<usize>,
    pub reason: &'static str,
}

impl Compression {
    fn skipped(lines: usize, reason: &'static str) -> Self {
        Self { compressed: false, before_lines: lines, after_lines: lines, elided_count: None, reason }
    }

    fn done(before_lines: usize, after: &[u8]) -> Self {
        let after_lines = memchr::memchr_iter(b'\n', after).count() + 1;
        Self { compressed: true, before_lines, after_lines, elided_count: None, reason: "compressed" }
    }

    /// The file, if it is long enough to compress; otherwise the result.
    fn candidate(plan: &Plan, file: &str, threshold: i64) -> Result<std::result::Result<Document, Self>> {
        Ok(match crate::world::error::tolerate(plan.workspace.document(&plan.path(file)))? {
            Ok(Some(document)) if document.is_blank() => Err(Self::skipped(0, "empty")),
            Ok(Some(document)) if document.split_count() as i64 <= threshold => {
                Err(Self::skipped(document.split_count(), "under-threshold"))
            }
            Ok(Some(document)) => Ok(document),
            _ => Err(Self::skipped(0, "missing")),
        })
    }
}
