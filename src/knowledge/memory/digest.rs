//! What a plan's file contributes to its consolidated file.

use std::ops::Range;

use super::seeds::CROSS_PLAN_NOTE;
use super::{decisions, findings};
use crate::base::markdown::{Document, Heading, Line, Splice};
use crate::formats::shared::compression;

/// `home` is the plan's folder seen from `plans/`, where links must now lead.
pub fn of_findings(document: &Document, home: &str) -> Option<Vec<u8>> {
    digest(document, 0..0, |line, edit| {
        for (at, _) in line.text.match_indices("(findings/") {
            edit.replace(line.start + at + 1..line.start + at + 1, format!("{home}/"));
        }
    })
}

pub fn of_decisions(document: &Document) -> Option<Vec<u8>> {
    let holds_entry =
        |block: &Range<usize>| decisions::entries(document).iter().any(|entry| block.contains(&entry.line().index));
    digest(document, compression::block(document).filter(|block| !holds_entry(block)).unwrap_or_default(), |_, _| {})
}

/// The file without its title, notes, comments and unfilled hints, and with its headings one level down.
fn digest(document: &Document, left_out: Range<usize>, adjust: impl Fn(&Line, &mut Splice)) -> Option<Vec<u8>> {
    let is_section = |heading: &Heading| heading.level == 2 && !left_out.contains(&heading.line.index);
    let first_section = document.headings().find(is_section).map_or(usize::MAX, |heading| heading.line.index);
    let first_title = document.headings().next().filter(|heading| heading.level == 1).map(|title| title.line.index);
    let is_dropped = |line: &Line| {
        let in_header = line.index < first_section && (line.is_note() || Some(line.index) == first_title);
        let is_seed_hint = line.is_note() && findings::is_hint(line);
        let is_seed_note =
            !line.fenced && line.text.trim() == CROSS_PLAN_NOTE && line.index < first_section.saturating_add(10);
        let is_comment = line.is_blank() && !line.raw.trim().is_empty();
        in_header || is_seed_hint || is_seed_note || is_comment || left_out.contains(&line.index)
    };
    let mut dropped: Vec<bool> = document.lines().map(|line| is_dropped(&line)).collect();
    for section in document.sections().filter(|section| section.heading.level == 2) {
        let is_seeded = [findings::INDEX, findings::CONSTRAINTS, findings::CORRECTIONS];
        if is_seeded.iter().any(|name| section.heading.is(name))
            && section.lines().all(|line| line.is_blank() || dropped[line.index])
        {
            dropped[section.heading.line.index..section.end].fill(true);
        }
    }

    let mut edit = document.edit();
    let mut comments = document.comments.iter().peekable();
    for line in document.lines() {
        while let Some(comment) = comments.next_if(|comment| comment.start < line.next) {
            edit.delete(comment.clone());
        }
        if dropped[line.index] {
            edit.delete(line.whole());
        } else if !line.fenced {
            adjust(&line, &mut edit);
        }
    }
    let kept = edit.apply_within(document.start_of(0)..document.text().len());
    // Taking a comment out can uncover a heading or a fence, so what is left is read afresh.
    Some(contained(&Document::parse(kept.trim_ascii().to_vec()))).filter(|digest| !digest.is_empty())
}

/// The text with nothing that would end its section, or pair with a closer in another plan's.
fn contained(document: &Document) -> Vec<u8> {
    let stray = document.comments.first().map(|comment| comment.start).or(document.unclosed_comment);
    let document = document.with_comments_shown();
    let mut edit = document.edit();
    for line in document.lines().filter(|line| !line.fenced) {
        demote(&document, &line, &mut edit);
        let openers = line.text.match_indices("<!--").map(|(at, _)| line.start + at);
        for at in openers.filter(|at| stray.is_some_and(|stray| stray <= *at)) {
            edit.replace(at..at + 1, "&lt;");
        }
    }
    edit.apply()
}

fn demote(document: &Document, line: &Line, edit: &mut Splice) {
    let start = line.range_of(line.text.trim_start()).start;
    if Heading::of(*line).is_some_and(|heading| heading.level == 2) {
        edit.replace(start..start, "#");
    } else if document.unclosed_fences.binary_search(&line.index).is_ok() {
        edit.replace(start..start, "\\");
    }
}
