use super::prelude::changelog::{Change, FIELD_NAMES};
use super::prelude::{CHANGELOG, changelog, *};

pub(super) const RULE: Rule = Rule {
    slugs: &["changelog-malformed", "changelog-dref-orphan"],
    doc: "A line of changelog.md has eight fields joined by ` | `: time, step, commit, path, operation, radius, \
          decision and reason. Its decision is `-` or an entry of decisions.md.",
    check,
};

fn check(subject: &Subject, report: &mut Report) -> Result<()> {
    let Some(log) = subject.folder.read(CHANGELOG)? else { return Ok(()) };
    let ids: std::collections::BTreeSet<_> = subject.entries().iter().map(|entry| entry.id.as_str()).collect();
    let mut orphans = Vec::new();
    for line in log.lines() {
        let Some(text) = changelog::data(&line) else { continue };
        let mut malformed = |message: String| {
            let lead = format!("changelog.md:{}: ", line.number());
            report
                .add(Warning, CHANGELOG, message)
                .at(line)
                .lead(lead)
                .hint("Correct the line; the notes at the top of the file give its form.");
        };
        match Change::parse(text) {
            Err(count) => malformed(format!("expected 8 pipe-separated fields, got {count}")),
            Ok(change) => {
                for (position, expected) in change.faults().iter().enumerate() {
                    if let Some(expected) = expected {
                        let (name, value) = (FIELD_NAMES[position], change.fields()[position]);
                        malformed(format!("attribute \"{name}\" must be {expected} (got \"{value}\")"));
                    }
                }
                if change.decision != "-" && subject.decisions.is_some() && !ids.contains(change.decision) {
                    orphans.push((line, change.decision));
                }
            }
        }
    }
    for (line, decision) in orphans {
        let message = format!("dref {decision} has no matching entry in decisions.md");
        report
            .add(Warning, CHANGELOG, message)
            .slug("changelog-dref-orphan")
            .at(line)
            .lead(format!("changelog.md:{} ", line.number()))
            .hint("Log that decision, or write `-`.");
    }
    Ok(())
}
