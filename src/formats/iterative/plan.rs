//! plan.md.

use super::is_placeholder_line;
use crate::base::markdown::{Document, Line};
use crate::base::text::{Loose, backticked, cut, one_line, split_number, unmarked};
use crate::formats::shared::lists::{self, Listed, is_evasion};
pub use crate::model::section::*;

pub const CONTEXT: &str = "Context";
pub const FILES: &str = "Files To Modify";
pub const PRE_MORTEM: &str = "Pre-Mortem & Falsification Signals";
pub const BUDGET: &str = "Complexity Budget";
pub const SECTIONS: [&str; 11] =
    [GOAL, PROBLEM, CONTEXT, FILES, STEPS, ASSUMPTIONS, FAILURE_MODES, PRE_MORTEM, CRITERIA, STRATEGY, BUDGET];
/// Approval fills these in when they were left out.
pub const SUPPLIED: [&str; 2] = [CONTEXT, BUDGET];

/// The goal's first line.
pub fn goal(plan: &Document) -> Option<&str> {
    plan.section(GOAL)?.lines().map(|line| line.text.trim()).find(|text| !text.is_empty())
}

pub fn short_goal(plan: &Document) -> Option<&str> {
    goal(plan).map(|goal| cut(goal, 60))
}

/// The title's line and its `v<N>`.
pub fn version(plan: &Document) -> Option<(Line<'_>, u32)> {
    let titles = plan.headings().filter(|heading| heading.level == 1);
    titles.into_iter().find_map(|heading| Some((heading.line, split_number(heading.title.after("Plan v")?)?.0)))
}

/// The paths, folders and globs under Files To Modify.
pub fn files(plan: &Document) -> Vec<String> {
    let Some(section) = plan.section(FILES) else { return Vec::new() };
    let rows = section.rows();
    let cells = rows.iter().filter_map(|row| row.cells.iter().copied().find(|cell| cell.contains(['.', '/', '`'])));
    let lines = section
        .lines()
        .filter(|line| !line.text.trim_start().starts_with(['|', '#', '~']) && !is_placeholder_line(line));
    let lines = lines.filter(|line| !line.text.trim_start().starts_with("```"));
    let mut paths = Vec::new();
    for text in lines.map(|line| line.item().map_or(line.text.trim(), |item| item.text)).chain(cells) {
        let is_path = |word: &&str| word.contains(['.', '/', '\\']) && !word.contains('(') || word.contains('/');
        let mut spans = backticked(text);
        // Spans after the first may be names from the code, in a remark.
        paths.extend(spans.next().into_iter().chain(spans.filter(is_path)));
        if !text.starts_with('`') {
            let words = text.split([' ', ',']).map(|word| word.trim_end_matches([':', '.', ';']));
            let words = words.map(|word| word.strip_prefix("**").and_then(|w| w.strip_suffix("**")).unwrap_or(word));
            let is_alone = !text.contains(' ') && !is_evasion(unmarked(text));
            paths.extend(words.filter(|word| (is_alone || is_path(word)) && !word.contains('`')));
        }
    }
    let clean = |path: &str| {
        let path =
            path.rsplit_once(':').filter(|(_, line)| split_number(line).is_some()).map_or(path, |(path, _)| path);
        path.replace('\\', "/").trim_start_matches("./").trim_end_matches('/').to_string()
    };
    let mut seen = std::collections::BTreeSet::new();
    paths.into_iter().map(clean).filter(|path| !path.is_empty() && seen.insert(path.clone())).collect()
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
    let plain = one_line(&line.item().map_or(line.text, |item| item.text).replace(['*', '`'], ""));
    let label = [FILES_ADDED, "New abstractions"].into_iter().find(|label| plain.begins(label))?;
    let (used, rest) = split_number(plain.split_once(':')?.1.trim_start())?;
    let (cap, rest) = split_number(rest.trim_start().strip_prefix('/')?.trim_start())?;
    rest.trim_start().after("max")?;
    Some(BudgetLine { line, label, used, cap, justified: plain.replace(' ', "").mentions("(justified:") })
}

/// The items of a section, if the file has it.
pub fn listed<'a>(document: &'a Document, section: &str) -> Vec<Listed<'a>> {
    document.section(section).as_ref().map(lists::items).unwrap_or_default()
}

/// The items of a section, as written.
pub fn bullets(document: &Document, section: &str) -> Vec<String> {
    listed(document, section).into_iter().map(|item| item.text).collect()
}
