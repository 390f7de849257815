use super::prelude::*;
use crate::model::limits::Counts;

pub(super) const RULE: Rule = Rule {
    slugs: &["state-comment-anomaly"],
    doc: "A stray `<!--` in state.md can hide history from a reader. The limits still count what it hides.",
    check,
};

fn check(subject: &Subject, report: &mut Report) -> Result<()> {
    let Some(file) = &subject.state_file else { return Ok(()) };
    let hint = "Close or remove the comment, or put its opener in backticks.";
    if let Some(line) = file.document.unclosed_comment.map(|offset| file.document.line_at(offset)) {
        let lead = format!("state.md line {}: ", line.number());
        report.add(Warning, STATE, "a `<!--` opens here and never closes").at(line).lead(lead).hint(hint);
    }
    let (raw, visible) = (subject.counts.rounds, Counts::of(None, &file.transitions(), 0).rounds);
    if raw != visible {
        let message = format!(
            "state.md has {raw} EXECUTE → REFLECT record(s) in the raw text but {visible} after comments are removed"
        );
        report.add(Warning, STATE, message).hint(hint);
    }
    Ok(())
}
