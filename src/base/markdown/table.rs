//! Pipe tables.

use super::line::Line;

pub struct Row<'a> {
    pub line: Line<'a>,
    /// Trimmed, with their escapes still in them.
    pub cells: Vec<&'a str>,
}

impl<'a> Row<'a> {
    pub fn of(line: Line<'a>) -> Option<Self> {
        let inner = line.text.trim().strip_prefix('|').filter(|_| !line.fenced)?;
        let mut cells = Vec::new();
        let mut start = 0;
        for at in memchr::memchr_iter(b'|', inner.as_bytes()).filter(|at| !inner[..*at].ends_with('\\')) {
            cells.push(inner[start..at].trim());
            start = at + 1;
        }
        if start < inner.len() {
            cells.push(inner[start..].trim());
        }
        Some(Self { line, cells })
    }

    pub fn is_rule(&self) -> bool {
        let dashes = |cell: &&str| cell.contains('-') && cell.bytes().all(|byte| matches!(byte, b'-' | b':'));
        !self.cells.is_empty() && self.cells.iter().all(dashes)
    }

    pub fn cell(&self, column: usize) -> &'a str {
        self.cells.get(column).copied().unwrap_or_default()
    }
}

pub(super) fn body_rows<'a>(lines: impl Iterator<Item = Line<'a>>) -> Vec<Row<'a>> {
    let mut rows: Vec<Row> = Vec::new();
    for row in lines.filter_map(Row::of) {
        if row.is_rule() {
            rows.pop_if(|header| header.line.index + 1 == row.line.index);
        } else {
            rows.push(row);
        }
    }
    rows
}

/// Text that stays inside one cell.
pub fn escape_cell(text: &str) -> String {
    // A code span cannot shelter a comment opener here: its backtick may pair with one in another cell.
    super::inert(&crate::base::text::one_line(text).replace("<!--", "&lt;!--")).replace("\\|", "|").replace('|', "\\|")
}
