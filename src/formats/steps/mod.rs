//! A single-file step plan. Its steps are read as phases are. See `docs/light-plans.md`.

#[cfg(test)]
mod tests;

use super::Info;
use super::light::{Light, PROBLEMS};
use super::phases::entries::with_bullet;
use super::phases::seeds::plain;
use super::phases::{Phase, Unit, restyle, shapes};
use crate::base::clock::Moment;
use crate::base::markdown::{Document, Heading, Line, Splice, bullet};
use crate::base::text::{Loose, cut, fits, one_line};
use crate::formats::Shelf;
use crate::model::{self, Capabilities, Status, Step};
use crate::world::boundary::EntryKind;
use crate::world::project::PLANS;

pub const ROOT_FILE: &str = "PLAN.md";
pub const BLOCKERS: &str = "Blockers";
pub const DECISIONS: &str = "Decisions Made";
pub const NOTES: &str = "Notes";
pub const SUB_PLAN: &str = "Sub-plan";
/// The label that a result keeps when another takes its place.
pub const EARLIER_RESULT: &str = "Earlier result";
const FAILED: &str = " [FAILED]";
const TEXT_LIMIT: usize = 200;

pub fn file_name(now: Moment) -> String {
    format!("plan_{}.md", now.timestamp().replace(['-', ':', 'Z'], "").replace('T', "_"))
}

pub fn sub_plan_name(step: &str, now: Moment) -> String {
    format!("subplan_step{step}_{}", &file_name(now)["plan_00000000_".len()..])
}

pub fn is_file_name(name: &str) -> bool {
    fits(name, "plan_00000000_000000.md") || name.starts_with("subplan_step") && name.ends_with(".md")
}

/// Whether this is a step plan and not just any file with the name of one.
pub fn is_plan(document: &Document) -> bool {
    header(document, "Status").is_some() || document.headings().any(|heading| heading.title.begins("Step "))
}

/// The same for a file in any encoding, so that one which cannot be read is named and not passed over.
pub fn may_be_plan(bytes: &[u8]) -> bool {
    is_plan(&Document::parse(bytes.iter().copied().filter(|byte| matches!(byte, 1..0x80)).collect::<Vec<_>>()))
}

/// A field of the header, which is written as a heading.
pub fn header<'a>(document: &'a Document, label: &str) -> Option<(Line<'a>, &'a str)> {
    let fields = document.headings().filter(|heading| heading.level == 2);
    fields.into_iter().find_map(|heading| Some((heading.line, heading.line.field(label)?)))
}

/// The parent's file name and step, if this is a sub-plan.
pub fn parent(document: &Document) -> Option<(&str, &str)> {
    let (name, step) = (header(document, "Parent")?.1, header(document, "Parent Step")?.1);
    (!name.contains(['/', '\\']) && name.ends_with(".md")).then_some((name, step))
}

/// The file that the value of a [`SUB_PLAN`] bullet links to.
pub fn sub_plan_file(value: &str) -> Option<&str> {
    let target = value.rsplit_once("](")?.1.trim_start_matches([' ', '<']);
    Some(&target[..target.find(".md")? + ".md".len()])
}

/// A bullet of a step.
pub fn field<'a>(document: &'a Document, step: &Phase, label: &str) -> Option<(Line<'a>, &'a str)> {
    document.lines_in(step.lines.start + 1..step.lines.end).find_map(|line| Some((line, line.field(label)?)))
}

/// `steps` are each step and the lines under it.
pub fn seed(
    goal: &str,
    parent: Option<(&str, &str)>,
    steps: &[(Step, String)],
    decisions: &[String],
    now: Moment,
) -> String {
    let mut text = match parent {
        Some((name, step)) => format!("# Sub-Plan: {}\n\n## Parent: {name}\n## Parent Step: {step}\n", plain(goal)),
        None => format!("# Task: {}\n\n", plain(goal)),
    };
    let status = overall(&steps.iter().map(|(step, _)| step.clone()).collect::<Vec<_>>());
    text += &format!("## Status: {status}\n## Created: {}\n\n## Plan\n\n", now.timestamp());
    for (step, body) in steps {
        let mark = if step.status == Status::Failed { FAILED } else { "" };
        text += &format!("### Step {}{mark}: {}\n- Status: {}\n{body}\n", step.id, step.title, word(step.status));
    }
    let decisions: String = decisions.iter().map(|text| bullet(text) + "\n").collect();
    text + &format!("## {BLOCKERS}\n\n## {DECISIONS}\n{decisions}\n## {NOTES}\n")
}

fn word(status: Status) -> &'static str {
    match status {
        // The heading says that it failed, and the format has no word for it here.
        Status::Pending | Status::Failed => "PENDING ○",
        Status::InProgress => "IN_PROGRESS ⟳",
        Status::Done => "DONE ✓",
        Status::Blocked => "BLOCKED",
        Status::Skipped => "SKIPPED",
    }
}

/// The file with `step` in this status. `note` is its result, or why it failed or is blocked.
pub fn with_status(document: &Document, step: &Phase, status: Status, note: &str, now: Moment) -> Document {
    let mut edit = document.edit();
    let heading = document.line(step.lines.start);
    let label_end = heading.text.find(':').unwrap_or(heading.text.trim_end().len());
    let marked = step.failure_words().map(|words| words.start.saturating_sub(2)..words.end + 1);
    let marked =
        marked.filter(|range| document.text().get(range.clone()).is_some_and(|it| it.eq_ignore_ascii_case(FAILED)));
    match (marked, status == Status::Failed) {
        (None, true) => edit.replace(heading.start + label_end..heading.start + label_end, FAILED),
        (Some(range), false) => edit.delete(range),
        _ => &mut edit,
    };
    if !restyle::set_status_line(document, step, status, word(status), &mut edit) {
        edit.insert_lines(heading.index + 1, format!("- Status: {}", word(status)));
    }
    let (time, note) = (now.timestamp(), plain(cut(&one_line(note), TEXT_LIMIT)));
    let started = field(document, step, "Started").map(|(line, _)| line);
    let above = started.or_else(|| Some(document.line_at(step.status_words()?.start)));
    let place = above.map_or(heading.index + 1, |line| end_of_bullet(document, &line));
    let mut set = |label: &str, value: &str| {
        let old = field(document, step, label);
        let written = old.filter(|(line, old)| *old != value && says_something(document, line, old));
        if let Some((line, _)) = written {
            edit.replace(label_range(&line, label), EARLIER_RESULT);
        }
        if written.is_some() || set_value(old, value, &mut edit).is_none() {
            edit.insert_lines(place, format!("- {label}: {value}"));
        }
    };
    match status {
        Status::InProgress if started.is_none() => set("Started", &time),
        Status::Done => [("Completed", &time), ("Result", &note)].iter().for_each(|(label, value)| set(label, value)),
        Status::Skipped => set("Result", &note),
        // It is opened again, for the reason in `note`.
        Status::Pending if !note.is_empty() => {
            if let Some((line, _)) = field(document, step, "Result") {
                edit.replace(label_range(&line, "Result"), EARLIER_RESULT);
            }
            if let Some((line, _)) =
                field(document, step, "Completed").filter(|(_, value)| Moment::parse(value).is_some())
            {
                edit.delete_line(line);
            }
        }
        _ => {}
    }
    let mut edited = Document::parse(edit.apply());
    if matches!(status, Status::Failed | Status::Blocked) {
        let verb = if status == Status::Failed { "failed" } else { "is blocked" };
        edited = with_note(&edited, BLOCKERS, &format!("Step {} {verb}: {note}", step.step.id));
    }
    edited
}

fn label_range(line: &Line, label: &str) -> std::ops::Range<usize> {
    let at = line.start + line.text.to_ascii_lowercase().find(&label.to_ascii_lowercase()).unwrap_or_default();
    at..at + label.len()
}

/// The index of the line after a bullet and the lines indented under it.
fn end_of_bullet(document: &Document, bullet: &Line) -> usize {
    let indent = |line: &Line| line.text.len() - line.text.trim_start().len();
    let later = document.lines_in(bullet.index + 1..document.line_count());
    let goes_on = |line: &Line| !line.is_blank() && !line.fenced && indent(line) > indent(bullet);
    bullet.index + 1 + later.take_while(goes_on).count()
}

/// Whether a field holds more than a placeholder or a time.
fn says_something(document: &Document, line: &Line, value: &str) -> bool {
    let is_placeholder = ["[pending]", "pending", "tbd"].iter().any(|word| value.eq_ignore_ascii_case(word));
    let is_time = value.get(..10).is_some_and(|date| fits(date, "0000-00-00")) && value.matches(' ').count() < 2;
    value.contains(char::is_alphanumeric) && !is_placeholder && !is_time
        || end_of_bullet(document, line) > line.index + 1
}

fn set_value(field: Option<(Line, &str)>, value: &str, edit: &mut Splice) -> Option<()> {
    match field? {
        (line, "") => {
            edit.replace(line.end()..line.end(), format!("{}{value}", if line.raw.ends_with(' ') { "" } else { " " }))
        }
        (line, old) => edit.replace(line.range_of(old), value),
    };
    Some(())
}

/// The file with a bullet in one of its sections.
pub fn with_note(document: &Document, section: &str, text: &str) -> Document {
    Document::parse(with_bullet(document, document.section(section), &format!("## {section}"), text))
}

pub fn with_field(document: &Document, step: &Phase, label: &str, value: &str) -> Document {
    let mut edit = document.edit();
    if set_value(field(document, step, label), value, &mut edit).is_none() {
        edit.insert_lines(step.content_end(document), format!("- {label}: {value}"));
    }
    Document::parse(edit.apply())
}

/// `facts` are `key: value` texts.
pub fn with_checkpoint(document: &Document, facts: &[String], now: Moment) -> Document {
    let bullets: Vec<String> = facts.iter().map(|fact| bullet(&one_line(fact))).collect();
    let text = format!("\n## Checkpoint [{}]\n{}", now.timestamp(), bullets.join("\n"));
    Document::parse(document.edit().append_lines(text).apply())
}

/// What the header should say. A plan with a failed step is never complete.
pub fn overall(steps: &[Step]) -> &'static str {
    let has = |status| steps.iter().any(|step| step.status == status);
    match () {
        _ if !steps.is_empty() && steps.iter().all(Step::is_finished) => "COMPLETE",
        _ if has(Status::Failed) && !has(Status::InProgress) => "FAILED",
        _ if !steps.is_empty() && model::current(steps).is_none() => "BLOCKED",
        _ => "IN_PROGRESS",
    }
}

/// The file with its Status and Updated fields brought up to date.
pub fn stamped(document: &Document, now: Moment) -> Document {
    let steps: Vec<Step> = shapes::read(document, Unit::Step).into_iter().map(|phase| phase.step).collect();
    let mut edit = document.edit();
    let title = document.headings().next().filter(|heading: &Heading| heading.level == 1).map(|heading| heading.line);
    let last = ["Created", "Status"].iter().find_map(|label| header(document, label)).map(|(line, _)| line).or(title);
    for (label, value) in [("Status", overall(&steps)), ("Updated", &now.timestamp())] {
        if set_value(header(document, label), value, &mut edit).is_none() {
            edit.insert_lines(last.map_or(0, |line| line.index + 1), format!("## {label}: {value}"));
        }
    }
    Document::parse(edit.apply())
}

pub static FORMAT: Light = Light {
    unit: Unit::Step,
    info: Info {
        name: "steps",
        title: "Step plan",
        capabilities: Capabilities { stores_closing: true, marks_failed_steps: true, ..Capabilities::PLAIN },
        signs: &[PLANS, ROOT_FILE],
        shelves: &[
            Shelf {
                folder: "plans/.archive",
                is_plan: |entry| entry.kind == EntryKind::File && entry.name.ends_with(".md"),
                files: &[],
            },
            Shelf {
                folder: PLANS,
                is_plan: |entry| entry.kind == EntryKind::File && is_file_name(&entry.name),
                files: &[],
            },
        ],
        loose_files: &[ROOT_FILE],
        options: Some(&["step", "root", "under"]),
        step_shape: "### Step 1: <title>\n- Status: PENDING",
        most_listed: 20,
        problems: &PROBLEMS,
        ..Info::PLAIN
    },
};
