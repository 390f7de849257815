//! Adds, renames and removes phases that are headings. No other phase is numbered anew.

use super::language::{Language, Part};
use super::seeds::plain;
use super::{Phase, Unit};
use crate::markdown::Document;
use crate::text::split_number;

/// The file with one more pending phase after `after`, or else after the last, and the id that it got.
pub fn with_added(
    document: &Document,
    phases: &[Phase],
    unit: Unit,
    after: Option<&Phase>,
    title: &str,
    needs: &[&str],
) -> (Document, String) {
    let highest = phases.iter().filter_map(|phase| split_number(&phase.step.id)).map(|(number, _)| number).max();
    let id = highest.unwrap_or(0).saturating_add(1).to_string();
    let language = Language::of(document);
    let (word, status, depends) = match unit {
        Unit::Step => ("Step", "Status: PENDING ○".into(), "Depends on:"),
        Unit::Phase => (language.name(Part::Phase), format!("{} pending", language.status_label), "**DependsOn:**"),
    };
    let after = after.or(phases.last());
    let marks = after.and_then(|phase| document.line(phase.lines.start).text.split_whitespace().next());
    let mut lines = format!(
        "\n{} {word} {id}: {}\n- {status}",
        marks.filter(|marks| marks.starts_with('#')).unwrap_or("###"),
        plain(title)
    );
    if !needs.is_empty() {
        lines += &format!("\n- {depends} {word} {}", needs.join(", "));
    }
    let section = || {
        document
            .section("Plan")
            .or(super::language::section(document, Part::Phases))
            .map(|section| section.content_end())
    };
    let place = after.map(|phase| phase.content_end(document)).or_else(section).unwrap_or(document.line_count());
    (Document::parse(document.edit().insert_lines(place, lines).apply()), id)
}

/// None if the old title is not written in one piece.
pub fn with_title(document: &Document, phase: &Phase, title: &str) -> Option<Document> {
    let line = document.line(phase.lines.start);
    let at = line.text.rfind(&phase.step.title).filter(|_| !phase.step.title.is_empty())?;
    Some(Document::parse(
        document.edit().replace(line.start + at..line.start + at + phase.step.title.len(), plain(title)).apply(),
    ))
}

pub fn without(document: &Document, phase: &Phase) -> Document {
    let lines = document.start_of(phase.lines.start)..document.start_of(phase.lines.end);
    Document::parse(document.edit().delete(lines).apply())
}
