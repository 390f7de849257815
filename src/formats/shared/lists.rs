//! The lists in a plan's sections, with their wrapped lines joined.

use super::is_placeholder_line;
use crate::base::markdown::{Document, Line, Section};
use crate::base::text::one_line;

/// An outermost list item, with the lines that continue it.
pub struct Listed<'a> {
    pub line: Line<'a>,
    /// All its lines as one, without the bullet and the box.
    pub text: String,
}

pub fn items<'a>(section: &Section<'a>) -> Vec<Listed<'a>> {
    let mut items: Vec<Listed> = Vec::new();
    let (mut outer, mut is_open, mut after_gap) = (usize::MAX, false, false);
    for line in section.lines().filter(|line| !line.fenced) {
        match (line.item().filter(|item| item.indent <= outer.saturating_add(1)), items.last_mut()) {
            (Some(item), _) => {
                (outer, is_open) = (outer.min(item.indent), true);
                items.push(Listed { line, text: one_line(item.text) });
            }
            _ if line.is_blank() => {}
            (None, Some(last))
                if is_open && (line.text.starts_with([' ', '\t']) || !(after_gap || line.text.starts_with('#'))) =>
            {
                last.text.extend([" ", &one_line(line.text)]);
            }
            _ => is_open = false,
        }
        after_gap = line.is_blank();
    }
    items.retain(|item| !item.text.is_empty() && !super::is_placeholder_text(&item.text));
    items
}

/// Those of the sections that list success criteria which `is_wanted`, leaving out any that lies in another.
pub fn criteria_sections<'a>(document: &'a Document, is_wanted: impl Fn(&Section) -> bool) -> Vec<Section<'a>> {
    const NAMES: [&str; 3] = [crate::model::section::CRITERIA, "Acceptance Criteria", "Done When"];
    let is_named = |section: &Section| NAMES.iter().any(|name| section.heading.is(name));
    let mut found: Vec<Section> = document.sections().filter(is_named).filter(is_wanted).collect();
    found.dedup_by(|later, earlier| later.heading.line.index < earlier.end);
    found
}

/// The success criteria, in order: list items, or else table rows, or else lines.
pub fn criteria(section: &Section) -> Vec<String> {
    let mut found: Vec<String> = items(section).into_iter().map(|item| item.text).collect();
    if found.is_empty() {
        // The first cell is often only a number.
        let statement =
            |row: &crate::base::markdown::Row| row.cells.iter().find(|cell| cell.len() > 4).map(|cell| one_line(cell));
        found.extend(section.rows().iter().filter_map(statement));
    }
    if found.is_empty() {
        let says =
            |line: &Line| line.item().is_none() && !(line.is_blank() || line.fenced || is_placeholder_line(line));
        let prose = section.lines().filter(says).filter(|line| !line.text.starts_with(['#', '|']));
        found.extend(prose.map(|line| one_line(line.text)));
    }
    found.retain(|text| !is_evasion(text));
    found
}

/// Whether the text only puts off saying something.
pub fn is_evasion(text: &str) -> bool {
    let word = text.trim_matches(|c: char| !c.is_alphanumeric());
    ["", "tbd", "todo", "none", "n/a"].iter().any(|evasion| word.eq_ignore_ascii_case(evasion))
}
