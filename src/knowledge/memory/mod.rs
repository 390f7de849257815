//! What outlives a plan: the consolidated files, the index, and the anchors that tie code to decisions.

pub mod anchor_manifest;
pub mod anchor_refs;
pub mod anchors;
pub mod comment_style;

pub mod consolidated;
pub mod digest;
pub mod index;
pub mod lessons;
pub mod notes;
#[cfg(test)]
mod properties;
pub mod sources;

use consolidated::{Consolidated, Placement};

use crate::base::markdown::{Heading, Line, bullet, inline_text};
use crate::formats::iterative::{DECISIONS, FINDINGS, PLAN, decisions, findings, is_placeholder_line, plan, seeds};
use crate::formats::shared::{PlanId, PlansFolder};
use crate::formats::{Location, shared};
use crate::model::Notes;
use crate::world::error::Result;
use crate::world::project::Project;
use crate::world::workspace::{listing, plan_file};

/// Copies a plan's findings and decisions to the shared files, and gives it a row in the index.
/// `home` is where its folder will be, seen from `plans/`.
pub fn consolidate(project: &Project, plan: &Location, id: &PlanId, home: &str, placement: Placement) -> Result<()> {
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

pub fn want_consolidation(project: &Project, plan: &Location) {
    plan.want(&[FINDINGS, DECISIONS, PLAN]);
    project.workspace.want(listing(&project.plans));
    for name in [shared::FINDINGS, shared::DECISIONS, shared::INDEX] {
        project.workspace.want(plan_file(&project.shared(name)));
    }
}

/// Copies what a plan with no id has found and decided to the shared files. `file` is where that plan now lies.
pub fn keep_notes(project: &Project, goal: &str, file: &str, notes: &Notes) -> Result<()> {
    let workspace = project.workspace;
    let bullets =
        |texts: Vec<&String>| texts.iter().map(|text| bullet(text)).collect::<Vec<_>>().join("\n").into_bytes();
    let says_something = |line: Line| Heading::of(line).is_none() && line.text.contains(char::is_alphanumeric);
    let findings = match &notes.findings_file {
        Some(file) => digest::of_findings(file, ".").filter(|_| file.lines().any(says_something)).unwrap_or_default(),
        None => bullets(notes.findings.iter().collect()),
    };
    let decisions = bullets(notes.decisions.iter().map(|decision| &decision.choice).collect());
    let id = PlanId::new(workspace.now(), workspace.request.seed);
    let source = format!("*{} ({})*\n\n", inline_text(goal), project.relative(file));
    for (name, digest) in [(shared::FINDINGS, findings), (shared::DECISIONS, decisions)] {
        if !digest.is_empty() {
            let target = Consolidated::new(project.shared_document(name)?);
            shared::gitignore::ignore_unless_tracked(project, &[&format!("plans/{name}")])?;
            workspace.write(
                &project.shared(name),
                target.merged(&id, Some(&[source.as_bytes(), &digest].concat()), Placement::Newest, &[]),
            )?;
        }
    }
    Ok(())
}
