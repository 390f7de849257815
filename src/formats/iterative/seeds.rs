//! What each file holds when it is first written.

use super::{CHANGELOG, DECISIONS, FINDINGS, PLAN, PROGRESS, STATE, VERIFICATION};

pub const CROSS_PLAN_NOTE: &str =
    "*Cross-plan context: see plans/FINDINGS.md, plans/DECISIONS.md, and plans/LESSONS.md*";

pub const PLAN_FILES: [(&str, &str); 7] = [
    (STATE, include_str!("seeds/state.md")),
    (PLAN, include_str!("seeds/plan.md")),
    (DECISIONS, include_str!("seeds/decisions.md")),
    (FINDINGS, include_str!("seeds/findings.md")),
    (PROGRESS, include_str!("seeds/progress.md")),
    (VERIFICATION, include_str!("seeds/verification.md")),
    (CHANGELOG, include_str!("seeds/changelog.md")),
];

pub fn of(name: &str) -> &'static str {
    PLAN_FILES.iter().find(|(file, _)| *file == name).map_or("", |(_, seed)| seed)
}
