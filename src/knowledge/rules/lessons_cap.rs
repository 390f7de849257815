use super::prelude::*;

pub(super) const RULE: Rule = Rule {
    slugs: &["lessons-cap", "lessons-absent"],
    doc: "LESSONS.md is read before every plan, so it may have at most 200 lines.",
    check,
};

fn check(subject: &Subject, report: &mut Report) -> Result<()> {
    let (name, cap) = (shared::LESSONS, shared::LESSONS_CAP);
    match subject.lessons.as_ref().map(|lessons| lessons.line_count()) {
        None => report
            .add_shared(Info, name, "plans/LESSONS.md not found")
            .slug("lessons-absent")
            .hint(super::CREATED_LATER),
        Some(lines) if lines > cap => {
            report
                .add_shared(Error, name, format!("plans/LESSONS.md is {lines} lines (>{cap} cap)"))
                .hint("Move the least important lessons to LESSONS-archive.md, oldest first.");
        }
        Some(_) => {}
    }
    Ok(())
}
