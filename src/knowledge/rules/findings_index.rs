use super::prelude::{findings, *};
use crate::base::path;

pub(super) const RULE: Rule = Rule {
    slugs: &["findings-index"],
    doc: "Each link in the Index of findings.md must lead to a file, seen from the plan's folder.",
    check,
};

fn check(subject: &Subject, report: &mut Report) -> Result<()> {
    for (line, link) in subject.findings.iter().flat_map(findings::index_links) {
        let Some(file) = findings::linked_file(&link.target) else { continue };
        if subject.project.workspace.kind(&path::resolve(&subject.folder.dir, &file))?.is_none() {
            let message = format!("findings.md Index link does not resolve: {}", link.target);
            report.add(Error, FINDINGS, message).at(line).hint("Write that file, or correct the link.");
        }
    }
    Ok(())
}
