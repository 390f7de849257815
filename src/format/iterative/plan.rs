//! plan.md.

use crate::markdown::{Document, Line};
use crate::text::{Loose, cut, split_number};

pub const GOAL: &str = "Goal";
pub const PROBLEM: &str = "Problem Statement";
pub const CONTEXT: &str = "Context";
pub const FILES: &str = "Files To Modify";
pub const STEPS: &str = "Steps";
pub const ASSUMPTIONS: &str = "Assumptions";
pub const FAILURE_MODES: &str = "Failure Modes";
pub const PRE_MORTEM: &str = "Pre-Mortem & Falsification Signals";
pub const CRITERIA: &str = "Success Criteria";
pub const STRATEGY: &str = "Verification Strategy";
pub const BUDGET: &str = "Complexity Budget";
pub const SECTIONS: [&str; 11] =
    [GOAL, PROBLEM, CONTEXT, FILES, STEPS, ASSUMPTIONS, FAILURE_MODES, PRE_MORTEM, CRITERIA, STRATEGY, BUDGET];

/// The goal's first line.
pub fn goal(plan: &Document) -> Option<&str> {
    Some(plan.section(GOAL)?.body().lines().next()?.trim())
}

pub fn short_goal(plan: &Document) -> Option<&str> {
    goal(plan).map(|goal| cut(goal, 60))
}

/// The title's line and its `v<N>`.
pub fn version(plan: &Document) -> Option<(Line<'_>, u32)> {
    let titles = plan.headings().filter(|heading| heading.level == 1);
    titles.into_iter().find_map(|heading| Some((heading.line, split_number(heading.title.after("Plan v")?)?.0)))
}

pub struct BudgetLine<'a> {
    pub line: Line<'a>,
    pub label: &'static str,
    pub used: u32,
    pub cap: u32,
    pub justified: bool,
}

pub const FILES_ADDED: &str = "Files added";

pub fn budget(plan: &Document) -> Vec<BudgetLine<'_>> {
    let lines = plan.section(BUDGET).into_iter().flat_map(|section| section.lines());
    lines.filter(|line| !line.fenced).filter_map(budget_line).collect()
}

fn budget_line(line: Line<'_>) -> Option<BudgetLine<'_>> {
    let plain = crate::text::one_line(&line.item().map_or(line.text, |item| item.text).replace(['*', '`'], ""));
    let label = [FILES_ADDED, "New abstractions"].into_iter().find(|label| plain.begins(label))?;
    let (used, rest) = split_number(plain.split_once(':')?.1.trim_start())?;
    let (cap, rest) = split_number(rest.trim_start().strip_prefix('/')?.trim_start())?;
    rest.trim_start().after("max")?;
    Some(BudgetLine { line, label, used, cap, justified: plain.replace(' ', "").mentions("(justified:") })
}
