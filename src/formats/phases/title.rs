//! A status within a title, which may also use the same words and symbols for what they mean.

use std::ops::Range;

use super::marks::{Form, Statement, starts_with_any, symbol, word};
use super::remark;
use crate::base::markdown::Line;
use crate::base::text::Loose;
use crate::model::Status::Pending;

impl Statement {
    /// The status in a title, and the title without it.
    pub fn in_title(line: &Line, title: &str) -> Option<(Self, String)> {
        let mut best: Option<(Self, Range<usize>)> = None;
        let (mut previous, mut prose_end) = (' ', 0);
        for (at, c) in title.char_indices() {
            let bracket = ["[]", "()", "（）", "【】", "``", "**"].iter().find(|pair| pair.starts_with(c));
            let is_dash = matches!(c, '—' | '–' | '→' | '|' | ':' | '：') || (c == '-' && previous == ' ');
            let is_shout = previous == ' ' && at > 0 && c.is_ascii_uppercase() && title.len() - at <= 12;
            let is_symbol = symbol(c).is_some();
            let is_passed = previous == '\\' || at < prose_end || best.is_some() && c != '[';
            previous = c;
            if bracket.is_none() && !is_dash && !is_shout && !is_symbol || is_passed {
                continue;
            }
            let Some((mut found, rest)) = Self::leading(line, &title[at..]) else { continue };
            let mut end = title.len() - rest.len();
            let next = rest.trim_start_matches(' ');
            let stands_alone = !next.starts_with(char::is_alphabetic);
            let fits = match bracket.and_then(|pair| pair.chars().last()) {
                Some(closer) => {
                    let inside = rest.char_indices().take(120).find(|(_, c)| *c == closer);
                    end += inside.map_or(0, |(at, _)| at + closer.len_utf8());
                    let is_qualified = closer != '*' && starts_with_any(next, "for|on|in|at|with|as").is_some();
                    inside.is_some() && !title[end..].starts_with('(') && (stands_alone || is_qualified)
                }
                None if is_shout => next.is_empty() && !title[at..].contains(char::is_lowercase),
                None => stands_alone,
            };
            if !fits {
                // `✅ Complete the importer`: the symbol is the status, and the word is not.
                found.marks.truncate(usize::from(is_symbol));
                let Some(mark) = found.marks.first() else { continue };
                (found.status, end) = (mark.status, at + mark.range.len());
            }
            if at > 0 && (!is_dash || c == '→') && is_in_sentence(&title[..at], c, &title[end..]) {
                prose_end = end;
                continue;
            }
            best = Some((found, at..end));
            if c == '[' {
                break;
            }
        }
        let (mut found, mut place) = best?;
        let marks_end = found.marks.last()?.range.end - line.range_of(title).start;
        if marks_end + 1 < title.len() {
            found.take_remark(line, remark_in(title, &mut place, marks_end));
        }
        Some((found, [title[..place.start].trim_end(), &title[place.end..]].concat()))
    }

    /// Brackets that seem to hold a status, and hold none that we know: `[reviewing] Ship`, `Ship (almost done)`.
    pub fn unknown_in_title(line: &Line, title: &str) -> Option<(Self, String)> {
        let title = title.trim();
        let is_prose = |inside: &str| {
            inside.len() < 40 && inside.len() > 1 && !inside.contains(|c: char| c.is_ascii_digit() || c == ':')
        };
        let leading = title.strip_prefix('[').and_then(|rest| rest.split_once("] "));
        let leading = leading.filter(|(inside, _)| {
            line.item().is_some_and(|item| item.mark.is_none() && item.number.is_none()) && is_prose(inside)
        });
        let trailing = || {
            let (rest, inside) =
                title.strip_suffix([']', ')'])?.rsplit_once(['[', '(']).filter(|(rest, _)| !rest.ends_with('\\'))?;
            let last = inside.rsplit(' ').next().filter(|_| is_prose(inside))?;
            word(last).filter(|(.., length)| *length == last.len()).map(|_| (inside, rest))
        };
        let (inside, rest) = leading.filter(|(inside, _)| !inside.begins("irreversible")).or_else(trailing)?;
        Some((Self::single(line, inside, Pending, Form::Unknown), rest.into()))
    }

    /// Whether it may as well be the end of the title, as in `Add filter: completed`.
    pub fn may_end_title(&self, line: &Line, title: &str) -> bool {
        let [mark] = &self.marks[..] else { return false };
        let (before, said) = title.split_at(mark.range.start - line.range_of(title).start);
        let head = before.trim_end().strip_suffix([':', '→']).unwrap_or_default();
        let head = head.rsplit(['—', '–', '(', '[', '|', ':', '*']).next().unwrap_or_default();
        let is_shouted = said.chars().nth(1).is_some_and(char::is_uppercase);
        let head = head.rsplit(" - ").next().unwrap_or_default();
        matches!(mark.form, Form::Word(_)) && !is_shouted && head.trim().contains(' ')
    }
}

/// Whether a sentence runs through what stands between `before` and `after`, as in `Show ✅ on saved rows`.
fn is_in_sentence(before: &str, opener: char, after: &str) -> bool {
    let is_filler = |c: char| matches!(c, ' ' | '/' | '"' | '\'' | '“' | '”' | '\u{FE0F}') || symbol(c).is_some();
    let before = before[before.ceil_char_boundary(before.len().saturating_sub(60))..].trim_end_matches(is_filler);
    let after = after[..after.floor_char_boundary(60)].trim_start_matches(is_filler);
    let last = before.rsplit(' ').next().unwrap_or_default();
    if opener == '→' {
        return word(last.trim_start_matches('`')).is_some() || before.contains(" from ") || before.contains('→');
    }
    let next = after.split(' ').next().unwrap_or_default();
    let tells_of_status = word(after).is_some()
        || next.ends_with("ed")
        || matches!(next, "all" | "already" | "see" | "except" | "but")
        || after.contains(|c: char| c.is_ascii_digit());
    let takes_object = starts_with_any(last, "show|display|add|use|handle|render|print|mark|put") == Some("");
    let goes_on = after.starts_with(char::is_alphabetic);
    // Square brackets at the end are always a status, so that every title has a place for one.
    matches!(last, "the" | "to" | "into" | "with" | "as") && (goes_on || opener != '[')
        || matches!(last, "a" | "an" | "of" | "or" | "and") && goes_on
        || takes_object && goes_on && word(after).is_none_or(|(.., end)| end < after.len())
        || last.ends_with(char::is_alphanumeric)
            && after.starts_with(|c: char| c.is_ascii_lowercase())
            && !tells_of_status
}

/// The part of `title` that remarks on the status at `place`, whose last mark ends at `marks_end`.
/// `place` grows over a remark that is about progress, and so no part of the title.
fn remark_in<'a>(title: &'a str, place: &mut Range<usize>, marks_end: usize) -> &'a str {
    let inside = &title[marks_end..place.end];
    if inside.contains(|c: char| c.is_alphanumeric() || c == '?') {
        return &inside[..inside.floor_char_boundary(inside.len() - 1)];
    }
    let mut after = &title[place.end..];
    if !inside.is_empty() || !title[..place.start].contains(char::is_alphanumeric) || after.starts_with('*') {
        // The title itself may follow.
        let closer = after.find(')').filter(|_| after.trim_start().starts_with('('));
        after = &after[..closer.map_or(0, |at| after.len() - after[at..].trim_start_matches(')').len())];
    }
    if remark::casts_doubt(after) || after.trim_start_matches([' ', '(']).starts_with(remark::EARLIER) {
        place.end += after.len();
    }
    after
}
