//! Steps, and the order in which they can be done.

use std::collections::BTreeSet;
use std::ops::Range;

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, Deserialize, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
pub enum Status {
    #[default]
    Pending,
    InProgress,
    Done,
    Failed,
    Blocked,
    Skipped,
}

/// A step, or a phase.
#[derive(Clone, Debug, Default, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify), tsify(missing_as_null))]
pub struct Step {
    /// As the plan numbers it: `3`, or `3.1` for a sub-step.
    pub id: String,
    pub title: String,
    pub status: Status,
    /// The step that this one is part of, or is a later fix of.
    pub parent: Option<String>,
    /// The ids of the steps that must be finished first.
    pub deps: Vec<String>,
    pub risk: Option<String>,
    pub irreversible: bool,
    /// From 1, in the plan's main file.
    pub line: usize,
    /// The indexes of the lines under it in that file.
    #[serde(skip)]
    pub detail: Range<usize>,
    /// The index of the line among those that gives its status.
    #[serde(skip)]
    pub status_line: Option<usize>,
    /// The indexes of its unticked items, which are not steps of their own.
    #[serde(skip)]
    pub open_items: Vec<usize>,
}

impl Status {
    pub fn is_finished(self) -> bool {
        matches!(self, Self::Done | Self::Skipped)
    }
}

impl Step {
    pub fn new(id: String, title: String, status: Status, line: usize) -> Self {
        Self { id, title, status, line, ..Self::default() }
    }

    pub fn is_finished(&self) -> bool {
        self.status.is_finished()
    }

    /// Whether its title speaks of this file, by its path or by the end of it.
    pub fn names(&self, file: &str) -> bool {
        self.paths_in_title().any(|word| crate::base::path::endings(file).any(|end| end == word))
    }

    /// The words of its title that could be paths.
    pub fn paths_in_title(&self) -> impl Iterator<Item = &str> {
        let words = self.title.split(|c: char| c.is_whitespace() || "`'\"(),;:*".contains(c));
        words.map(|word| word.trim_end_matches('.').trim_start_matches("./")).filter(|word| word.contains(['.', '/']))
    }

    /// Whether it has failed or is blocked, and so waits for someone to take it up again.
    pub fn is_stuck(&self) -> bool {
        matches!(self.status, Status::Failed | Status::Blocked)
    }

    /// The step that cannot be finished before this one. A later fix depends on its parent, and holds up nothing.
    fn holds_up(&self) -> Option<&str> {
        self.parent.as_deref().filter(|parent| !self.is_finished() && !self.deps.iter().any(|id| id == parent))
    }

    /// Its open dependencies, and its open parts.
    pub fn waits_for<'a>(&self, steps: &'a [Step]) -> Vec<&'a Step> {
        let is_awaited = |other: &&Step| self.deps.contains(&other.id) || other.holds_up() == Some(&self.id);
        open(steps).filter(is_awaited).collect()
    }
}

pub fn open(steps: &[Step]) -> impl Iterator<Item = &Step> {
    steps.iter().filter(|step| !step.is_finished())
}

/// The step that a command means when it names none: the first in progress, or else the first that can begin.
pub fn current(steps: &[Step]) -> Option<&Step> {
    let open_ids: BTreeSet<&str> = open(steps).map(|step| step.id.as_str()).collect();
    let held_up: BTreeSet<&str> = steps.iter().filter_map(Step::holds_up).collect();
    let with_status = |status| {
        steps.iter().filter(|step| !held_up.contains(step.id.as_str())).filter(move |step| step.status == status)
    };
    let can_begin = |step: &&Step| step.deps.iter().all(|id| !open_ids.contains(id.as_str()));
    with_status(Status::InProgress).next().or_else(|| with_status(Status::Pending).find(can_begin))
}

/// The steps whose dependencies name a missing step, or go round in a circle.
pub fn never_ready(steps: &[Step]) -> Vec<&Step> {
    let mut reachable = BTreeSet::new();
    let mut waiting: Vec<&Step> = steps.iter().collect();
    loop {
        let count = waiting.len();
        waiting.retain(|step| {
            let is_ready = step.deps.iter().all(|id| reachable.contains(id.as_str()));
            reachable.extend(is_ready.then_some(step.id.as_str()));
            !is_ready
        });
        if waiting.len() == count {
            waiting.sort_by_key(|step| step.line);
            return waiting;
        }
        // Turning round settles a chain that points forward in one more pass.
        waiting.reverse();
    }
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

#[cfg(test)]
mod tests {
    use super::*;

    fn step(id: &str, status: Status, parent: Option<&str>) -> Step {
        Step { parent: parent.map(String::from), ..Step::new(id.into(), String::new(), status, 1) }
    }

    #[test]
    fn a_step_waits_for_its_parts_and_not_for_its_later_fixes() {
        let mut steps = [step("1", Status::InProgress, None), step("1.1", Status::Pending, Some("1"))];
        assert_eq!(current(&steps).unwrap().id, "1.1");
        assert_eq!(steps[0].waits_for(&steps)[0].id, "1.1");
        steps[1].deps.push("1".into());
        assert_eq!(current(&steps).unwrap().id, "1");
        assert!(steps[0].waits_for(&steps).is_empty());
    }
}
