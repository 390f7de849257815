//! What each file holds when it is first written.

use super::{CHANGELOG, DECISIONS, FINDINGS, PLAN, PROGRESS, STATE, VERIFICATION, shared};

pub const CROSS_PLAN_NOTE: &str =
    "*Cross-plan context: see plans/FINDINGS.md, plans/DECISIONS.md, and plans/LESSONS.md*";

pub const PLAN_FILES: [(&str, &str); 7] = [
    (STATE, include_str!("../../texts/seeds/state.md")),
    (PLAN, include_str!("../../texts/seeds/plan.md")),
    (DECISIONS, include_str!("../../texts/seeds/decisions.md")),
    (FINDINGS, include_str!("../../texts/seeds/findings.md")),
    (PROGRESS, include_str!("../../texts/seeds/progress.md")),
    (VERIFICATION, include_str!("../../texts/seeds/verification.md")),
    (CHANGELOG, include_str!("../../texts/seeds/changelog.md")),
];

pub const SHARED_FILES: [(&str, &str); 6] = [
    (shared::FINDINGS, include_str!("../../texts/seeds/all-findings.md")),
    (shared::DECISIONS, include_str!("../../texts/seeds/all-decisions.md")),
    (shared::LESSONS, include_str!("../../texts/seeds/lessons.md")),
    (shared::SYSTEM, include_str!("../../texts/seeds/system.md")),
    (shared::INDEX, include_str!("../../texts/seeds/index.md")),
    (shared::ANCHORS, include_str!("../../texts/seeds/anchors.md")),
];

pub fn of(name: &str) -> &'static str {
    PLAN_FILES.iter().chain(&SHARED_FILES).find(|(file, _)| *file == name).map_or("", |(_, seed)| seed)
}
