//! Entries from three-file plans, step plans and reviews.

use super::entry::{Draft, Kind};
use super::read::Source;
use crate::base::markdown::{Document, Section};
use crate::base::path;
use crate::base::text::Loose;
use crate::formats::phases::language;
use crate::formats::phases::language::Part;
use crate::formats::{phases, review, steps};

pub fn entries(source: Source, document: &Document, drafts: &mut Vec<Draft>) {
    let name = path::name(source.file);
    let is_review = source.plan.starts_with(review::PREFIX);
    let is_findings =
        if is_review { name == review::TASK || name.starts_with("feedback-") } else { name == phases::FINDINGS };
    let is_foreign = name == steps::ROOT_FILE && !steps::is_plan(document);
    if is_review && !is_findings || is_foreign {
        return;
    }
    let first = drafts.len();
    let goal = phases::goal(document).filter(|_| !is_findings && name != phases::PROGRESS);
    let place = |goal: &str| document.line_at(document.text().find(goal).unwrap_or(0));
    drafts.extend(goal.map(|goal| source.draft(Kind::Summary, place(goal), goal)));

    let named = [(Part::Decisions, Kind::Decision), (Part::Errors, Kind::Attempt)]
        .map(|(part, kind)| (language::sections(document, part), kind));
    let kind_of = |section: &Section| {
        let heading = section.heading;
        let is_among =
            |all: &[Section]| all.binary_search_by_key(&heading.line.index, |it| it.heading.line.index).is_ok();
        let known = named.iter().find(|(all, _)| is_among(all)).map(|(_, kind)| *kind);
        match known {
            None if heading.is(steps::BLOCKERS) || heading.title.begins("Issues Enc") => Some(Kind::Attempt),
            None if heading.title.contains("[FAILED]") => Some(Kind::Attempt),
            None if heading.is(steps::NOTES) => Some(Kind::Finding),
            known => known,
        }
    };
    let mut from = 0;
    for section in document.sections() {
        let start = section.heading.line.index;
        let Some(kind) = (start >= from).then(|| kind_of(&section)).flatten() else { continue };
        if is_findings {
            source.blocks(document.lines_in(from..start), Kind::Finding, drafts);
        }
        source.blocks(document.lines_in(start..section.end), kind, drafts);
        from = section.end;
    }
    if is_findings {
        source.blocks(document.lines_in(from..document.line_count()), Kind::Finding, drafts);
    }
    // A step plan keeps its failures among its notes.
    for entry in drafts[first..].iter_mut().map(|draft| &mut draft.entry) {
        if entry.text.starts_with("Step ") && entry.text.contains(", attempt ") {
            entry.kind = Kind::Attempt;
        }
    }
}
