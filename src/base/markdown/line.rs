//! One line, and the small structures that fit on one: list items, boxes and labels.

use std::ops::Range;

use crate::base::text::{Loose, split_digits, unmarked};

#[derive(Clone, Copy, Debug)]
pub struct Line<'a> {
    pub index: usize,
    pub start: usize,
    /// Where the next line starts.
    pub next: usize,
    pub raw: &'a str,
    /// With comments turned into spaces.
    pub text: &'a str,
    pub fenced: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct Item<'a> {
    /// In columns, of which a tab is four.
    pub indent: usize,
    /// The digits of a numbered item.
    pub number: Option<&'a str>,
    /// What is between the brackets of a leading `[ ]`.
    pub mark: Option<&'a str>,
    /// What follows the bullet and the box.
    pub text: &'a str,
}

impl<'a> Line<'a> {
    pub fn number(&self) -> usize {
        self.index + 1
    }

    pub fn end(&self) -> usize {
        self.start + self.raw.len()
    }

    /// The line with its ending.
    pub fn whole(&self) -> Range<usize> {
        self.start..self.next
    }

    pub fn is_blank(&self) -> bool {
        self.text.trim().is_empty()
    }

    /// Where `part`, a slice of this line's `text`, lies in the document.
    pub fn range_of(&self, part: &str) -> Range<usize> {
        let start = self.start + (part.as_ptr().addr() - self.text.as_ptr().addr());
        start..start + part.len()
    }

    pub fn item(&self) -> Option<Item<'a>> {
        Item::parse(self.text).filter(|_| !self.fenced)
    }

    /// The value after `label:`, whatever bullet, heading marks or emphasis surround the label.
    pub fn field(&self, label: &str) -> Option<&'a str> {
        if self.fenced {
            return None;
        }
        let text = Item::parse(self.text).map_or(self.text, |item| item.text);
        let opening = text.trim_start_matches(['#', '*', '_', ' ', '\t']);
        let mut rest = opening;
        for word in label.split(' ') {
            rest = rest.trim_start().after(word)?;
        }
        let closed_before_colon = rest.starts_with(['*', '_']);
        let value = rest.trim_start_matches(['*', '_', ' ']).strip_prefix([':', '：'])?;
        let emphasised = text[..text.len() - opening.len()].contains(['*', '_']);
        Some(if emphasised && !closed_before_colon { value.trim_start_matches(['*', '_']) } else { value }.trim())
    }

    /// Whether the whole line is in italics, as notes and hints are.
    pub fn is_note(&self) -> bool {
        let text = self.text.trim();
        let wrapped = |mark: char| text.strip_prefix(mark).and_then(|rest| rest.strip_suffix(mark));
        let inner = wrapped('*').or_else(|| wrapped('_'));
        !self.fenced && inner.is_some_and(|inner| !inner.starts_with(['*', '_', ' ']) && !unmarked(inner).is_empty())
    }
}

impl<'a> Item<'a> {
    pub(super) fn parse(line: &'a str) -> Option<Self> {
        let trimmed = line.trim_start_matches([' ', '\t']);
        let (digits, after_digits) = split_digits(trimmed);
        let rest = match digits.len() {
            0 => trimmed.strip_prefix(['-', '*', '+'])?,
            1..=9 => after_digits.strip_prefix(['.', ')'])?,
            _ => return None,
        };
        if !rest.is_empty() && !rest.starts_with(char::is_whitespace) {
            return None;
        }
        let rest = rest.trim();
        let boxed = split_box(rest);
        Some(Self {
            indent: line.bytes().take(line.len() - trimmed.len()).map(|byte| if byte == b'\t' { 4 } else { 1 }).sum(),
            number: Some(digits).filter(|digits| !digits.is_empty()),
            mark: boxed.map(|(mark, _)| mark),
            text: boxed.map_or(rest, |(_, text)| text),
        })
    }

    pub fn is_ticked(&self) -> bool {
        matches!(self.mark, Some("x" | "X"))
    }
}

/// The mark in a leading box, and what follows the box. `[]` and `[ x ]` are boxes as people type them.
fn split_box(text: &str) -> Option<(&str, &str)> {
    let inner = text.strip_prefix('[')?;
    let (inside, after) = inner.split_at(inner.bytes().take(8).position(|byte| byte == b']')?);
    let (mark, after) = (Some(inside.trim()).filter(|mark| !mark.is_empty()).unwrap_or(inside), &after[1..]);
    let is_box = match inside.chars().count() {
        1 => !after.starts_with('('),
        _ => inside.trim().chars().count() <= 1 && after.starts_with(char::is_whitespace),
    };
    is_box.then(|| (mark, after.trim_start()))
}
