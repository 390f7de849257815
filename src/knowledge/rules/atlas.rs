use super::prelude::*;

pub(super) const RULE: Rule = Rule {
    slugs: &["atlas-cap", "atlas-absent"],
    doc: "SYSTEM.md is read at the start of every plan, so it may have at most 300 lines.",
    check,
};

fn check(subject: &Subject, report: &mut Report) -> Result<()> {
    let (name, cap) = (shared::SYSTEM, shared::SYSTEM_CAP);
    match subject.project.workspace.document(&subject.project.shared(name))?.map(|atlas| atlas.line_count()) {
        None => {
            report.add_shared(Info, name, "plans/SYSTEM.md not found").slug("atlas-absent").hint(super::CREATED_LATER)
        }
        Some(lines) if lines > cap => {
            report
                .add_shared(Error, name, format!("plans/SYSTEM.md is {lines} lines (>{cap} cap)"))
                .hint("Drop what recent plans have not confirmed.");
        }
        Some(_) => {}
    }
    Ok(())
}
