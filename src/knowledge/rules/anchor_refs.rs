use super::prelude::decisions::ANCHOR_REFS;
use super::prelude::*;

pub(super) const RULE: Rule = Rule {
    slugs: &["anchor-refs-missing", "anchor-refs"],
    doc: "A decision that has an anchor in the code points back to it with an Anchor-Refs field. For a plan begun \
          before 2026-05-07 a missing field only warns.",
    check,
};

fn check(subject: &Subject, report: &mut Report) -> Result<()> {
    let mut places = std::collections::BTreeMap::new();
    for file in &subject.anchored {
        for anchor in file.anchors.iter().filter(|anchor| anchor.belongs_to(&subject.folder.name)) {
            places.entry(anchor.id.as_str()).or_insert((&file.path, anchor.line));
        }
    }
    for entry in subject.entries().iter().filter(|entry| entry.field_line(ANCHOR_REFS).is_none()) {
        if let Some((path, line)) = places.get(entry.id.as_str()) {
            let message = format!("decisions.md {} has an anchor in the code but no **Anchor-Refs**: line", entry.id);
            let slug = RULE.slugs[usize::from(!subject.strict)];
            report
                .add(Severity::error_if(subject.strict), DECISIONS, message)
                .slug(slug)
                .at(entry.line())
                .hint(format!("Add **Anchor-Refs**: `{path}:{line}` to the entry."));
        }
    }
    Ok(())
}
