//! LESSONS.md and SYSTEM.md, which every plan reads, and which therefore have caps.

use super::is_placeholder_line;
use crate::base::markdown::{Document, Line, inline_text};
use crate::base::text::split_number;
use crate::formats::shared;
use crate::formats::shared::PlansFolder;
use crate::world::error::Result;
use crate::world::project::Project;

/// What `lesson --kind` takes, and the section that each goes to.
pub const KINDS: [(&str, &str); 4] = [
    ("pattern", "Recurring Patterns"),
    ("failure", "Failed Approaches (+ why)"),
    ("strategy", "Successful Strategies"),
    ("gotcha", "Codebase Gotchas"),
];
pub const USUAL_IMPORTANCE: u32 = 3;
pub const CRITICAL: u32 = 5;

fn importance(line: &Line) -> u32 {
    line.text.split_once("[I:").and_then(|(_, rest)| split_number(rest)).map_or(USUAL_IMPORTANCE, |(number, _)| number)
}

/// Returns false if the file has that lesson already.
pub fn add(project: &Project, section: &str, text: &str, importance: u32) -> Result<bool> {
    let lessons = project.shared_document(shared::LESSONS)?;
    let text = inline_text(text).replace("[I:", "[I ");
    let says_it =
        |line: Line| line.item().is_some_and(|item| item.text.split_once("] ").is_some_and(|(_, t)| t == text));
    if lessons.lines().any(says_it) {
        return Ok(false);
    }
    let added = lessons.edit().add_to(section, &format!("- [I:{importance}] {text}"), is_placeholder_line).apply();
    project.workspace.write(&project.shared(shared::LESSONS), added)?;
    Ok(true)
}

/// Moves what is over each cap to an archive beside the file, and says what it did.
pub fn keep_within_caps(project: &Project, plan: &str) -> Result<Vec<String>> {
    let mut notices = Vec::new();
    let lessons = project.shared_document(shared::LESSONS)?;
    let mut dispensable = bullets(&lessons);
    dispensable.retain(|bullet| importance(&bullet[0]) < CRITICAL);
    // New lessons are added last, so among equals the first is the oldest.
    let by_importance = (0..CRITICAL).flat_map(|rank| dispensable.iter().filter(move |b| importance(&b[0]) == rank));
    notices.extend(trim(project, shared::LESSONS, &lessons, shared::LESSONS_CAP, by_importance.collect(), plan)?);

    let atlas = project.shared_document(shared::SYSTEM)?;
    if atlas.line_count() > shared::SYSTEM_CAP {
        // The deepest bullets of the longest sections go first, so that every section keeps its opening.
        let bullets = bullets(&atlas);
        let starts: Vec<usize> = atlas.headings().map(|heading| heading.line.index).collect();
        let depth =
            |index: usize| index - starts[..starts.partition_point(|start| *start < index)].last().unwrap_or(&0);
        let mut order: Vec<&Vec<Line>> = bullets.iter().collect();
        order.sort_by_key(|bullet| depth(bullet[0].index));
        order.reverse();
        notices.extend(trim(project, shared::SYSTEM, &atlas, shared::SYSTEM_CAP, order, plan)?);
    }
    Ok(notices)
}

/// Each outermost bullet with the indented lines under it.
fn bullets(document: &Document) -> Vec<Vec<Line<'_>>> {
    let mut bullets: Vec<Vec<Line>> = Vec::new();
    for line in document.lines().filter(|line| !line.is_blank()) {
        match bullets.last_mut() {
            _ if line.item().is_some_and(|item| item.indent == 0) => bullets.push(vec![line]),
            Some(last) if line.text.starts_with([' ', '\t']) && last[0].index + last.len() == line.index => {
                last.push(line)
            }
            _ => {}
        }
    }
    bullets
}

fn trim(
    project: &Project,
    name: &str,
    document: &Document,
    cap: usize,
    order: Vec<&Vec<Line>>,
    plan: &str,
) -> Result<Option<String>> {
    let mut excess = document.line_count().saturating_sub(cap);
    if excess == 0 || order.is_empty() {
        return Ok(None);
    }
    let archive_name = name.replace(".md", "-archive.md");
    let archive = project.workspace.document(&project.shared(&archive_name))?.unwrap_or_default();
    let (mut edit, mut saved, mut ranges) = (document.edit(), archive.edit(), Vec::new());
    for bullet in order {
        if excess > 0 {
            excess = excess.saturating_sub(bullet.len());
            ranges.push(bullet[0].start..bullet[bullet.len() - 1].end());
            bullet.iter().for_each(|line| {
                edit.delete_line(*line);
            });
        }
    }
    for bytes in document.source_of(&ranges) {
        saved.append_lines([bytes, format!(" [close: {plan}]").as_bytes()].concat());
    }
    project.workspace.write(&project.shared(&archive_name), saved.apply())?;
    project.workspace.write(&project.shared(name), edit.apply())?;
    Ok(Some(format!(
        "Moved {} bullet(s) from plans/{name} to plans/{archive_name}, to keep it within {cap} lines.",
        ranges.len()
    )))
}
