//! The states and which moves are legal.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::base::text::Loose;

#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum State {
    Init,
    Explore,
    Plan,
    Execute,
    Reflect,
    Pivot,
    Close,
    /// Written by `close` when the state could not be read.
    Unknown,
}

use State::*;

impl State {
    /// The states that a plan can be in.
    pub const ALL: [State; 6] = [Explore, Plan, Execute, Reflect, Pivot, Close];

    pub fn name(self) -> &'static str {
        match self {
            Init => "INIT",
            Explore => "EXPLORE",
            Plan => "PLAN",
            Execute => "EXECUTE",
            Reflect => "REFLECT",
            Pivot => "PIVOT",
            Close => "CLOSE",
            Unknown => "UNKNOWN",
        }
    }

    /// Reads one word, in any case. `RE-PLAN` is the old name of PIVOT.
    pub fn from_word(word: &str) -> Option<Self> {
        let joined = word.after("re").map(|rest| rest.trim_start_matches(is_joiner));
        if joined.is_some_and(|rest| rest.eq_ignore_ascii_case("plan")) {
            return Some(Pivot);
        }
        Self::ALL.into_iter().chain([Init, Unknown]).find(|state| word.eq_ignore_ascii_case(state.name()))
    }

    /// The word that `text` starts with, past any emphasis or emoji, and what follows it.
    pub fn split_word(text: &str) -> (&str, &str) {
        let text = text.trim_start_matches(|c: char| !c.is_alphanumeric());
        let end = text.find(|c: char| !c.is_alphabetic() && !is_joiner(c)).unwrap_or(text.len());
        text.split_at(text[..end].trim_end_matches(is_joiner).len())
    }

    pub fn can_move_to(self, target: State) -> bool {
        match target {
            Explore => matches!(self, Init | Plan | Reflect),
            Plan => matches!(self, Explore | Plan | Pivot),
            Execute => matches!(self, Plan | Reflect),
            Reflect => self == Execute,
            Pivot => self == Reflect,
            Close => self != Init,
            Init | Unknown => false,
        }
    }

    /// Whether a plan must have been written by now.
    pub fn is_late(self) -> bool {
        matches!(self, Execute | Reflect | Pivot | Close)
    }
}

fn is_joiner(c: char) -> bool {
    matches!(c, '-' | '_' | '\u{2010}'..='\u{2015}')
}

impl fmt::Display for State {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(self.name())
    }
}

/// A recorded move. Its words need not be states.
#[derive(Clone, Copy, Debug)]
pub struct Transition<'a> {
    pub from: &'a str,
    pub to: &'a str,
    /// The index of its line.
    pub line: usize,
}

impl Transition<'_> {
    pub fn source(&self) -> Option<State> {
        State::from_word(self.from)
    }

    pub fn target(&self) -> Option<State> {
        State::from_word(self.to)
    }

    pub fn is(&self, from: State, to: State) -> bool {
        self.source() == Some(from) && self.target() == Some(to)
    }

    pub fn is_legal(&self) -> bool {
        self.source().zip(self.target()).is_some_and(|(from, to)| from.can_move_to(to))
    }
}
