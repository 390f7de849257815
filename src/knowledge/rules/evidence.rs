use super::prelude::{verification, *};
use crate::base::text::split_number;

pub(super) const RULE: Rule = Rule {
    slugs: &["evidence"],
    doc: "A criterion's Evidence says what was seen: a test count, an exit code with output, or `manual review — \
          observed <what>`. An opinion or a single word is none.",
    check,
};

fn check(subject: &Subject, report: &mut Report) -> Result<()> {
    let is_due = subject.is_in(&[State::Reflect, State::Pivot, State::Close]);
    let rows = subject.verification.iter().flat_map(verification::criteria);
    for row in rows.filter(|row| is_due || !row.says("PENDING")) {
        let evidence = row.evidence;
        let opinions = ["looks good", "seems to work", "lgtm", "ok", "fine", "good"];
        let is_count = split_number(evidence).and_then(|(_, rest)| split_number(rest.strip_prefix('/')?)).is_some();
        let fault = if matches!(evidence, "" | "-") {
            "has empty Evidence".into()
        } else if opinions.iter().any(|opinion| evidence.eq_ignore_ascii_case(opinion)) {
            format!("has weak Evidence: \"{evidence}\"")
        } else if !evidence.contains(char::is_whitespace) && !is_count && evidence.is_ascii() {
            format!("has single-word Evidence: \"{evidence}\"")
        } else {
            continue;
        };
        let message = format!("verification.md Criteria row \"{}\" {fault}", row.criterion);
        report
            .add(Warning, VERIFICATION, message)
            .at(row.line)
            .hint("Give a test count, an exit code with output, or what you observed.");
    }
    Ok(())
}
