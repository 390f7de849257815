//! verification.md.

use crate::base::markdown::{Document, Line, Row};
use crate::base::text::{Loose, unmarked};

pub const CRITERIA: &str = "Criteria Verification";
pub const CONVERGENCE: &str = "Convergence Metrics";
pub const VERDICT: &str = "Verdict";

/// The Verdict's labels in order, each with the spellings that count.
pub const VERDICT_LABELS: [&[&str]; 5] = [
    &["Criteria passed", "Criteria pass count"],
    &["Regressions"],
    &["Scope drift"],
    &["Simplification blockers"],
    &["Recommendation", "Recommended"],
];

pub struct CriterionRow<'a> {
    pub line: Line<'a>,
    pub criterion: &'a str,
    pub method: &'a str,
    pub result: &'a str,
    pub evidence: &'a str,
}

impl CriterionRow<'_> {
    pub fn says(&self, result: &str) -> bool {
        self.result.trim_start_matches(|c: char| !c.is_alphanumeric()).begins(result)
    }
}

pub fn criteria(verification: &Document) -> Vec<CriterionRow<'_>> {
    let rows = verification.section(CRITERIA).map(|section| section.rows()).unwrap_or_default();
    let is_criterion = |row: &Row| row.cells.len() >= 6 && row.cell(0) != "#";
    rows.into_iter()
        .filter(is_criterion)
        .map(|row| CriterionRow {
            line: row.line,
            criterion: row.cell(1),
            method: row.cell(2),
            result: row.cell(4),
            evidence: row.cell(5),
        })
        .collect()
}

pub struct VerdictField<'a> {
    pub line: Line<'a>,
    /// Its place in [`VERDICT_LABELS`].
    pub position: usize,
    pub value: &'a str,
}

impl VerdictField<'_> {
    /// Whether someone has written down a regression or a blocker. The engine's own entries name a criterion.
    pub fn is_objection(&self) -> bool {
        const JUDGED: [usize; 2] = [1, 3];
        JUDGED.contains(&self.position) && self.value.begins("yes") && !self.value.begins("yes — criterion ")
    }
}

/// The first bullet of each label, in file order. None without a Verdict section.
pub fn verdict(verification: &Document) -> Option<Vec<VerdictField<'_>>> {
    let section = verification.section(VERDICT).filter(|section| !section.body().is_empty())?;
    let mut fields: Vec<VerdictField> = Vec::new();
    for (line, item) in section.lines().filter_map(|line| Some((line, line.item()?))) {
        let (label, value) = item.text.split_once(':').unwrap_or((item.text, ""));
        let matches = |spellings: &&[&str]| spellings.iter().any(|spelling| unmarked(label).begins(spelling));
        if let Some(position) = VERDICT_LABELS.iter().position(matches)
            && fields.iter().all(|field| field.position != position)
        {
            fields.push(VerdictField { line, position, value: unmarked(value) });
        }
    }
    Some(fields)
}
