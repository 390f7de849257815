use super::prelude::*;

pub(super) const RULE: Rule = Rule {
    slugs: &["consolidated"],
    doc: "FINDINGS.md, DECISIONS.md, LESSONS.md and INDEX.md carry knowledge from plan to plan. `new` and `close` \
          create those that are missing.",
    check,
};

fn check(subject: &Subject, report: &mut Report) -> Result<()> {
    let present = [
        (shared::FINDINGS, subject.all_findings.is_some()),
        (shared::DECISIONS, subject.all_decisions.is_some()),
        (shared::LESSONS, subject.lessons.is_some()),
        (shared::INDEX, subject.index.is_some()),
    ];
    for (name, _) in present.iter().filter(|(_, present)| !present) {
        report.add_shared(Info, name, format!("plans/{name} not found")).hint(super::CREATED_LATER);
    }
    Ok(())
}
