use super::prelude::*;
use crate::formats::shared::PlansFolder;
use crate::knowledge::memory::index;

pub(super) const RULE: Rule = Rule {
    slugs: &["index-orphan"],
    doc: "A row of INDEX.md should lead somewhere: to the plan's folder, or to its section in a consolidated file.",
    check,
};

fn check(subject: &Subject, report: &mut Report) -> Result<()> {
    let mut present = std::collections::BTreeSet::new();
    let folders = subject.project.plan_ids()?;
    let sections = subject.all_findings.iter().chain(&subject.all_decisions).flat_map(|all| &all.starts);
    present.extend(folders.iter().chain(sections.map(|(id, _)| id)).map(|id| id.as_str()));
    let retired = subject.project.workspace.entries(&subject.project.shared(shared::RETIRED_DIR))?.unwrap_or_default();
    present.extend(retired.iter().map(|entry| entry.name.as_str()));
    let mut orphans = subject.index.iter().flat_map(index::rows).filter(|(id, _)| !present.contains(id.as_str()));
    // A project that clears out old plan folders has hundreds, which would bury the rest of the report.
    if let Some((id, line)) = orphans.next() {
        let others = match orphans.count() {
            0 => String::new(),
            count => format!(" (and {count} more like it)"),
        };
        let message = format!("plans/INDEX.md lists {id}, which has neither a directory nor a merged section{others}");
        report
            .add_shared(Warning, shared::INDEX, message)
            .at(line)
            .hint("Restore the plan's folder, or remove the row.");
    }
    Ok(())
}
