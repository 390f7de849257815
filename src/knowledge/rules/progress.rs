use super::prelude::*;

pub(super) const RULE: Rule = Rule {
    slugs: &["progress"],
    doc: "progress.md should exist, with the sections Completed, In Progress and Remaining.",
    check,
};

fn check(subject: &Subject, report: &mut Report) -> Result<()> {
    let Some(document) = &subject.progress else {
        report
            .add(Warning, PROGRESS, "progress.md not found or empty")
            .hint("Restore it; `emit-template.mjs --name progress` shows its form.");
        return Ok(());
    };
    for name in ["Completed", "In Progress", "Remaining"].into_iter().filter(|name| document.section(name).is_none()) {
        report.add(Warning, PROGRESS, format!("progress.md missing section: ## {name}")).hint("Add the heading.");
    }
    Ok(())
}
