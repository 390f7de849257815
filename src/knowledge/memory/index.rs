//! INDEX.md: one row for each closed plan.

use super::{findings, plan};
use crate::base::markdown::{Document, Line, Row, escape_cell};
use crate::formats::shared::PlanId;

/// The plans that have a row, in file order.
pub fn rows(index: &Document) -> Vec<(PlanId, Line<'_>)> {
    index.lines().filter_map(|line| Some((PlanId::parse(Row::of(line)?.cell(0))?, line))).collect()
}

pub fn with_row(index: &Document, id: &PlanId, plan: Option<Document>, findings: Option<Document>) -> Vec<u8> {
    let mut edit = index.edit();
    let mentions = memchr::memmem::find_iter(index.visible().as_bytes(), id.as_str());
    if mentions.filter_map(|at| Row::of(index.line_at(at))).all(|row| row.cell(0) != id.as_str()) {
        let goal = plan.as_ref().and_then(plan::short_goal).unwrap_or("No goal");
        let links = findings.as_ref().map(findings::index_links).unwrap_or_default();
        let topics: Vec<String> = links.iter().take(3).map(|(_, link)| link.label.to_lowercase()).collect();
        let row = format!("| {id} | {} | {} | {} |", id.date(), escape_cell(goal), escape_cell(&topics.join(", ")));
        let is_ours = |row: Row| row.is_rule() || PlanId::is_valid(row.cell(0));
        match index.lines().rfind(|line| Row::of(*line).is_some_and(is_ours)) {
            Some(last) => edit.insert_lines(last.index + 1, row),
            None => edit.append_lines(row),
        };
    }
    edit.apply()
}
