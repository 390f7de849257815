//! Writes the engine's evidence into verification.md, and leaves what was added by hand.

use std::collections::{BTreeMap, BTreeSet};

use crate::base::markdown::{Document, Splice, escape_cell, inline_code};
use crate::base::text::{Loose, clip, some_of, unmarked};
use crate::formats::Location;
use crate::formats::iterative::verification::{CONVERGENCE, CRITERIA, VERDICT, VERDICT_LABELS};
use crate::formats::iterative::{VERIFICATION, is_placeholder_text, verification};
use crate::model::{Criterion, Method, Results};
use crate::world::error::Result;

const HEADER: &str =
    "| # | Criterion (from plan.md) | Method | Command/Action | Result | Evidence |\n|---|---|---|---|---|---|";
const ADDITIONAL: &str = "Additional Checks";

pub fn write(location: &Location, results: &Results) -> Result<()> {
    let Results { criteria, is_new_iteration, drift, .. } = results;
    let has_evidence = criteria.iter().any(|criterion| criterion.evidence.is_some());
    let yes_or_none =
        |items: &[String]| if items.is_empty() { "none".into() } else { format!("yes — {}", some_of(items)) };
    let regressions: Vec<String> = results.regressions.iter().map(|number| format!("criterion {number}")).collect();
    let verdict = [
        format!("{}/{}", criteria.iter().filter(|criterion| criterion.is_met()).count(), criteria.len()),
        yes_or_none(&regressions),
        yes_or_none(drift),
        "none".into(),
        format!("→ {}", results.recommendation),
    ];
    location.edit(VERIFICATION, |document, edit| {
        write_criteria(document, edit, criteria, *is_new_iteration, results.may_quote);
        if has_evidence {
            let (result, details) = if drift.is_empty() {
                ("CLEAN", "only planned files changed".into())
            } else {
                ("DRIFT", some_of(drift))
            };
            set_row(document, edit, ADDITIONAL, "Scope drift", &["changelog.md against plan.md", result, &details]);
            for (name, cells) in &results.convergence {
                set_row(document, edit, CONVERGENCE, name, &cells.each_ref().map(String::as_str));
            }
        }
        if has_evidence || *is_new_iteration {
            write_verdict(document, edit, &verdict, *is_new_iteration);
        }
    })
}

fn write_criteria(document: &Document, edit: &mut Splice, criteria: &[Criterion], afresh: bool, may_quote: bool) {
    let old = verification::criteria(document);
    let (mut rows, mut current, mut written) = (Vec::new(), BTreeSet::new(), BTreeMap::new());
    written.extend(old.iter().rev().map(|row| (row.criterion, row)));
    for criterion in criteria {
        let text = escape_cell(&criterion.text);
        let by_hand = written.get(text.as_str()).filter(|_| !afresh);
        current.insert(text.clone());
        let (method, action, shown) = match &criterion.evidence {
            None if let Some(row) = by_hand => {
                rows.push(row.line.raw.to_string());
                continue;
            }
            None => ("-", "-".into(), "not checked yet".into()),
            Some(evidence) => match evidence.method {
                Method::Observed => ("observed", "-".into(), format!("manual review — observed {}", evidence.how)),
                Method::Waived => ("waived", "-".into(), format!("waived by the user: {}", evidence.how)),
                Method::Run => {
                    let output = if may_quote { format!(": {}", criterion.quote) } else { String::new() };
                    let shown = format!("{}{output}{}", evidence.ending, if evidence.flaky { " (flaky)" } else { "" });
                    ("run", inline_code(&clip(&evidence.how, 300)), shown)
                }
            },
        };
        // Older readers split a row at every pipe, escaped or not.
        let cell = |text: &str| escape_cell(&text.replace('|', "¦"));
        rows.push(format!(
            "| {} | {text} | {method} | {} | {} | {} |",
            criterion.number,
            cell(&action),
            criterion.verdict().name(),
            cell(&shown)
        ));
    }
    let is_ours = |row: &&verification::CriterionRow| {
        afresh
            || current.contains(row.criterion)
            || is_placeholder_text(row.criterion)
            || row.says("PENDING")
            || matches!(row.method, "run" | "observed" | "waived")
    };
    old.iter().filter(is_ours).for_each(|row| {
        edit.delete_line(row.line);
    });
    let rule = document.section(CRITERIA).and_then(|section| {
        section.lines().find(|line| crate::base::markdown::Row::of(*line).is_some_and(|row| row.is_rule()))
    });
    match rule {
        _ if rows.is_empty() => {}
        Some(rule) => {
            edit.insert_lines(rule.index + 1, rows.join("\n"));
        }
        None => {
            edit.add_to(CRITERIA, &format!("{HEADER}\n{}", rows.join("\n")), |_| false);
        }
    }
}

/// Fills the cells after the first in the row whose first cell starts with `name`.
fn set_row(document: &Document, edit: &mut Splice, section: &str, name: &str, cells: &[&str]) {
    let rows = document.section(section).map(|section| section.rows()).unwrap_or_default();
    if let Some(row) = rows.iter().find(|row| unmarked(row.cell(0)).begins(name)) {
        let cells: Vec<String> = cells.iter().map(|cell| escape_cell(cell)).collect();
        edit.replace_lines(row.line.index..row.line.index + 1, format!("| {} | {} |", row.cell(0), cells.join(" | ")));
    }
}

/// Fills one of the Additional Checks, unless that was done by hand.
pub fn set_additional(location: &Location, name: &str, cells: [&str; 3]) -> Result<()> {
    location.edit(VERIFICATION, |document, edit| {
        let rows = document.section(ADDITIONAL).map(|section| section.rows()).unwrap_or_default();
        if rows.iter().any(|row| row.cell(0).begins(name) && row.cell(2).begins("PENDING")) {
            set_row(document, edit, ADDITIONAL, name, &cells);
        }
    })
}

fn write_verdict(document: &Document, edit: &mut Splice, values: &[String; 5], afresh: bool) {
    let old = verification::verdict(document).unwrap_or_default();
    let line = |position: usize| {
        // A regression or a blocker that someone wrote down stays until they take it out.
        let by_hand = old.iter().find(|field| field.position == position && field.is_objection());
        let value = if afresh { "PENDING" } else { by_hand.map_or(values[position].as_str(), |field| field.value) };
        format!("- {}: {value}", VERDICT_LABELS[position][0])
    };
    let lines = (0..values.len()).map(line).collect::<Vec<_>>().join("\n");
    old.iter().for_each(|field| {
        edit.delete_line(field.line);
    });
    match old.first() {
        Some(first) => edit.insert_lines(first.line.index, lines),
        None => edit.add_to(VERDICT, &lines, |_| false),
    };
}
