use super::prelude::{FINDINGS_DIR, findings, *};
use crate::base::path;
use crate::base::text::Loose;

pub(super) const RULE: Rule = Rule {
    slugs: &["findings-topic"],
    doc: "A file under findings/ has the sections Summary, Key Findings, Constraints, Code Patterns and Risks. A \
          review has Concerns, Blind Spots and Verdict; a hygiene report has Inherited, Introduced and Verdict.",
    check,
};

fn check(subject: &Subject, report: &mut Report) -> Result<()> {
    for name in subject.folder.markdown_in(FINDINGS_DIR)? {
        let file = path::join(FINDINGS_DIR, &name);
        let Some(document) = subject.folder.read(&file)? else { continue };
        let has =
            |section: &str| document.headings().any(|heading| heading.level == 2 && heading.title.begins(section));
        let absent: Vec<&str> =
            findings::required_sections(&name).iter().copied().filter(|section| !has(section)).collect();
        if !absent.is_empty() {
            let message = format!("{file} missing required section(s): {}", absent.join(", "));
            report.add(Warning, &file, message).hint("Add each as a `##` heading, with `None` if nothing applies.");
        }
    }
    Ok(())
}
