//! Headings and what lies under them.

use super::document::Document;
use super::line::Line;
use super::table::{self, Row};
use crate::base::text::{Loose, unmarked};

#[derive(Clone, Copy)]
pub struct Heading<'a> {
    pub line: Line<'a>,
    pub level: usize,
    pub title: &'a str,
}

#[derive(Clone, Copy)]
pub struct Section<'a> {
    pub document: &'a Document,
    pub heading: Heading<'a>,
    /// The index of the first line after it.
    pub end: usize,
}

impl<'a> Heading<'a> {
    pub fn of(line: Line<'a>) -> Option<Self> {
        let marked = line.text.trim_start_matches(' ');
        let title = marked.trim_start_matches('#');
        let level = marked.len() - title.len();
        let spaced = title.is_empty() || title.starts_with(char::is_whitespace);
        let is_heading = !line.fenced && line.text.len() - marked.len() < 4 && (1..=6).contains(&level) && spaced;
        is_heading.then(|| Self { line, level, title: title.trim() })
    }

    /// 0 if this is the heading `name`, with a colon or a remark at most; 1 if it goes on, as in `name / more`.
    pub(super) fn distance_from(&self, name: &str) -> Option<u8> {
        let mut rest = self.title.trim_start_matches(|c: char| !c.is_alphanumeric());
        for word in name.split(' ') {
            rest = rest.trim_start();
            rest = rest.after(word).or_else(|| rest.after("and").filter(|_| word == "&"))?;
        }
        let remark = unmarked(rest);
        if remark.is_empty() || remark == ":" || remark.starts_with(['(', '#']) {
            Some(0)
        } else {
            (remark.starts_with(['/', ':', '—', '–']) || remark.starts_with("- ")).then_some(1)
        }
    }

    pub fn is(&self, name: &str) -> bool {
        self.distance_from(name).is_some()
    }
}

impl<'a> Section<'a> {
    pub fn lines(&self) -> impl DoubleEndedIterator<Item = Line<'a>> + Clone + use<'a> {
        self.document.lines_in(self.heading.line.index + 1..self.end)
    }

    /// The text under the heading, outside comments and trimmed.
    pub fn body(&self) -> &'a str {
        self.document.visible()[self.heading.line.next..self.document.start_of(self.end)].trim()
    }

    /// The index of the line after the last one that says something.
    pub fn content_end(&self) -> usize {
        let last = self.lines().rfind(|line| !line.is_blank()).unwrap_or(self.heading.line);
        // A comment that opens on that line must not swallow what is added after it.
        let open = self.document.comment_at(last.end());
        open.map_or(last.index, |comment| self.document.line_at(comment.end - 1).index) + 1
    }

    /// The rows of its tables, without their headers and rules.
    pub fn rows(&self) -> Vec<Row<'a>> {
        table::body_rows(self.lines())
    }
}
