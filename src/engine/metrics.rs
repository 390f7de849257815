//! The numbers that the protocol asks for: drift, convergence and momentum.

use serde::{Deserialize, Serialize};

use super::Work;
use crate::model::{Criterion, State, Totals};
use crate::world::error::Result;
use crate::world::tree::PathSet;

/// What one iteration changed, or all.
pub fn totals(work: &Work, iteration: Option<u32>) -> Result<Totals> {
    Ok(Totals::of(&work.history()?, iteration))
}

/// The files that this iteration changed and its plan did not list.
pub fn drift(work: &Work) -> Result<Vec<String>> {
    let planned = PathSet::of(work.plan()?.files.clone());
    let changed = totals(work, Some(work.iteration()?))?.files;
    Ok(changed.into_iter().filter(|file| work.can().lists_files && !planned.holds(file)).collect())
}

/// The state that the results point to.
pub fn recommendation(work: &Work, round: &Round) -> State {
    match previous(work, round) {
        _ if round.passed.len() == round.total => State::Close,
        Some(previous) if round.score(previous) < 0 => State::Pivot,
        _ => State::Execute,
    }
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
            planned: work.plan()?.files.len(),
            changed: totals(work, Some(iteration))?.files.len(),
            issues: criteria.iter().filter(|criterion| criterion.has_failed()).count() + drift(work)?.len(),
        })
    }

    /// Keeps it for the next iteration to be compared with.
    pub fn keep(self, work: &mut Work) {
        work.record.rounds.retain(|other| other.iteration != self.iteration);
        work.record.rounds.push(self);
    }

    pub fn regressions(&self, criteria: &[Criterion]) -> Vec<usize> {
        let regressed =
            criteria.iter().filter(|criterion| criterion.has_failed() && self.passed.contains(&criterion.text));
        regressed.map(|criterion| criterion.number).collect()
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
    let decisions = work.format().notes(&work.location)?.decisions;
    Ok(decisions.into_iter().filter(|decision| decision.is_pivot).map(|pivot| pivot.direction).collect())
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
