use super::prelude::decisions::{ASSESSMENT, TRADE_OFF};
use super::prelude::{decisions, *};
use crate::base::text::{Loose, one_line};
use crate::formats::shared::DecisionId;

pub(super) const RULE: Rule = Rule {
    slugs: &["decisions-schema"],
    doc: "Each `##` heading in decisions.md is an entry, `## D-NNN | <phase> | YYYY-MM-DD`, numbered from D-001 \
          without gaps. Every entry states its cost in a Trade-off field, and a pivot also has a Complexity \
          Assessment.",
    check,
};

fn check(subject: &Subject, report: &mut Report) -> Result<()> {
    let Some(log) = &subject.decisions else { return Ok(()) };
    let strays = decisions::stray_headings(log);
    for heading in &strays {
        let message = format!("non-conforming entry header: \"{}\"", heading.line.text.trim());
        let lead = format!("decisions.md:{} ", heading.line.number());
        report
            .add(Error, DECISIONS, message)
            .at(heading.line)
            .lead(lead)
            .hint("Write `## D-NNN | <phase> | YYYY-MM-DD`, or make it a `###` heading.");
    }
    let entries = subject.entries();
    if let Some((entry, expected)) = entries.iter().zip(1..).find(|(entry, expected)| entry.id.number() != *expected)
        // An entry whose header could not be read leaves no gap, and renumbering would break its anchors.
        && !strays.iter().any(|stray| is_unread(stray.title, &DecisionId::spell(expected)))
    {
        let message =
            format!("decisions.md sequence broken: expected {}, got {}", DecisionId::spell(expected), entry.id);
        report
            .add(Error, DECISIONS, message)
            .at(entry.line())
            .hint("Number the entries 1, 2, 3 in file order, and update any anchor that names one you change.");
    }
    for entry in entries.iter().filter(|entry| entry.conforms) {
        let mut fault = |severity, text: &str, hint: &str| {
            let message = format!("decisions.md {} (line {}) {text}", entry.id, entry.line().number());
            report.add(severity, DECISIONS, message).at(entry.line()).hint(hint);
        };
        let hint = "Write `**Trade-off**: <gain> **at the cost of** <price>`.";
        let body = one_line(entry.section.body());
        if entry.field_line(TRADE_OFF).is_none() {
            fault(Error, "missing **Trade-off**: line", hint);
        } else if !body.mentions("at the cost of") {
            fault(Warning, "has a Trade-off without \"at the cost of\"", hint);
        }
        if entry.is_pivot() && !body.mentions(&format!("**{ASSESSMENT}")) {
            let hint =
                "Add it: the lines and abstractions that the failed attempt added, and whether a simpler fix existed.";
            fault(Error, "is a PIVOT entry but missing **Complexity Assessment**", hint);
        }
    }
    Ok(())
}

fn is_unread(title: &str, id: &str) -> bool {
    title.contains(id) && decisions::heading_id(title).is_none()
}
