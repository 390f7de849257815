use super::prelude::{findings, *};

pub(super) const RULE: Rule = Rule {
    slugs: &["findings"],
    doc: "A plan needs at least three findings in the Index of findings.md before PLAN.",
    check,
};

fn check(subject: &Subject, report: &mut Report) -> Result<()> {
    let hint = "Explore further, and list each finding under `## Index`.";
    let Some(document) = &subject.findings else {
        report.add(Warning, FINDINGS, "findings.md not found or empty").hint(hint);
        return Ok(());
    };
    let count = findings::indexed(document).len();
    if count < crate::model::MIN_FINDINGS && subject.is_in(&[State::Plan, State::Execute, State::Reflect, State::Pivot])
    {
        let message = format!("Only {count} indexed findings (at least {} before PLAN)", crate::model::MIN_FINDINGS);
        report.add(Warning, FINDINGS, message).hint(hint);
    }
    Ok(())
}
