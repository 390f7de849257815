//! findings.md, and the shapes of the files under `findings/`.

use crate::base::markdown::{Document, Line, Link, links};
use crate::base::text::{Loose, is_number};

pub const INDEX: &str = "Index";
pub const CONSTRAINTS: &str = "Key Constraints";
pub const CORRECTIONS: &str = "Corrections";

/// Whether the line is one of the seed's hints, which the first entry replaces.
pub fn is_hint(line: &Line) -> bool {
    super::is_placeholder_line(line) || (line.is_note() && line.text.contains("[CORRECTED iter-N]"))
}

fn index_lines(findings: &Document) -> impl Iterator<Item = Line<'_>> {
    findings.section(INDEX).into_iter().flat_map(|section| section.lines()).filter(|line| !line.fenced)
}

/// The outermost items of the Index.
pub fn indexed(findings: &Document) -> Vec<Line<'_>> {
    let is_finding = |line: &Line| line.item().is_some_and(|item| item.indent < 2 && !item.text.is_empty());
    index_lines(findings).filter(is_finding).collect()
}

pub fn index_links(findings: &Document) -> Vec<(Line<'_>, Link)> {
    index_lines(findings).flat_map(|line| links(line.text).into_iter().map(move |link| (line, link))).collect()
}

/// The file that a link points to, or None for a URL or a place in the same page.
pub fn linked_file(target: &str) -> Option<String> {
    let scheme = target.split_once(':').map_or("", |(scheme, _)| scheme);
    let is_url = scheme.len() > 1 && scheme.chars().all(|c| c.is_ascii_alphanumeric() || matches!(c, '+' | '-'));
    let file = target.split('#').next().unwrap_or_default();
    (!is_url && !file.is_empty() && !file.starts_with("//")).then(|| file.replace("%20", " "))
}

/// The `##` sections that a file under `findings/` needs, by its name.
pub fn required_sections(name: &str) -> &'static [&'static str] {
    if is_numbered(name, "review-iter-") {
        &["Concerns", "Blind Spots", "Verdict"]
    } else if is_numbered(name, "hygiene-iter-") {
        &["Inherited", "Introduced", "Verdict"]
    } else {
        &["Summary", "Key Findings", "Constraints", "Code Patterns", "Risks"]
    }
}

fn is_numbered(name: &str, prefix: &str) -> bool {
    let numbers = name.after(prefix).and_then(|rest| rest.strip_suffix(".md"));
    numbers.is_some_and(|numbers| numbers.splitn(2, "-pass").all(is_number))
}

/// A line of the findings index without its link's target, which tells a reader nothing.
pub fn without_link(line: &Line) -> String {
    crate::base::text::unlinked(line.item().map_or(line.text, |item| item.text))
}
