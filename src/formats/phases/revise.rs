//! Adds, renames and removes phases that are headings. No other phase is numbered anew.

use super::language::{Language, Part, is_named};
use super::marks::mentions_any;
use super::seeds::step_title;
use super::{Phase, Unit};
use crate::base::markdown::Document;
use crate::base::text::split_number;
use crate::model::Step;

const AFTER_PHASES: &str =
    "errors|error log|notes|questions|blockers|risks|findings|references|progress|备注|问题|错误";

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
    let marks = after.and_then(|phase| document.line(phase.lines.start).text.trim_start().split(|c| c != '#').next());
    let mut lines = format!(
        "\n{} {word} {id}: {}\n- {status}",
        marks.filter(|marks| !marks.is_empty()).unwrap_or("###"),
        step_title(title)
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
pub fn with_title(document: &Document, step: &Step, title: &str) -> Option<Document> {
    let line = document.line(step.line - 1);
    let at = line.text.rfind(&step.title).filter(|_| !step.title.is_empty())?;
    Some(Document::parse(
        document.edit().replace(line.start + at..line.start + at + step.title.len(), step_title(title)).apply(),
    ))
}

/// The file without the phase, and the titles of the subsections that went with it. The plan's records stay.
pub fn without<'a>(document: &'a Document, phase: &Phase, is_last: bool) -> (Document, Vec<&'a str>) {
    let (mut edit, mut removed, mut from) = (document.edit(), Vec::new(), phase.lines.start);
    for section in document.sections() {
        let (title, start) = (section.heading.title, section.heading.line.index);
        if start <= phase.lines.start || start < from || start >= phase.lines.end {
            continue;
        }
        let is_record = [Part::Decisions, Part::Errors].iter().any(|part| is_named(&section, *part))
            || mentions_any(title, "decisions|决策|決策");
        // What follows the last phase is the plan's own, at whatever level it is written.
        let ends_phases = is_last && (is_record || section.heading.level == 1 || mentions_any(title, AFTER_PHASES));
        if is_record || ends_phases {
            edit.delete(document.start_of(from)..document.start_of(start));
            from = if ends_phases { phase.lines.end } else { section.end.min(phase.lines.end) };
        } else {
            removed.push(title);
        }
    }
    edit.delete(document.start_of(from)..document.start_of(phase.lines.end));
    (Document::parse(edit.apply()), removed)
}
