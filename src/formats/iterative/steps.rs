//! The steps of plan.md: `<n>. [ ] [IRREVERSIBLE] <text>  ← CURRENT [RISK: high — why] [deps: 1, 2]`.

use std::collections::BTreeSet;

use super::plan;
use crate::base::markdown::{Document, Heading, Line, Splice};
use crate::base::text::{Loose, one_line, split_digits, split_number};
use crate::formats::shared::lists::Listed;
use crate::model::{Status, Step};

pub const CURSOR: &str = "← CURRENT";

pub fn parse(document: &Document) -> Vec<Step> {
    let mut items = plan::listed(document, plan::STEPS);
    // Where steps are numbered, a bullet among them is a remark.
    if items.iter().any(|listed| number_of(listed).is_some()) {
        items.retain(|listed| number_of(listed).is_some());
    }
    let distinct: BTreeSet<&str> = items.iter().filter_map(number_of).collect();
    let step = |(position, listed): (usize, &Listed)| {
        // Markdown lets every item be numbered 1.
        let id = number_of(listed).filter(|_| distinct.len() == items.len());
        of(id.map_or((position + 1).to_string(), String::from), listed.line, &listed.text)
    };
    let mut steps: Vec<Step> = items.iter().enumerate().map(step).collect();
    let mut end = document.section(plan::STEPS).map_or(0, |section| section.end);
    for step in steps.iter_mut().rev() {
        let heading = document.lines_in(step.line..end).find(|line| Heading::of(*line).is_some());
        step.detail = step.line..heading.map_or(end, |line| line.index);
        end = step.line - 1;
    }
    steps
}

fn number_of<'a>(listed: &Listed<'a>) -> Option<&'a str> {
    listed.line.item()?.number
}

/// Reads the box on `line` and the tags in `text`.
pub fn of(id: String, line: Line, text: &str) -> Step {
    let status = match line.item().and_then(|item| item.mark) {
        Some("x" | "X") => Status::Done,
        Some("-") => Status::Skipped,
        _ if text.contains(CURSOR) => Status::InProgress,
        _ => Status::Pending,
    };
    let mut step = Step::new(id, String::new(), status, line.number());
    let mut parts = text.split('[');
    let mut title = parts.next().unwrap_or_default().to_string();
    for part in parts {
        match part.split_once(']') {
            Some((tag, rest)) if read_tag(&mut step, tag) => title.push_str(rest),
            _ => title.extend(["[", part]),
        }
    }
    step.title = one_line(&title.replace(CURSOR, "").replace("****", ""));
    step
}

fn read_tag(step: &mut Step, tag: &str) -> bool {
    let (name, value) = tag.split_once(':').unwrap_or((tag, ""));
    if name.trim().eq_ignore_ascii_case("irreversible") {
        step.irreversible = true;
    } else if name.trim().eq_ignore_ascii_case("risk") {
        step.risk =
            value.split(|c: char| !c.is_alphabetic()).find(|word| !word.is_empty()).map(str::to_ascii_lowercase);
    } else if name.trim().begins("dep") && !value.is_empty() {
        for word in value.split([',', ' ', ';']) {
            let range = split_number(word)
                .and_then(|(from, rest)| Some((from, split_number(rest.strip_prefix(['-', '–'])?)?.0)));
            match range {
                Some((from, to)) => step.deps.extend((from..=to).take(1000).map(|id| id.to_string())),
                None => step.deps.extend(Some(split_digits(word).0).filter(|id| !id.is_empty()).map(String::from)),
            }
        }
    } else {
        return false;
    }
    true
}

/// Puts this mark in the line's box, adding the box if there is none.
pub fn set_mark(edit: &mut Splice, line: Line, mark: &str) {
    let Some(item) = line.item() else { return };
    match item.mark {
        Some(old) => edit.replace(line.range_of(old), mark),
        None => edit.replace(line.range_of(&item.text[..0]), format!("[{mark}] ")),
    };
}

/// Takes the cursor off every step, and puts it on the line with this number.
pub fn move_cursor(document: &Document, edit: &mut Splice, to: Option<usize>) {
    for line in document.section(plan::STEPS).iter().flat_map(|section| section.lines()).filter(|line| !line.fenced) {
        match (line.text.find(CURSOR), to == Some(line.number())) {
            (Some(at), false) => {
                edit.delete(line.start + line.text[..at].trim_end().len()..line.start + at + CURSOR.len());
            }
            (None, true) => {
                let end = line.start + line.text.trim_end().len();
                edit.replace(end..end, format!("  {CURSOR}"));
            }
            _ => {}
        }
    }
}
