use super::prelude::{decisions, *};

pub(super) const RULE: Rule = Rule {
    slugs: &["preamble-missing", "preamble-mismatch"],
    doc: "decisions.md and summary.md name their plan near the top, as `*Plan: <plan-id>*`, so that a copy still \
          says where it came from. For a plan begun before 2026-05-07 a missing line only warns.",
    check,
};

fn check(subject: &Subject, report: &mut Report) -> Result<()> {
    let plan = &subject.folder.name;
    let hint = || format!("Write `*Plan: {plan}*` under the title.");
    for (file, document) in [(DECISIONS, &subject.decisions), (SUMMARY, &subject.summary)] {
        match document.as_ref().map(decisions::preamble) {
            Some(None) => {
                let message = format!("{file} has no \"*Plan: {plan}*\" line among its first 10");
                report.add(Severity::error_if(subject.strict), file, message).hint(hint());
            }
            Some(Some((line, named))) if named != plan => {
                let message = format!("{file} names \"{named}\" as its plan, but lies in \"{plan}\"");
                report.add(Error, file, message).slug("preamble-mismatch").at(line).hint(hint());
            }
            _ => {}
        }
    }
    Ok(())
}
