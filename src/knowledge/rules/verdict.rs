use super::prelude::verification::{VERDICT, VERDICT_LABELS};
use super::prelude::{verification, *};
use crate::base::text::Loose;

pub(super) const RULE: Rule = Rule {
    slugs: &["verdict"],
    doc: "The Verdict of verification.md has five bullets in order: Criteria passed, Regressions, Scope drift, \
          Simplification blockers, Recommendation. PENDING is a warning in REFLECT and an error in CLOSE.",
    check,
};

fn check(subject: &Subject, report: &mut Report) -> Result<()> {
    let Some(document) = &subject.verification else { return Ok(()) };
    let (Some(fields), Some(section)) = (verification::verdict(document), document.section(VERDICT)) else {
        return Ok(());
    };
    // A subheading with none of the bullets is the verdict on one part, not the plan's.
    if section.heading.level > 2 && fields.is_empty() {
        return Ok(());
    }
    let label = |position: usize| VERDICT_LABELS[position][0];
    let absent = (0..VERDICT_LABELS.len()).filter(|position| fields.iter().all(|field| field.position != *position));
    let absent: Vec<&str> = absent.map(label).collect();
    let form = || format!("Write five bullets: {}.", VERDICT_LABELS.map(|spellings| spellings[0]).join(", "));
    if !absent.is_empty() {
        let message = format!("verification.md Verdict missing required bullet(s): {}", absent.join(", "));
        report.add(Error, VERIFICATION, message).at(section.heading.line).hint(form());
    }
    if let Some(pair) = fields.windows(2).find(|pair| pair[0].position > pair[1].position) {
        report
            .add(Error, VERIFICATION, "verification.md Verdict bullets are not in required order")
            .at(pair[1].line)
            .hint(form());
    }
    let pending: Vec<_> = fields.iter().filter(|field| field.value.begins("PENDING")).collect();
    if let Some(first) = pending.first().filter(|_| subject.is_in(&[State::Reflect, State::Close])) {
        let labels: Vec<&str> = pending.iter().map(|field| label(field.position)).collect();
        let message = format!("verification.md Verdict is still PENDING for: {}", labels.join(", "));
        report
            .add(Severity::error_if(subject.is_in(&[State::Close])), VERIFICATION, message)
            .at(first.line)
            .hint("Check the criteria, then fill in the Verdict.");
    }
    Ok(())
}
