//! What a plan asks for, apart from how far it is.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use crate::base::markdown::{Document, Heading, Line};
use crate::base::text::{Loose, backticked, digest, one_line};
use crate::engine::{Work, approval};
use crate::formats::iterative::plan;
use crate::formats::steps::EARLIER_RESULT;
use crate::model::{Format, Status, Step};
use crate::world::error::Result;

/// The sections that say what success is, in any format.
const CRITERIA: [&str; 8] = [
    plan::GOAL,
    "Objective",
    plan::CRITERIA,
    plan::STRATEGY,
    "Acceptance Criteria",
    "Done When",
    "Verification",
    "Test Plan",
];
const BOOKKEEPING: [&str; 6] = ["Status", "Started", "Completed", "Result", EARLIER_RESULT, "Sub-plan"];

#[derive(Clone, Deserialize, Serialize)]
pub struct Terms {
    /// A digest of the goal and the criteria.
    pub criteria: String,
    /// An iterative plan's hash, or how a light plan's attestation stands.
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
        let light = work.plan.format.is_light().then(|| work.light()).transpose()?;
        let document = light.as_ref().map_or_else(|| work.plan_file(), |plan| Ok(plan.document.clone().into()))?;
        let steps = work.steps()?;
        let mut starts = BTreeSet::new();
        starts.extend(steps.iter().filter(|step| !step.id.contains('.')).map(|step| step.line));
        let task = |(position, step): (usize, &Step)| {
            let lines = match &light {
                Some(plan) => plan.phases[position].lines.start + 1..plan.phases[position].lines.end,
                None => under(&document, step, &starts),
            };
            let phase = light.as_ref().map(|plan| &plan.phases[position]);
            let status = phase.and_then(|phase| phase.status_words()).map(|words| document.line_at(words.start).index);
            let is_said =
                |line: &Line| Some(line.index) != status && BOOKKEEPING.iter().all(|label| line.field(label).is_none());
            let mut text = vec![step.title.clone()];
            text.extend((!step.deps.is_empty()).then(|| format!("After: {}", step.deps.join(", "))));
            text.extend(step.irreversible.then(|| "It cannot be undone.".into()));
            text.extend(plain(document.lines_in(lines).filter(is_said)));
            Task { id: step.id.clone(), status: step.status, text }
        };
        let mut criteria = vec![work.view().goal(work)?.unwrap_or_default()];
        for section in CRITERIA.iter().filter_map(|name| document.section(name)) {
            criteria.extend(plain(section.lines()));
        }
        Ok(Self {
            criteria: digest(criteria.join("\n").as_bytes()),
            approval: match &light {
                Some(plan) => plan.approval()?.name().into(),
                None => approval::hash(&document),
            },
            steps: steps.iter().enumerate().map(task).collect(),
        })
    }

    pub fn task(&self, id: &str) -> Option<&Task> {
        self.steps.iter().find(|task| task.id == id)
    }
}

impl Task {
    /// The command in backticks after `Check:`.
    pub fn check(&self) -> Option<&str> {
        self.text.iter().find_map(|line| {
            let rest = &line[line.to_ascii_lowercase().find("check:")? + "check:".len()..];
            backticked(rest).next().filter(|_| rest.trim_start_matches(['*', ' ']).starts_with('`'))
        })
    }

    pub fn is_finished(&self) -> bool {
        matches!(self.status, Status::Done | Status::Skipped)
    }
}

/// The commands that the plan's steps give.
pub fn checks_in(work: &Work) -> Result<BTreeSet<String>> {
    let mut checks = BTreeSet::new();
    let document = work.project.workspace.document(&work.plan.file)?;
    if work.plan.format != Format::Review && document.is_some_and(|document| document.text().mentions("check:")) {
        checks.extend(Terms::of(work)?.steps.iter().filter_map(Task::check).map(String::from));
    }
    Ok(checks)
}

/// The lines under a step of plan.md. A sub-step is not in that file.
fn under(document: &Document, step: &Step, starts: &BTreeSet<usize>) -> std::ops::Range<usize> {
    if step.id.contains('.') {
        return 0..0;
    }
    let is_next = |line: &Line| Heading::of(*line).is_some() || starts.contains(&line.number());
    let end = document.lines_in(step.line..document.line_count()).find(is_next);
    step.line..end.map_or(document.line_count(), |line| line.index)
}

/// Without bullets and boxes, so that a tick is no change.
fn plain<'a>(lines: impl Iterator<Item = Line<'a>>) -> impl Iterator<Item = String> {
    lines.filter(|line| !line.is_blank()).map(|line| one_line(line.item().map_or(line.text, |item| item.text)))
}
