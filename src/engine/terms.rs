//! What a plan asks for, apart from how far it is.

use serde::{Deserialize, Serialize};

use super::{Work, approval};
use crate::base::markdown::Line;
use crate::base::text::{digest, one_line};
use crate::model::{Status, Step, section};
use crate::world::error::Result;

/// The sections that say what success is, in any format.
const CRITERIA: [&str; 8] = [
    section::GOAL,
    "Objective",
    section::CRITERIA,
    section::STRATEGY,
    "Acceptance Criteria",
    "Done When",
    "Verification",
    "Test Plan",
];
const BOOKKEEPING: [&str; 6] = ["Status", "Started", "Completed", "Result", "Earlier result", "Sub-plan"];

#[derive(Clone, Deserialize, Serialize)]
pub struct Terms {
    /// A digest of the goal and the criteria.
    pub criteria: String,
    /// How the approval stands.
    pub approval: String,
    pub steps: Vec<Task>,
}

#[derive(Clone, Deserialize, Serialize)]
pub struct Task {
    pub id: String,
    pub status: Status,
    /// Its title, its tags, and each line under it.
    pub text: Vec<String>,
}

impl Terms {
    pub fn of(work: &Work) -> Result<Self> {
        let plan = work.plan()?;
        let task = |step: &Step| {
            let is_said = |line: &Line| {
                Some(line.index) != step.status_line && BOOKKEEPING.iter().all(|label| line.field(label).is_none())
            };
            let mut text = vec![step.title.clone()];
            text.extend((!step.deps.is_empty()).then(|| format!("After: {}", step.deps.join(", "))));
            text.extend(step.irreversible.then(|| "It cannot be undone.".into()));
            text.extend(plain(plan.document.lines_in(step.detail.clone()).filter(is_said)));
            Task { id: step.id.clone(), status: step.status, text }
        };
        let mut criteria = vec![plan.goal.clone().unwrap_or_default()];
        for section in CRITERIA.iter().filter_map(|name| plan.document.section(name)) {
            criteria.extend(plain(section.lines()));
        }
        Ok(Self {
            criteria: digest(criteria.join("\n").as_bytes()),
            approval: approval::standing(work)?.name().into(),
            steps: plan.steps.iter().map(task).collect(),
        })
    }

    pub fn task(&self, id: &str) -> Option<&Task> {
        self.steps.iter().find(|task| task.id == id)
    }
}

impl Task {
    /// The command in backticks after `Check:`.
    pub fn check(&self) -> Option<&str> {
        self.text.iter().find_map(|line| super::planned::in_text(line))
    }

    pub fn is_finished(&self) -> bool {
        self.status.is_finished()
    }
}

/// Without bullets and boxes, so that a tick is no change.
fn plain<'a>(lines: impl Iterator<Item = Line<'a>>) -> impl Iterator<Item = String> {
    lines.filter(|line| !line.is_blank()).map(|line| one_line(line.item().map_or(line.text, |item| item.text)))
}
