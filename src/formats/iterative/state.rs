//! state.md.

use std::cell::OnceCell;

use super::history;
use crate::base::clock::Moment;
use crate::base::markdown::{Document, Heading, Line, Section, Splice, inline_text};
use crate::base::text::{Loose, split_number, unmarked};
use crate::model::limits::{Attempt, Counts, most_failed_fixes};
use crate::model::{State, Transition};

pub const CURRENT_STATE: &str = "Current State";
pub const ITERATION: &str = "Iteration";
pub const STEP: &str = "Current Plan Step";
pub const LAST_TRANSITION: &str = "Last Transition";
pub const ATTEMPTS: &str = "Fix Attempts";
pub const MANIFEST: &str = "Change Manifest";
pub const HISTORY: &str = "Transition History";
pub const BRANCH: &str = "Branch";
pub const SCOPE: &str = "Scope";
pub const LEASH_HIT: &str = "LEASH HIT";
/// Words that start a line of history which is not a move.
pub const APPROVED: &str = "APPROVED";
pub const NOTE: &str = "NOTE";
pub const ALSO: &str = "ALSO";
pub const CONSENT: &str = "CONSENT";
pub const LESSON: &str = "LESSON";
const NO_ATTEMPTS: &str = "- (none yet for current step)";

pub struct StateFile {
    pub document: Document,
    /// Limits are counted with comments shown, so that a stray `<!--` cannot open a gate.
    shown: OnceCell<Document>,
}

impl StateFile {
    pub fn new(document: Document) -> Self {
        Self { shown: OnceCell::new(), document }
    }

    fn shown(&self) -> &Document {
        self.shown.get_or_init(|| self.document.with_comments_shown())
    }

    /// A field's line and value. A heading wins over a note that happens to start with the same label.
    pub fn field_at(&self, label: &str) -> Option<(Line<'_>, &str)> {
        let commented = std::iter::once_with(|| self.shown().headings()).flatten();
        let headings = self.document.headings().chain(commented).map(|heading| heading.line);
        headings.chain(self.document.lines()).find_map(|line| Some((line, line.field(label)?)))
    }

    pub fn field(&self, label: &str) -> Option<&str> {
        self.field_at(label).map(|(_, value)| value).filter(|value| !value.is_empty())
    }

    pub fn state(&self) -> Option<State> {
        State::from_word(State::split_word(self.field(CURRENT_STATE)?).0).filter(|state| State::ALL.contains(state))
    }

    /// The state's name, or what stands in its place.
    pub fn state_text(&self) -> Option<&str> {
        self.state().map(State::name).or_else(|| self.field(CURRENT_STATE))
    }

    pub fn counts(&self) -> Counts {
        Counts { attempts: most_failed_fixes(&self.attempts()), ..self.counts_of_moves() }
    }

    fn counts_of_moves(&self) -> Counts {
        let declared = self.field(ITERATION).and_then(|value| split_number(unmarked(value))).map(|(number, _)| number);
        Counts::of(declared, &transitions(self.shown()), 0)
    }

    /// The iteration for display: `?` when nothing tells it.
    pub fn iteration_text(&self) -> String {
        let counts = self.counts_of_moves();
        if counts.declared.is_none() && counts.derived == 0 { "?".into() } else { counts.iteration().to_string() }
    }

    pub fn history(&self) -> Option<Heading<'_>> {
        history_heading(&self.document)
    }

    /// The moves on record, outside comments.
    pub fn transitions(&self) -> Vec<Transition<'_>> {
        transitions(&self.document)
    }

    /// When the plan began, if a line still says so.
    pub fn started(&self) -> Option<Moment> {
        self.document.lines().find_map(|line| {
            let (before, after) = line.text.split_once("EXPLORE (")?;
            let source = before.trim_end().trim_end_matches(['→', '-', '>']).trim_end();
            Moment::parse(after).filter(|_| source.ends_with("INIT"))
        })
    }

    pub fn attempts_section(&self) -> Option<Section<'_>> {
        match self.document.section(ATTEMPTS) {
            Some(visible) => {
                self.shown().sections().find(|shown| shown.heading.line.index == visible.heading.line.index)
            }
            None => self.shown().section(ATTEMPTS),
        }
    }

    /// The lines of Fix Attempts that tell of a try.
    pub fn attempts(&self) -> Vec<Attempt> {
        let items =
            self.attempts_section().into_iter().flat_map(|section| section.lines()).filter_map(|line| line.item());
        let attempt = |text: &str| {
            let (step, is_fix) = (named_step(text).map(|(id, _)| id.into()), attempt_number(text).is_some());
            (is_fix || step.is_some()).then(|| Attempt { step, text: text.into(), is_fix })
        };
        items.filter_map(|item| attempt(item.text)).filter(|it| it.is_fix || !it.text.contains(LEASH_HIT)).collect()
    }

    /// A `## Label: value` heading that may be absent, and that no note can stand in for.
    pub fn setting(&self, label: &str) -> Option<&str> {
        self.document.headings().find_map(|heading| heading.line.field(label)).filter(|value| !value.is_empty())
    }

    pub fn set_setting(&self, edit: &mut Splice, label: &str, value: &str) {
        let line = format!("## {label}: {value}");
        let place = |label| self.document.headings().find(|heading| heading.line.field(label).is_some());
        match (place(label), place(ITERATION)) {
            (Some(old), _) => edit.replace_lines(old.line.index..old.line.index + 1, line),
            (None, Some(iteration)) => edit.insert_lines(iteration.line.index + 1, line),
            (None, None) => edit.insert_lines(1, line),
        };
    }

    /// What follows the word, in each line of history that starts with it.
    pub fn logged(&self, word: &str) -> Vec<&str> {
        let lines = self.document.section(HISTORY).into_iter().flat_map(|section| section.lines());
        lines.filter_map(|line| Some(line.item()?.text.strip_prefix(word)?.strip_prefix(' ')?.trim_start())).collect()
    }

    /// Returns false when there is no such section.
    pub fn reset_attempts(&self, edit: &mut Splice) -> bool {
        let section = self.attempts_section();
        section.map(|section| edit.replace_lines(section.heading.line.index + 1..section.end, NO_ATTEMPTS)).is_some()
    }

    /// The same, but the lines of the steps that `is_kept` picks stay.
    pub fn reset_attempts_except(&self, edit: &mut Splice, is_kept: impl Fn(&str) -> bool) {
        let lines = || self.attempts_section().into_iter().flat_map(|section| section.lines());
        let stays = |line: &Line| line.item().and_then(|item| named_step(item.text)).is_some_and(|(id, _)| is_kept(id));
        if !lines().any(|line| stays(&line)) {
            self.reset_attempts(edit);
            return;
        }
        for line in lines().filter(|line| line.item().is_some() && !stays(line)) {
            edit.delete_line(line);
        }
    }

    pub fn set_field(&self, edit: &mut Splice, label: &str, value: &str) {
        match self.field_at(label) {
            Some((line, "")) => edit.replace(line.end()..line.end(), format!(" {value}")),
            Some((line, old)) => edit.replace(line.range_of(old), value),
            None if label == CURRENT_STATE => edit.insert_lines(0, format!("# {label}: {value}")),
            None => match self.history() {
                Some(history) => edit.insert_lines(history.line.index, format!("## {label}: {value}")),
                None => edit.append_lines(format!("## {label}: {value}")),
            },
        };
    }

    /// Records a move. `reason` may go on with indented lines after its closing parenthesis.
    pub fn record_move(&self, edit: &mut Splice, to: State, now: Moment, reason: &str) {
        let from = self.state().unwrap_or(State::Unknown);
        self.set_field(edit, CURRENT_STATE, to.name());
        self.set_field(edit, LAST_TRANSITION, &format!("{from} → {to} ({})", now.timestamp()));
        self.log(edit, &format!("- {from} → {to} {reason}"));
    }

    /// Adds lines at the end of the history.
    pub fn log(&self, edit: &mut Splice, lines: &str) {
        match self.document.section(HISTORY) {
            Some(section) => {
                let last = section.lines().rfind(|line| !line.raw.trim().is_empty()).unwrap_or(section.heading.line);
                edit.insert_lines(last.index + 1, lines)
            }
            None => edit.append_lines(format!("## {HISTORY}:\n{lines}")),
        };
    }
}

fn history_heading(document: &Document) -> Option<Heading<'_>> {
    document.headings().find(|heading| heading.is(HISTORY))
}

fn transitions(document: &Document) -> Vec<Transition<'_>> {
    let start = history_heading(document).map_or(document.line_count(), |heading| heading.line.index + 1);
    document.lines_in(start..document.line_count()).flat_map(|line| history::transitions(&line)).collect()
}

/// A user's text, to go in a line of history. An arrow in it would be read as a move.
pub fn remark(text: &str) -> String {
    inline_text(text).replace('→', "›").replace("->", "›")
}

/// Whether the line only says that its list is empty.
pub fn is_empty_list(line: &Line) -> bool {
    line.item().is_some_and(|item| item.text.begins("(no"))
}

fn skip(text: &str) -> &str {
    text.trim_start_matches(|c: char| !c.is_alphanumeric())
}

/// The id in a leading `Step <id>`, and what follows it.
pub fn named_step(text: &str) -> Option<(&str, &str)> {
    let numbered = skip(skip(text).after("step")?);
    split_number(numbered)?;
    let end = numbered.find(|c: char| !c.is_ascii_alphanumeric() && c != '.').unwrap_or(numbered.len());
    Some((numbered[..end].trim_end_matches('.'), &numbered[end..]))
}

/// Of a line such as `Step 2, attempt 1: …`, which may leave out its step.
fn attempt_number(text: &str) -> Option<u32> {
    let rest = skip(named_step(text).map_or(text, |(_, rest)| rest));
    let rest = rest.after("fix").map_or(rest, skip).after("attempt")?;
    split_number(rest.after("s").unwrap_or(rest).trim_start_matches([' ', '\t', '#', '*', '_']))
        .map(|(number, _)| number)
}
