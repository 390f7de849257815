//! Entries from three-file plans, step plans and reviews.

use super::entry::{Draft, Kind};
use super::read::Source;
use crate::base::markdown::Document;
use crate::base::path;
use crate::formats::recalled::{self, Parts, Topic};

pub fn entries(source: Source, document: &Document, drafts: &mut Vec<Draft>) {
    let Some(Parts { goal, sections, is_findings }) = recalled::parts(source.plan, path::name(source.file), document)
    else {
        return;
    };
    let first = drafts.len();
    let place = |goal: &str| document.line_at(document.text().find(goal).unwrap_or(0));
    drafts.extend(goal.map(|goal| source.draft(Kind::Summary, place(&goal), &goal)));

    let mut from = 0;
    for (section, topic) in sections {
        let start = section.heading.line.index;
        if start < from {
            continue;
        }
        let kind = match topic {
            Topic::Decisions => Kind::Decision,
            Topic::Failures => Kind::Attempt,
            Topic::Findings => Kind::Finding,
        };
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
