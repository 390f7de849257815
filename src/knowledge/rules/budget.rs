use super::prelude::{is_placeholder, plan, *};

pub(super) const RULE: Rule = Rule {
    slugs: &["budget-exceeded", "complexity"],
    doc: "From EXECUTE on, the Complexity Budget should be filled in, and the files and abstractions added should \
          be within their caps, unless the line says `(justified: <why>)`.",
    check,
};

fn check(subject: &Subject, report: &mut Report) -> Result<()> {
    let Some(document) = subject.plan.as_ref().filter(|_| subject.is_late()) else { return Ok(()) };
    if let Some(section) = document.section(plan::BUDGET).filter(is_placeholder) {
        report
            .add(Warning, PLAN, "Complexity Budget still holds a placeholder")
            .slug("complexity")
            .at(section.heading.line)
            .hint("Write `- Files added: 0/3 max` and `- New abstractions: 0/2 max`.");
        return Ok(());
    }
    for spent in plan::budget(document).iter().filter(|spent| spent.used > spent.cap && !spent.justified) {
        let message = format!("Complexity Budget exceeded: {} {}/{} max", spent.label, spent.used, spent.cap);
        report.add(Warning, PLAN, message).at(spent.line).hint("Cut back, or add `(justified: <why>)` to the line.");
    }
    Ok(())
}
