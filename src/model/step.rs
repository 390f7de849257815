//! What every plan format has in common.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum Format {
    Iterative,
    Phases,
    Steps,
    Review,
}

impl Format {
    pub fn name(self) -> &'static str {
        ["iterative", "phases", "steps", "review"][self as usize]
    }

    /// What it calls a step.
    pub fn unit(self) -> &'static str {
        ["step", "phase", "step", "round"][self as usize]
    }

    pub fn is_light(self) -> bool {
        matches!(self, Self::Phases | Self::Steps)
    }
}

#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
pub enum Status {
    Pending,
    InProgress,
    Done,
    Failed,
    Blocked,
    Skipped,
}

/// A step, or a phase.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify), tsify(missing_as_null))]
pub struct Step {
    /// As the plan numbers it: `3`, or `3.1` for a sub-step.
    pub id: String,
    pub title: String,
    pub status: Status,
    /// The ids of the steps that must be finished first.
    pub deps: Vec<String>,
    pub risk: Option<String>,
    pub irreversible: bool,
    /// From 1, in the plan's main file.
    pub line: usize,
}

impl Step {
    pub fn new(id: String, title: String, status: Status, line: usize) -> Self {
        Self { id, title, status, deps: Vec::new(), risk: None, irreversible: false, line }
    }

    pub fn is_finished(&self) -> bool {
        matches!(self.status, Status::Done | Status::Skipped)
    }

    /// The steps that this one still waits for.
    pub fn waits_for<'a>(&self, steps: &'a [Step]) -> Vec<&'a Step> {
        steps.iter().filter(|other| self.deps.contains(&other.id) && !other.is_finished()).collect()
    }
}

/// The step in progress, or else the first that waits for no other.
pub fn current(steps: &[Step]) -> Option<&Step> {
    steps.iter().find(|step| step.status == Status::InProgress).or_else(|| {
        let first = steps.iter().find(|step| step.status == Status::Pending)?;
        if first.deps.is_empty() { Some(first) } else { first_ready(steps) }
    })
}

fn first_ready(steps: &[Step]) -> Option<&Step> {
    let mut open = std::collections::BTreeSet::new();
    open.extend(steps.iter().filter(|step| !step.is_finished()).map(|step| step.id.as_str()));
    steps.iter().find(|step| step.status == Status::Pending && step.deps.iter().all(|id| !open.contains(id.as_str())))
}

/// Such as `2/5 done, 1 failed`.
pub fn tally(steps: &[Step]) -> String {
    let count = |status| steps.iter().filter(|step| step.status == status).count();
    let others = [(Status::Skipped, "skipped"), (Status::Failed, "failed"), (Status::Blocked, "blocked")];
    let others = others.iter().filter(|(status, _)| count(*status) > 0);
    others.fold(format!("{}/{} done", count(Status::Done), steps.len()), |text, (status, word)| {
        format!("{text}, {} {word}", count(*status))
    })
}
