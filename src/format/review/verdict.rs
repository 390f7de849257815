//! Reads a reviewer's verdict. Whatever is in doubt is no verdict.

use crate::markdown::{Document, Heading};
use crate::text::{Loose, unmarked};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Verdict {
    Approve,
    RequestChanges,
    NeedsDiscussion,
}

impl Verdict {
    pub const ALL: [Self; 3] = [Self::Approve, Self::RequestChanges, Self::NeedsDiscussion];

    pub fn name(self) -> &'static str {
        ["APPROVE", "REQUEST_CHANGES", "NEEDS_DISCUSSION"][self as usize]
    }
}

/// The last verdict, outside code, comments and quotations. A line that only lists the choices is passed over.
pub fn of(feedback: &Document) -> Option<Verdict> {
    let mut below = "";
    for line in feedback.lines().rev().filter(|line| !line.fenced && !line.is_blank()) {
        let is_heading = Heading::of(line).is_some_and(|heading| heading.is("Verdict") && heading.title.len() < 12);
        let value = value(line.text).filter(|value| !unmarked(value).is_empty() || !is_heading);
        let value = value.map(|value| if unmarked(value).is_empty() { below } else { value });
        match value.or(is_heading.then_some(below)) {
            Some(value) if named(value) < Verdict::ALL.len() && !line.text.trim_start().starts_with('>') => {
                return choice(value);
            }
            _ => below = line.text,
        }
    }
    None
}

pub fn on_line(line: &str) -> Option<Verdict> {
    choice(value(line)?)
}

fn value(line: &str) -> Option<&str> {
    let lower = line.to_ascii_lowercase();
    let after = |(at, word): (usize, &str)| {
        line[at + word.len()..].trim_start_matches(['*', '_', ' ']).strip_prefix([':', '：'])
    };
    lower.match_indices("verdict").find_map(after)
}

fn spelled(value: &str) -> String {
    value.to_ascii_uppercase().replace("\\_", "_").replace([' ', '-'], "_")
}

fn named(value: &str) -> usize {
    let value = spelled(value);
    Verdict::ALL.iter().filter(|verdict| value.contains(verdict.name())).count()
}

fn choice(value: &str) -> Option<Verdict> {
    let words = spelled(value.trim_start_matches(|c: char| !c.is_alphanumeric() && c != '~'));
    let verdict = Verdict::ALL.into_iter().find(|verdict| words.starts_with(verdict.name()))?;
    let rest = &words[verdict.name().len()..];
    let rest = rest.strip_prefix('D').unwrap_or(rest);
    let next = rest.trim_start_matches(['_', '*', ',', '(']);
    let hedges = ["IF_", "ONLY_", "ONCE_", "AFTER_", "WHEN_", "UNLESS_", "?"].iter().any(|word| next.begins(word));
    let is_clear = named(value) == 1 && !hedges && !rest.starts_with(char::is_alphabetic);
    (verdict != Verdict::Approve || is_clear).then_some(verdict)
}
