//! Decisions, errors, findings and progress: each goes into the table or list that the file already keeps.

use super::language::{self, LANGUAGES, Language, Part};
use super::marks::mentions_any;
use crate::base::markdown::{Document, Line, Row, Section, Splice, bullet, escape_cell};
use crate::base::text::Loose;

pub struct NewRow<'a> {
    /// The decision or the error, then its reason or resolution.
    pub texts: [&'a str; 2],
    pub date: &'a str,
    pub phase: &'a str,
    pub attempt: usize,
}

enum Column {
    Date,
    Phase,
    Attempt,
    Number,
    Text,
}

fn column(name: &str) -> Column {
    let is = |part| LANGUAGES.iter().any(|language| name.begins(language.name(part)));
    match () {
        _ if is(Part::Attempt) => Column::Attempt,
        _ if is(Part::Phase) => Column::Phase,
        _ if mentions_any(name, "date|time|fecha|datum|日期|时间|時間") => Column::Date,
        _ if name == "#" => Column::Number,
        _ => Column::Text,
    }
}

/// The plan with one more entry under `Part::Decisions` or `Part::Errors`.
pub fn with_entry(document: &Document, part: Part, entry: &NewRow) -> Vec<u8> {
    let mut edit = document.edit();
    let attempt = if entry.attempt > 0 { format!("attempt {}", entry.attempt) } else { String::new() };
    let Some(section) = language::section(document, part) else {
        let language = Language::of(document);
        let heading = format!("\n## {}\n{}", language.name(part), table_head(language, part));
        return with_entry(&Document::parse(edit.append_lines(heading).apply()), part, entry);
    };
    let rows = table(&section);
    let (Some(header), Some(last)) = (rows.first(), rows.last()) else {
        let parts = [entry.texts[0], &attempt, entry.texts[1]].into_iter().filter(|text| !text.is_empty());
        add_bullet(&section, &parts.collect::<Vec<_>>().join(" — "), &mut edit);
        return edit.apply();
    };
    let mut cells = Vec::new();
    let mut text_cells = Vec::new();
    let mut first = entry.texts[0].to_string();
    for name in &header.cells {
        cells.push(match column(name) {
            Column::Date => entry.date.into(),
            Column::Phase => entry.phase.into(),
            Column::Attempt => entry.attempt.to_string(),
            Column::Number => (rows.len() - 1).to_string(),
            Column::Text => {
                text_cells.push(cells.len());
                String::new()
            }
        });
    }
    if !attempt.is_empty() && !header.cells.iter().any(|name| matches!(column(name), Column::Attempt)) {
        first += &format!(" ({attempt})");
    }
    for (position, text) in [&first, entry.texts[1]].into_iter().enumerate() {
        let cell = &mut cells[text_cells.get(position).or(text_cells.last()).copied().unwrap_or_default()];
        *cell += &format!("{}{}", if cell.is_empty() || text.is_empty() { "" } else { " — " }, escape_cell(text));
    }
    let is_blank = rows.len() > 2 && last.cells.iter().all(|cell| cell.is_empty()) && last.line.raw == last.line.text;
    let end = last.line.index + 1;
    edit.replace_lines(end - usize::from(is_blank)..end, format!("| {} |", cells.join(" | "))).apply()
}

pub fn table_head(language: &Language, part: Part) -> String {
    let columns: &[Part] = if part == Part::Errors {
        &[Part::Error, Part::Attempt, Part::Resolution]
    } else {
        &[Part::Decision, Part::Rationale]
    };
    let names: Vec<&str> = columns.iter().map(|column| language.name(*column)).collect();
    format!("| {} |\n|{}", names.join(" | "), "---|".repeat(names.len()))
}

/// The section's first table, with its header and rule.
fn table<'a>(section: &Section<'a>) -> Vec<Row<'a>> {
    let rows: Vec<Row> = section.lines().skip_while(|line| Row::of(*line).is_none()).map_while(Row::of).collect();
    if rows.get(1).is_some_and(Row::is_rule) && !rows[0].cells.is_empty() { rows } else { Vec::new() }
}

/// What a section's rows and bullets say, a line each.
pub fn listed(section: &Section) -> Vec<String> {
    let filled = |row: &Row| row.cells.iter().filter(|cell| !cell.is_empty()).copied().collect::<Vec<_>>().join(" — ");
    let rows = section.rows().iter().map(filled).collect::<Vec<_>>();
    let items =
        section.lines().filter_map(|line| line.item()).filter(|item| item.indent < 2).map(|item| item.text.into());
    rows.into_iter().chain(items).filter(|text| text.contains(char::is_alphabetic) && !text.begins("none")).collect()
}

/// The same for every section that is this part of the plan.
pub fn listed_under(document: &Document, part: Part) -> Vec<String> {
    language::sections(document, part).iter().flat_map(listed).collect()
}

/// Adds a bullet at the end, or fills the empty one that a template left there. Further lines are indented under it.
pub fn add_bullet(section: &Section, text: &str, edit: &mut Splice) {
    let end = section.content_end();
    let is_empty = |line: Line| line.raw.trim() == "-";
    let start = end - usize::from(is_empty(section.document.line(end - 1)));
    edit.replace_lines(start..end, bullet(text));
}

/// The file with a bullet in `section`, which is added under `heading` if it is missing.
pub fn with_bullet(document: &Document, section: Option<Section>, heading: &str, text: &str) -> Vec<u8> {
    let mut edit = document.edit();
    match section {
        Some(section) => add_bullet(&section, text, &mut edit),
        None => {
            edit.append_lines(format!("\n{heading}\n{}", bullet(text)));
        }
    }
    edit.apply()
}

pub fn with_finding(findings: &Document, language: &Language, text: &str) -> Vec<u8> {
    let heading = format!("## {}", language.name(Part::Research));
    with_bullet(findings, language::section(findings, Part::Research), &heading, text)
}

/// progress.md with one more action in today's session.
pub fn with_action(progress: &Document, language: &Language, date: &str, text: &str) -> Vec<u8> {
    let session =
        progress.sections().filter(|section| section.heading.level == 2 && section.heading.title.contains(date)).last();
    let actions = session.map(|session| {
        let lines = session.heading.line.index..session.end;
        let is_actions =
            |part: &Section| LANGUAGES.iter().any(|language| part.heading.is(language.name(Part::Actions)));
        progress.sections().find(|part| lines.contains(&part.heading.line.index) && is_actions(part)).unwrap_or(session)
    });
    let heading = format!("## {}: {date}\n\n### {}", language.name(Part::Session), language.name(Part::Actions));
    with_bullet(progress, actions, &heading, text)
}
