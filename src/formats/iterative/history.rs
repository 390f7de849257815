//! Reads transitions from lines of history.

use crate::base::markdown::Line;
use crate::base::text::{Loose, unmarked};
use crate::model::{State, Transition};

/// The moves that a line records: more than one in `PLAN → EXECUTE → REFLECT`, none in `renamed foo → bar`.
pub fn transitions<'a>(line: &Line<'a>) -> Vec<Transition<'a>> {
    let opened = line.text.trim_start().strip_prefix("<!--").map(|rest| Line { text: rest, ..*line });
    let text = match opened {
        Some(inside) => inside.item().map_or(inside.text, |item| item.text),
        None => line.item().map_or("", |item| item.text),
    };
    let mut moves = Vec::new();
    let (mut from, mut rest) = State::split_word(past_stamp(text));
    while let Some(after) = past_arrow(rest) {
        let (to, after) = State::split_word(after);
        let transition = Transition { from, to, line: line.index };
        let shouted = |word: &str| !word.is_empty() && !word.contains(char::is_lowercase);
        let known = [transition.source(), transition.target()].iter().flatten().count();
        if known == 2 || (known == 1 && shouted(from) && shouted(to)) {
            moves.push(transition);
        }
        (from, rest) = (to, after);
    }
    moves
}

/// Skips a leading time or iteration number.
fn past_stamp(mut text: &str) -> &str {
    while let Some((word, rest)) = text.split_once(' ') {
        let bare = word.trim_matches(|c: char| !c.is_alphanumeric());
        let is_label = ["iter", "iteration", "utc"].iter().any(|label| bare.eq_ignore_ascii_case(label));
        let is_stamp = bare.is_empty() || bare.starts_with(|c: char| c.is_ascii_digit()) || bare.begins("iter-");
        if !is_label && !is_stamp {
            break;
        }
        text = rest;
    }
    text
}

fn past_arrow(text: &str) -> Option<&str> {
    let mut text = unmarked(text);
    if text.starts_with('(') {
        text = unmarked(text.split_once(')')?.1);
    }
    ["→", "->", "-->", "=>"].iter().find_map(|arrow| text.strip_prefix(arrow))
}

/// Whether a decision's phase is a pivot: `PIVOT`, `… → PIVOT` or `PIVOT → …`.
pub fn is_pivot_phase(phase: &str) -> bool {
    let phase = phase.replace("->", "→");
    let is_pivot = |side: Option<&str>| side.and_then(|side| State::from_word(unmarked(side))) == Some(State::Pivot);
    is_pivot(phase.split('→').next()) || is_pivot(phase.rsplit('→').next())
}
