//! Recognises `DECISION <plan-id>/D-NNN` in comments, for every command that reads or marks anchors.

use std::ops::Range;

use memchr::memmem;

use super::comment_style::CommentStyle;
use crate::base::markdown::{Document, within};
use crate::base::text::is_word_char;
use crate::formats::shared::{DecisionId, PlanId};
use crate::world::boundary::Bytes;

pub const WORD: &str = "DECISION";
pub const STALE: &str = "[STALE]";

#[derive(Clone, Debug)]
pub struct Anchor {
    pub line: usize,
    /// What stands before `/D-`; empty in a bare anchor.
    pub prefix: String,
    pub id: String,
    pub stale: bool,
    /// The offset after the id's last digit, in the text that was searched.
    pub end: usize,
}

impl Anchor {
    /// The id as written.
    pub fn name(&self) -> String {
        if self.prefix.is_empty() { self.id.clone() } else { [&self.prefix, "/", &self.id].concat() }
    }

    pub fn has_bad_prefix(&self) -> bool {
        !self.prefix.is_empty() && !PlanId::is_valid(&self.prefix)
    }

    /// A bare anchor belongs to whichever plan is being looked at.
    pub fn belongs_to(&self, plan: &str) -> bool {
        self.prefix.is_empty() || self.prefix == plan
    }
}

/// The anchors of one line, or None if that depends on the lines around it.
pub fn in_line(text: &str, line: usize, style: CommentStyle) -> Option<Vec<Anchor>> {
    let mut found = Vec::new();
    for (start, anchor) in candidates(text) {
        if found.is_empty() && is_line_form(text, start, &anchor, style) {
            found.push(Anchor { line, ..anchor });
        } else if style.block || style.html {
            return None;
        }
    }
    Some(found)
}

/// The anchors of a whole file, in order, with the text that their offsets refer to.
pub fn in_file(bytes: Bytes, style: CommentStyle) -> (Document, Vec<Anchor>) {
    let document = Document::parse(bytes);
    let blocks = if style.block { block_comments(document.text(), style) } else { Vec::new() };
    let mut found = Vec::new();
    let mut last_line_form = None;
    for (start, anchor) in candidates(document.text()) {
        let line = document.line_at(start);
        let on_line = Anchor { end: anchor.end - line.start, ..anchor.clone() };
        if last_line_form != Some(line.index) && is_line_form(line.raw, start - line.start, &on_line, style) {
            last_line_form = Some(line.index);
        } else if !(within(&blocks, start) || style.html && within(&document.comments, start)) {
            continue;
        }
        found.push(Anchor { line: line.number(), ..anchor });
    }
    (document, found)
}

/// Everything shaped like an anchor, in a comment or not, with where it starts.
fn candidates(text: &str) -> impl Iterator<Item = (usize, Anchor)> {
    // A search for the first letter starts faster than one for the word, and most texts here are one line.
    memchr::memchr_iter(b'D', text.as_bytes()).filter_map(|start| {
        let spaced = text[start..].strip_prefix(WORD).filter(|_| !text[..start].ends_with(is_word_char))?;
        let name = spaced.strip_prefix([' ', '\t'])?.trim_start_matches([' ', '\t']);
        let prefix_end = name.bytes().position(|byte| byte == b'/' || byte.is_ascii_whitespace());
        let (prefix, id, rest) = match prefix_end.and_then(|end| Some((end, name[end..].strip_prefix('/')?))) {
            Some((end, tail)) if end > 0 && DecisionId::split(name).is_none() => {
                DecisionId::split(tail).map(|(id, rest)| (&name[..end], id, rest))?
            }
            _ => DecisionId::split(name).map(|(id, rest)| ("", id, rest))?,
        };
        let stale = rest.trim_start_matches([' ', '\t']).starts_with(STALE);
        let anchor =
            Anchor { line: 0, prefix: prefix.into(), id: id.as_str().into(), stale, end: text.len() - rest.len() };
        Some((start, anchor))
    })
}

fn is_line_form(line: &str, start: usize, anchor: &Anchor, style: CommentStyle) -> bool {
    let lead = line[..start].trim_ascii_end();
    let after_marker = style.line.iter().any(|marker| {
        // `///`, `//!` and `##` are comments too.
        let marked = lead.strip_suffix('!').unwrap_or(lead);
        let code = marked.trim_end_matches(char::from(marker.as_bytes()[0]));
        marked.ends_with(marker) && (code.is_empty() || code.ends_with([' ', '\t', '\u{FEFF}']))
    });
    after_marker && line[anchor.end..].chars().next().is_none_or(|next| next == ':' || next.is_whitespace())
}

/// The closed `/* … */` comments. A glob in a string or a line comment opens none.
fn block_comments(text: &str, style: CommentStyle) -> Vec<Range<usize>> {
    let bytes = text.as_bytes();
    let closer = memmem::Finder::new("*/");
    let mut blocks = Vec::new();
    let (mut at, mut line_end) = (0, 0);
    // A quote that did not close on this line will not close further along it.
    let mut unclosed_quotes = Vec::new();
    while at < bytes.len() {
        if at >= line_end {
            line_end = memchr::memchr(b'\n', &bytes[at..]).map_or(bytes.len(), |length| at + length + 1);
            unclosed_quotes.clear();
        }
        at = match (bytes[at], bytes.get(at + 1)) {
            (b'/', Some(b'*')) => {
                let Some(length) = closer.find(&bytes[at + 2..]) else { break };
                blocks.push(at..at + length + 4);
                at + length + 4
            }
            (b'/', Some(b'/')) if !style.line.is_empty() && (at == 0 || bytes[at - 1] != b':') => line_end,
            (b'\\', _) => at + 2,
            (quote @ (b'"' | b'\'' | b'`'), _) if !unclosed_quotes.contains(&quote) => {
                let length = string_length(&bytes[at..line_end]);
                unclosed_quotes.extend(length.is_none().then_some(quote));
                at + length.unwrap_or(1)
            }
            _ => at + 1,
        };
    }
    blocks
}

fn string_length(line: &[u8]) -> Option<usize> {
    let mut at = 1;
    while *line.get(at)? != line[0] {
        // A lone apostrophe, as in a Rust lifetime, must not pair with one in a comment that has begun since.
        if line[0] == b'\'' && line[at..].starts_with(b" /* ") {
            return None;
        }
        at += if line[at] == b'\\' { 2 } else { 1 };
    }
    Some(at + 1)
}
