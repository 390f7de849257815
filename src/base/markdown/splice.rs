//! Edits that leave every other byte of a file as it was.

use std::collections::BTreeMap;
use std::ops::Range;

use super::document::Document;
use super::endings;
use super::line::Line;
use super::section::Section;

/// Ranges are offsets in the document's text, and new text is written with `\n`.
pub struct Splice<'a> {
    document: &'a Document,
    /// By start, end and turn.
    splices: BTreeMap<(usize, usize, usize), Vec<u8>>,
    ends_in_newline: bool,
}

impl<'a> Splice<'a> {
    pub(super) fn new(document: &'a Document) -> Self {
        Self { document, splices: BTreeMap::new(), ends_in_newline: document.is_ended() }
    }

    pub fn replace(&mut self, range: Range<usize>, text: impl AsRef<[u8]>) -> &mut Self {
        let (text, mut bytes) = (text.as_ref(), Vec::new());
        for (line, is_ended) in endings::split(text) {
            bytes.extend(&text[line]);
            bytes.extend(self.document.newline.bytes().filter(|_| is_ended));
        }
        self.splices.insert((range.start, range.end, self.splices.len()), bytes);
        self
    }

    pub fn delete(&mut self, range: Range<usize>) -> &mut Self {
        self.replace(range, "")
    }

    /// Puts whole lines in place of the lines with these indexes.
    pub fn replace_lines(&mut self, indexes: Range<usize>, lines: impl AsRef<[u8]>) -> &mut Self {
        let range = self.document.start_of(indexes.start)..self.document.start_of(indexes.end);
        if indexes.end >= self.document.line_count() && !std::mem::replace(&mut self.ends_in_newline, true) {
            // The last line has no ending. It needs one, unless it is being replaced.
            if range.is_empty() {
                self.replace(range.clone(), "\n");
            }
        }
        self.replace(range, [lines.as_ref(), b"\n"].concat())
    }

    pub fn insert_lines(&mut self, index: usize, lines: impl AsRef<[u8]>) -> &mut Self {
        self.replace_lines(index..index, lines)
    }

    pub fn append_lines(&mut self, lines: impl AsRef<[u8]>) -> &mut Self {
        self.insert_lines(self.document.line_count(), lines)
    }

    /// Replaces what a section says, and keeps the blank lines and comments that follow it.
    pub fn replace_body(&mut self, section: &Section, lines: &str) -> &mut Self {
        self.replace_lines(section.heading.line.index + 1..section.content_end(), lines)
    }

    /// Adds lines to the end of a `##` section, in place of those of its lines that are `stand_in`s.
    /// A missing section is made.
    pub fn add_to(&mut self, name: &str, lines: &str, stand_in: fn(&Line) -> bool) -> &mut Self {
        let Some(section) = self.document.section(name) else {
            return self.append_lines(format!("\n## {name}\n{lines}"));
        };
        for line in section.lines().filter(stand_in) {
            self.delete_line(line);
        }
        self.insert_lines(section.content_end(), lines)
    }

    /// Removes a line with its ending.
    pub fn delete_line(&mut self, line: Line) -> &mut Self {
        self.ends_in_newline |= line.index + 1 == self.document.line_count();
        self.delete(line.whole())
    }

    pub fn apply(&self) -> Vec<u8> {
        self.apply_within(0..self.document.text.len())
    }

    /// The edited bytes of one part of the file. Where ranges overlap, the overlap goes once.
    pub fn apply_within(&self, part: Range<usize>) -> Vec<u8> {
        let source = &*self.document.bytes;
        let to_source = SourceOffsets::of(source);
        let mut edited = Vec::with_capacity(part.len());
        let mut copied = part.start;
        for ((start, end, _), bytes) in &self.splices {
            if part.start <= *start && *end <= part.end {
                edited.extend(&source[to_source.at(copied)..to_source.at(copied.max(*start))]);
                edited.extend(bytes);
                copied = copied.max(*end);
            }
        }
        edited.extend(&source[to_source.at(copied)..to_source.at(part.end)]);
        edited
    }
}

impl Document {
    /// The file's own bytes for these ranges of its text.
    pub fn source_of(&self, ranges: &[Range<usize>]) -> Vec<&[u8]> {
        let to_source = SourceOffsets::of(&self.bytes);
        ranges.iter().map(|range| &self.bytes[to_source.at(range.start)..to_source.at(range.end)]).collect()
    }
}

/// Pairs of text and file offsets. They drift apart where a stray byte was read as U+FFFD, which must not be saved.
struct SourceOffsets(Vec<(usize, usize)>);

impl SourceOffsets {
    fn of(source: &[u8]) -> Self {
        let mut pairs = vec![(0, 0)];
        let (mut text, mut file) = (0, 0);
        for chunk in bstr::ByteSlice::utf8_chunks(source).filter(|chunk| !chunk.invalid().is_empty()) {
            text += chunk.valid().len() + char::REPLACEMENT_CHARACTER.len_utf8();
            file += chunk.valid().len() + chunk.invalid().len();
            pairs.push((text, file));
        }
        Self(pairs)
    }

    fn at(&self, offset: usize) -> usize {
        let (text, file) = self.0[self.0.partition_point(|(text, _)| *text <= offset) - 1];
        file + (offset - text)
    }
}
