//! A parsed file.

use std::borrow::Cow;
use std::ops::Range;

use bstr::ByteSlice;

use super::endings;
use super::hidden::{self, Block};
use super::line::Line;
use super::section::{Heading, Section};
use super::splice::Splice;
use crate::base::bytes::Bytes;

#[derive(Clone)]
pub struct Document {
    pub(super) bytes: Bytes,
    pub(super) text: String,
    pub(super) is_utf8: bool,
    /// `text` with its comments turned into spaces, so offsets are the same in both. None when it has no comment.
    visible: Option<String>,
    /// The line ending that this file uses.
    pub newline: &'static str,
    lines: Vec<Range<usize>>,
    blocks: Vec<Block>,
    headings: Vec<usize>,
    pub comments: Vec<Range<usize>>,
    /// Where a comment opens and never closes.
    pub unclosed_comment: Option<usize>,
    /// The indexes of lines that open a fence and never close it.
    pub unclosed_fences: Vec<usize>,
}

impl Default for Document {
    fn default() -> Self {
        Self::parse(Vec::new())
    }
}

impl Document {
    pub fn parse(bytes: impl Into<Bytes>) -> Self {
        let bytes = bytes.into();
        let text = bytes.to_str_lossy();
        let (is_utf8, text) = (matches!(text, Cow::Borrowed(_)), text.into_owned());
        let lines = split_lines(&text);
        let (blocks, unclosed_fences) = hidden::blocks(&text, &lines);
        let (comments, unclosed_comment) = hidden::comments(&text, &lines, &blocks);
        let visible = (!comments.is_empty()).then(|| hidden::blank(&text, &comments));
        let (newline, headings) = (endings::usual(&text), Vec::new());
        Self {
            bytes,
            text,
            is_utf8,
            visible,
            newline,
            lines,
            blocks,
            headings,
            comments,
            unclosed_comment,
            unclosed_fences,
        }
        .with_headings()
    }

    /// The same file read as if it had no comment marks, for counts that a stray `<!--` must not lower.
    pub fn with_comments_shown(&self) -> Self {
        Self { visible: None, ..self.clone() }.with_headings()
    }

    fn with_headings(mut self) -> Self {
        let visible = self.visible().as_bytes();
        let may_be = |range: &Range<usize>| visible[range.clone()].iter().take(4).any(|byte| *byte == b'#');
        let is_heading = |index: &usize| may_be(&self.lines[*index]) && Heading::of(self.line(*index)).is_some();
        self.headings = (0..self.lines.len()).filter(is_heading).collect();
        self
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// The text after any BOM.
    pub fn content(&self) -> &str {
        &self.text[self.start_of(0)..]
    }

    /// The file's own bytes.
    pub fn source(&self) -> &[u8] {
        &self.bytes
    }

    pub fn bytes(&self) -> Bytes {
        self.bytes.clone()
    }

    /// The text outside comments.
    pub fn visible(&self) -> &str {
        self.visible.as_deref().unwrap_or(&self.text)
    }

    pub fn is_blank(&self) -> bool {
        self.lines().all(|line| line.raw.trim().is_empty())
    }

    /// A final newline adds no line.
    pub fn line_count(&self) -> usize {
        self.lines.len()
    }

    /// The number of newlines, plus one.
    pub fn split_count(&self) -> usize {
        self.lines.len() + usize::from(self.is_ended())
    }

    /// Whether more text would start a line of its own.
    pub(super) fn is_ended(&self) -> bool {
        self.lines.last().is_none_or(|last| last.end < self.text.len())
    }

    pub fn line(&self, index: usize) -> Line<'_> {
        let range = self.lines[index].clone();
        Line {
            index,
            start: range.start,
            next: self.start_of(index + 1),
            raw: &self.text[range.clone()],
            text: &self.visible()[range],
            fenced: self.blocks[index] == Block::Fence,
        }
    }

    pub fn lines(&self) -> impl DoubleEndedIterator<Item = Line<'_>> + Clone {
        self.lines_in(0..self.lines.len())
    }

    pub fn lines_in(&self, indexes: Range<usize>) -> impl DoubleEndedIterator<Item = Line<'_>> + Clone {
        indexes.map(|index| self.line(index))
    }

    pub fn line_at(&self, offset: usize) -> Line<'_> {
        self.line(self.lines.partition_point(|line| line.start <= offset).saturating_sub(1))
    }

    /// Where a line starts; the end of the text for the index past the last.
    pub fn start_of(&self, index: usize) -> usize {
        self.lines.get(index).map_or(self.text.len(), |line| line.start)
    }

    pub fn headings(&self) -> impl Iterator<Item = Heading<'_>> {
        self.headings.iter().filter_map(|index| Heading::of(self.line(*index)))
    }

    pub fn sections(&self) -> impl Iterator<Item = Section<'_>> {
        self.headings().enumerate().map(|(position, heading)| {
            // A stray `# comment` outside a fence must not cut a section short.
            let ends = |next: &Heading| next.level <= heading.level && (next.level > 1 || heading.level == 1);
            let later = self.headings[position + 1..].iter().filter_map(|index| Heading::of(self.line(*index)));
            let end = later.into_iter().find(ends).map_or(self.lines.len(), |next| next.line.index);
            Section { document: self, heading, end }
        })
    }

    /// The section with this name: `##` before other levels, and the plain name before a longer form of it.
    pub fn section(&self, name: &str) -> Option<Section<'_>> {
        let rank = |section: &Section| Some((section.heading.level != 2, section.heading.distance_from(name)?));
        let ranked = self.sections().filter(|section| section.heading.level > 1);
        ranked.filter_map(|section| Some((rank(&section)?, section))).min_by_key(|(rank, _)| *rank).map(|(_, s)| s)
    }

    /// The comment that holds this offset.
    pub fn comment_at(&self, offset: usize) -> Option<&Range<usize>> {
        hidden::holder(&self.comments, offset)
    }

    pub fn edit(&self) -> Splice<'_> {
        Splice::new(self)
    }
}

/// Each line's range, without a BOM or its ending.
fn split_lines(text: &str) -> Vec<Range<usize>> {
    let body = text.strip_prefix('\u{FEFF}').unwrap_or(text);
    let start = text.len() - body.len();
    endings::split(body.as_bytes()).map(|(line, _)| start + line.start..start + line.end).collect()
}
