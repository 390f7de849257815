use super::prelude::*;
use crate::formats::shared::compression;
use crate::knowledge::memory::consolidated::Consolidated;

pub(super) const RULE: Rule = Rule {
    slugs: &["compress-markers"],
    doc: "A consolidated file has at most one summary block, between its two markers and above the first plan \
          section.",
    check,
};

fn check(subject: &Subject, report: &mut Report) -> Result<()> {
    for (name, file) in [(shared::FINDINGS, &subject.all_findings), (shared::DECISIONS, &subject.all_decisions)] {
        if let Some(file) = file
            && let Some((severity, line, fault)) = fault(file)
        {
            report
                .add_shared(severity, name, fault)
                .at(file.document.line(line))
                .lead(format!("plans/{name}: "))
                .hint("Keep one block, opened and closed, above the first plan section.");
        }
    }
    Ok(())
}

fn fault(file: &Consolidated) -> Option<(Severity, usize, String)> {
    let markers = compression::markers(&file.document);
    let first = markers.first()?.line;
    let opens = markers.iter().filter(|marker| marker.opens).count();
    let closes = markers.len() - opens;
    if opens != closes {
        return Some((Error, first, format!("unbalanced compression markers ({opens} open, {closes} close)")));
    }
    // With equal counts, markers must alternate from an opener.
    if let Some((_, marker)) = markers.iter().enumerate().find(|(position, marker)| marker.opens != (position % 2 == 0))
    {
        let fault = if marker.opens { "nested compression markers" } else { "compression markers out of order" };
        return Some((Error, marker.line, fault.into()));
    }
    if opens > 1 {
        return Some((Error, markers[2].line, format!("{opens} compression blocks found")));
    }
    let is_late = file.starts.first().is_some_and(|(_, line)| *line < first);
    is_late.then(|| (Warning, first, "the compression block comes AFTER the first plan section".into()))
}
