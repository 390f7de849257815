//! The numbers that the protocol asks for: drift, budget, convergence and momentum.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::Work;
use super::evidence::Criterion;
use crate::base::markdown::Document;
use crate::base::text::split_number;
use crate::formats::iterative::changelog::Change;
use crate::formats::iterative::{CHANGELOG, DECISIONS, PLAN, changelog, decisions, plan};
use crate::knowledge::memory::compress_changelog::ARCHIVE;
use crate::world::error::Result;
use crate::world::tree::PathSet;

pub const DIRECTION: &str = "Pivot Direction";

/// What the changelog says of one iteration, or of all.
#[derive(Default)]
pub struct Totals {
    pub files: BTreeSet<String>,
    pub created: BTreeSet<String>,
    pub added: u64,
    pub removed: u64,
}

pub fn totals(work: &Work, iteration: Option<u32>) -> Result<Totals> {
    work.plan.want(&[ARCHIVE, CHANGELOG]);
    let logs: Vec<Document> = [work.plan.read(ARCHIVE)?, work.plan.read(CHANGELOG)?].into_iter().flatten().collect();
    let prefix = iteration.map_or(String::new(), |iteration| format!("iter-{iteration}/"));
    let changes = logs.iter().flat_map(Document::lines).filter_map(|line| Change::parse(changelog::data(&line)?).ok());
    let mut totals = Totals::default();
    for change in changes.filter(|change| change.step.starts_with(&prefix)) {
        let count = |sign: char| {
            change.operation.split_once(sign).and_then(|(_, rest)| split_number(rest)).map_or(0, |(n, _)| n)
        };
        if change.operation.starts_with("REVERT") {
            totals.files.remove(change.path);
            totals.created.remove(change.path);
            continue;
        } else if change.operation.starts_with("CREATE") {
            totals.created.insert(change.path.into());
        } else if change.operation.starts_with("DELETE") {
            totals.created.remove(change.path);
        }
        totals.files.insert(change.path.into());
        totals.added += u64::from(count('+'));
        totals.removed += u64::from(count('-'));
    }
    Ok(totals)
}

/// The files that this iteration changed and its plan did not list.
pub fn drift(work: &Work) -> Result<Vec<String>> {
    let planned = PathSet::of(plan::files(&*work.plan_file()?));
    Ok(totals(work, Some(work.iteration()?))?.files.into_iter().filter(|file| !planned.holds(file)).collect())
}

/// Writes what was spent into the plan's budget. Says so if that has just gone over.
pub fn update_budget(work: &Work) -> Result<Option<String>> {
    let totals = totals(work, Some(work.iteration()?))?;
    let used = totals.created.len() as u32;
    let mut warning = None;
    work.plan.edit(PLAN, |document, edit| {
        for spent in plan::budget(document).iter().filter(|spent| spent.label == plan::FILES_ADDED) {
            if let Some(at) = spent.line.text.find(&format!("{}/", spent.used)) {
                let start = spent.line.start + at;
                edit.replace(start..start + spent.used.to_string().len(), used.to_string());
            }
            if used > spent.cap && used > spent.used && !spent.justified {
                warning = Some(format!("over budget: {used} files added, of at most {}", spent.cap));
            }
        }
        let lines = document.section(plan::BUDGET).into_iter().flat_map(|section| section.lines());
        for (line, value) in lines.filter_map(|line| Some((line, line.field("Lines added vs removed")?))) {
            let count = value.split(' ').next().filter(|count| count.starts_with('+') && count.contains("/-"));
            count.inspect(|count| {
                edit.replace(line.range_of(count), format!("+{}/-{}", totals.added, totals.removed));
            });
        }
    })?;
    Ok(warning)
}

/// How one iteration ended.
#[derive(Clone, Deserialize, Serialize)]
pub struct Round {
    pub iteration: u32,
    /// The criteria that passed.
    pub passed: Vec<String>,
    pub total: usize,
    pub planned: usize,
    pub changed: usize,
    pub issues: usize,
}

/// The iteration before this one, if it was measured.
pub fn previous<'a>(work: &'a Work, round: &Round) -> Option<&'a Round> {
    work.record.rounds.iter().rfind(|earlier| earlier.iteration < round.iteration)
}

impl Round {
    pub fn now(work: &Work, criteria: &[Criterion]) -> Result<Self> {
        let iteration = work.iteration()?;
        Ok(Self {
            iteration,
            passed: criteria
                .iter()
                .filter(|criterion| criterion.is_met())
                .map(|criterion| criterion.text.clone())
                .collect(),
            total: criteria.len(),
            planned: plan::files(&*work.plan_file()?).len(),
            changed: totals(work, Some(iteration))?.files.len(),
            issues: criteria.iter().filter(|criterion| criterion.has_failed()).count() + drift(work)?.len(),
        })
    }

    /// Keeps it for the next iteration to be compared with.
    pub fn keep(self, work: &mut Work) {
        work.record.rounds.retain(|other| other.iteration != self.iteration);
        work.record.rounds.push(self);
    }

    pub fn regressions(&self, criteria: &[Criterion]) -> Vec<String> {
        let regressed =
            criteria.iter().filter(|criterion| criterion.has_failed() && self.passed.contains(&criterion.text));
        regressed.map(|criterion| format!("criterion {}", criterion.number)).collect()
    }

    fn pass_rate(&self) -> f64 {
        self.passed.len() as f64 / self.total.max(1) as f64
    }

    fn stability(&self) -> f64 {
        match self.planned {
            0 => f64::from(self.changed == 0),
            planned => 1.0 - self.changed.abs_diff(planned).min(planned) as f64 / planned as f64,
        }
    }

    /// In hundredths.
    pub fn score(&self, previous: &Round) -> i64 {
        hundredths(self.pass_rate() - previous.pass_rate() + self.stability())
            + 100 * previous.issues.cmp(&self.issues) as i64
    }

    /// The rows of the Convergence Metrics table: previous, current and delta.
    pub fn table(&self, previous: &Round) -> [(&'static str, [String; 3]); 4] {
        let rate = |round: &Round| format!("{}/{}", round.passed.len(), round.total);
        let scope = |round: &Round| format!("{} planned, {} changed", round.planned, round.changed);
        let trend = 100 * previous.issues.cmp(&self.issues) as i64;
        [
            ("Pass rate", [rate(previous), rate(self), decimal(hundredths(self.pass_rate() - previous.pass_rate()))]),
            ("Scope", [scope(previous), scope(self), decimal(hundredths(self.stability()))]),
            ("New issues", [previous.issues.to_string(), self.issues.to_string(), decimal(trend)]),
            ("Convergence score", ["-".into(), decimal(self.score(previous)), "-".into()]),
        ]
    }
}

fn hundredths(value: f64) -> i64 {
    (100.0 * value).round() as i64
}

fn decimal(hundredths: i64) -> String {
    format!("{}{}.{:02}", if hundredths < 0 { "-" } else { "+" }, hundredths.abs() / 100, hundredths.abs() % 100)
}

/// The score and what it means. None in the first iteration.
pub fn convergence(work: &Work, round: &Round) -> Option<String> {
    let last = previous(work, round)?;
    let score = round.score(last);
    let earlier = previous(work, last).map(|before| last.score(before));
    Some(format!("Convergence score: {} ({})", decimal(score), reading(score, earlier)))
}

/// A trend needs two scores in a row.
fn reading(score: i64, earlier: Option<i64>) -> &'static str {
    let twice = |test: fn(i64) -> bool| test(score) && earlier.is_some_and(test);
    if twice(|score| score > 100) {
        "Converging"
    } else if twice(|score| score < -100) {
        "Diverging: split the goal now"
    } else if twice(|score| score < 0) {
        "Stalling: consider a pivot"
    } else if score < 0 {
        "Worse than the last iteration"
    } else {
        "Progressing"
    }
}

/// The directions of the pivots so far, oldest first.
pub fn directions(work: &Work) -> Result<Vec<Option<String>>> {
    let log = work.plan.read_or_seed(DECISIONS)?;
    let pivots = decisions::entries(&log).into_iter().filter(decisions::Entry::is_pivot);
    Ok(pivots.map(|entry| entry.field(DIRECTION).map(|direction| direction.to_lowercase())).collect())
}

/// The share of pivots that went the same way as another. None before the second.
pub fn momentum(directions: &[Option<String>]) -> Option<String> {
    if directions.len() < 2 {
        return None;
    }
    let stated: Vec<&String> = directions.iter().flatten().collect();
    if stated.len() < 2 {
        return Some("not known; give each pivot a --direction, such as simplify".into());
    }
    let largest = stated.iter().map(|one| stated.iter().filter(|other| *other == one).count()).max().unwrap_or(0);
    let share = if largest > 1 { hundredths(largest as f64 / directions.len() as f64) } else { 0 };
    let reading = match share {
        70.. => "Consistent",
        30.. => "Mixed",
        _ => "Oscillating: split the goal",
    };
    Some(format!("{} ({reading})", &decimal(share)[1..]))
}

#[cfg(test)]
mod tests {
    use super::reading;

    #[test]
    fn a_trend_needs_two_scores() {
        assert_eq!(reading(150, Some(101)), "Converging");
        assert_eq!(reading(150, Some(100)), "Progressing");
        assert_eq!(reading(-50, None), "Worse than the last iteration");
        assert_eq!(reading(-50, Some(-150)), "Stalling: consider a pivot");
        assert_eq!(reading(-101, Some(-150)), "Diverging: split the goal now");
    }
}
