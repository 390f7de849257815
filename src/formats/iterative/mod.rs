//! The iterative format: a folder of files for each plan, and a few that all plans share. See `docs/files.md`.

pub mod changelog;
pub mod compression;
pub mod decisions;
pub mod findings;
mod history;

pub mod plan;
pub mod progress;
pub mod seeds;
pub mod state;
pub mod steps;
#[cfg(test)]
mod tests;
pub mod verification;

pub use history::is_pivot_phase;

pub use super::shared::{self, DecisionId, PlanId};
use crate::base::markdown::{Line, Section};
use crate::base::text::Loose;

pub const STATE: &str = "state.md";
pub const PLAN: &str = "plan.md";
pub const DECISIONS: &str = "decisions.md";
pub const FINDINGS: &str = "findings.md";
pub const PROGRESS: &str = "progress.md";
pub const VERIFICATION: &str = "verification.md";
pub const CHANGELOG: &str = "changelog.md";
pub const ATTEMPTS_LOG: &str = "attempts.md";
pub const SUMMARY: &str = "summary.md";
pub const LESSONS_SNAPSHOT: &str = "lessons_snapshot.md";
pub const FINDINGS_DIR: &str = "findings";
pub const CHECKPOINTS_DIR: &str = "checkpoints";

/// Whether the line is a seed's hint, still waiting for content.
pub fn is_placeholder_line(line: &Line) -> bool {
    !line.fenced && is_placeholder_text(line.text)
}

pub fn is_placeholder_text(text: &str) -> bool {
    let openings = ["To be defined", "To be determined", "To be populated", "Pending", "Nothing yet"];
    text.trim_start().strip_prefix('*').is_some_and(|rest| openings.iter().any(|opening| rest.begins(opening)))
}

pub fn is_placeholder(section: &Section) -> bool {
    section.lines().any(|line| is_placeholder_line(&line))
}
