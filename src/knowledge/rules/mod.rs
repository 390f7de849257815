//! The validator: one rule a file, and one table.

mod anchor_refs;
mod anchor_refs_stale;
mod anchors;
mod atlas;
mod budget;
mod changelog;
mod checkpoints;
mod close_unverified;
mod compress_markers;
mod conflict;
mod consistency;
mod convergence;
mod current_state;
mod decisions_schema;
mod dependency;
mod evidence;
mod exploration_confidence;
mod findings_count;
mod findings_index;
mod findings_topic;
pub mod fixes;
mod index_orphan;
mod iteration;
mod leash;
mod lessons_cap;
mod lessons_eviction;
mod manifest;
mod plan_sections;
mod preamble;
mod progress;
mod report;
mod round_cap;
mod shared_files;
mod state_comment;
mod state_history;
mod subject;
mod transition;
mod verdict;

use report::Report;
use subject::Subject;
pub use subject::want_own;

use crate::formats::Location;
use crate::knowledge::memory::sources;
use crate::model::Diagnostic;
use crate::world::error::Result;
use crate::world::project::Project;

/// What every rule uses.
mod prelude {
    pub(super) use super::{Report, Rule, Subject};
    pub(super) use crate::formats::iterative::*;
    pub(super) use crate::formats::shared;
    pub(super) use crate::model::Severity::{self, Error, Info, Warning};
    pub(super) use crate::model::State;
    pub(super) use crate::world::error::Result;
}

pub struct Rule {
    /// The names it reports under; the first is the usual one.
    pub slugs: &'static [&'static str],
    pub doc: &'static str,
    check: fn(&Subject, &mut Report) -> Result<()>,
}

/// In the order of the report.
pub const RULES: &[Rule] = &[
    current_state::RULE,
    transition::RULE,
    state_history::RULE,
    plan_sections::RULE,
    findings_count::RULE,
    consistency::RULE,
    convergence::RULE,
    manifest::RULE,
    leash::RULE,
    iteration::RULE,
    round_cap::RULE,
    state_comment::RULE,
    progress::RULE,
    checkpoints::RULE,
    budget::RULE,
    shared_files::RULE,
    atlas::RULE,
    lessons_cap::RULE,
    lessons_eviction::RULE,
    index_orphan::RULE,
    compress_markers::RULE,
    decisions_schema::RULE,
    verdict::RULE,
    close_unverified::RULE,
    findings_index::RULE,
    anchors::RULE,
    evidence::RULE,
    findings_topic::RULE,
    exploration_confidence::RULE,
    preamble::RULE,
    anchor_refs::RULE,
    anchor_refs_stale::RULE,
    changelog::RULE,
];

const CREATED_LATER: &str = "Nothing to do: the next `new` or `close` creates it.";

/// Asks early for what does not depend on which plan is meant.
pub fn start(project: &Project) {
    sources::start(project);
    subject::want_shared(project);
}

/// Asks for all that [`validate`] reads, and runs no rule.
pub fn gather(project: &Project, plan: &Location) -> Result<()> {
    Subject::load(project, plan)?.load_anchors()
}

/// Every problem of a plan, whatever its format.
pub fn validate(location: &Location) -> Result<Vec<Diagnostic>> {
    let mut found = if location.can().stores_state { run_rules(&location.project, location)? } else { Vec::new() };
    found.extend(location.format.problems(location, true)?);
    // A plan that cannot be read has been reported above.
    if let Ok(plan) = crate::world::error::tolerate(location.format.read(location))? {
        found.extend(dependency::check(location, &plan));
        found.extend(conflict::check(location)?);
    }
    Ok(found)
}

/// Each slug that [`validate`] can report, with its reason.
pub fn documented() -> Vec<(&'static [&'static str], &'static str)> {
    let mut all: Vec<_> = RULES
        .iter()
        .map(|rule| (rule.slugs, rule.doc))
        .chain([(dependency::SLUGS, dependency::DOC), (conflict::SLUGS, conflict::DOC)])
        .collect();
    for (slug, _, doc, _) in crate::formats::FORMATS.iter().flat_map(|format| format.info().problems) {
        if all.iter().all(|(slugs, _)| !slugs.contains(slug)) {
            all.push((std::slice::from_ref(slug), doc));
        }
    }
    all
}

/// The rules of the protocol's files, which `validate-plan.mjs` runs too.
pub fn run_rules(project: &Project, plan: &Location) -> Result<Vec<Diagnostic>> {
    let mut subject = Subject::load(project, plan)?;
    subject.load_anchors()?;
    let mut report = Report { diagnostics: Vec::new(), dir: project.relative(&plan.dir), slug: "" };
    for rule in RULES {
        report.slug = rule.slugs[0];
        (rule.check)(&subject, &mut report)?;
    }
    Ok(report.diagnostics)
}
