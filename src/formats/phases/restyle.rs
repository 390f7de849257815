//! Changes a phase's status in the file's own style and language.

use std::ops::Range;

use super::label::Unit;
use super::language::Language;
use super::marks::{Form, Mark, Statement};
use super::phase::{Phase, Shape};
use super::{remark, shapes, zones};
use crate::base::markdown::{Document, Splice};
use crate::model::Status;

const MOST_SPELLINGS: usize = 50;

/// The file with the phase at `position` in this status. None if it has no place where that can be said.
pub fn with_status(document: &Document, phases: &[Phase], position: usize, status: Status) -> Option<Document> {
    let phase = &phases[position];
    let (mut edit, style) = (document.edit(), Style::of(document, phases));
    // An open box is open for good reason where a word says that the phase is done.
    let by_tasks = status == Status::Done && !phase.is_stated();
    let open_tasks = phase.tasks.iter().filter(|task| by_tasks && task.status != Status::Skipped && !task.is_unknown());
    let objections = phase.objections.iter().filter(|_| status == Status::Done);
    for statement in phase.statements.iter().chain(open_tasks).chain(objections) {
        if statement.status != status {
            statement.marks.iter().for_each(|mark| style.rewrite(mark, status, &mut edit));
            retell(document, statement, status, &mut edit);
        }
    }
    let reads_right = |edit: &Splice| {
        let edited = Document::parse(edit.apply());
        let after = shapes::read(&edited, Unit::Phase);
        (after.len() == phases.len() && after[position].step.status == status).then_some(edited)
    };
    reads_right(&edit).or_else(|| {
        state(&style, phases, phase, status, &mut edit);
        reads_right(&edit)
    })
}

/// Writes `words` in the phase's status line, and in those that would deny it. False if it has none.
pub fn set_status_line(document: &Document, phase: &Phase, status: Status, words: &str, edit: &mut Splice) -> bool {
    let objections = phase.objections.iter().filter(|_| status == Status::Done);
    for statement in phase.status_line().into_iter().chain(objections) {
        let range = statement.words();
        edit.replace(range.clone(), format!("{}{words}", if range.is_empty() { " " } else { "" }));
        if statement.status != status {
            retell(document, statement, status, edit);
        }
    }
    phase.status_line().is_some()
}

/// What the phase's status line says, if that is more than a status.
pub fn status_with_remark<'a>(document: &'a Document, phase: &Phase) -> Option<&'a str> {
    let stated = phase.status_line()?;
    let has_remark = document.text()[stated.remark.clone()].contains(char::is_alphanumeric);
    has_remark.then(|| &document.text()[stated.words().start..stated.remark.end])
}

/// Keeps words that do not fit the new status as history: `waiting on Bob` gives `complete (was: waiting on Bob)`.
fn retell(document: &Document, old: &Statement, status: Status, edit: &mut Splice) {
    let (text, words) = (document.visible(), old.words());
    if !old.is_known() {
        if text[words.clone()].contains(' ') {
            edit.replace(words.end..words.end, history(text, words.clone()));
        }
        return;
    }
    let is_emphasis = |c: char| matches!(c, '*' | '_' | '`');
    let remark = text[old.remark.clone()].trim_start_matches(|c| is_emphasis(c) || c == ']');
    let start = old.remark.end - remark.len();
    let is_wrapped = start == old.remark.start && text[..words.start].ends_with(is_emphasis);
    let remark = remark.trim_end().trim_end_matches(|c| is_wrapped && is_emphasis(c));
    let goes_on = remark.trim_start_matches([' ', ':']).starts_with(char::is_alphabetic);
    let is_reason =
        old.status == Status::Blocked && remark.contains(char::is_alphabetic) && !remark.contains(remark::EARLIER);
    let follows_word = matches!(old.marks[old.marks.len() - 1].form, Form::Word(_));
    if follows_word && (goes_on || is_reason) || status == Status::Done && remark::casts_doubt(remark) {
        let end = start + remark.len();
        edit.replace(start..end, history(text, words.start..end));
    }
}

fn history(text: &str, old: Range<usize>) -> String {
    let said = format!("{} {}", remark::EARLIER, text[old.clone()].replace("**", ""));
    if text[old.end..].starts_with(')') { format!(", {said}") } else { format!(" ({said})") }
}

/// The ways in which a plan writes its statuses, each once.
struct Style<'a> {
    document: &'a Document,
    spellings: Vec<(&'a str, Status)>,
}

impl<'a> Style<'a> {
    fn of(document: &'a Document, phases: &[Phase]) -> Self {
        let marks = phases.iter().flat_map(|phase| &phase.statements).flat_map(|statement| &statement.marks);
        let mut spellings = Vec::new();
        for mark in marks.filter(|mark| matches!(mark.form, Form::Word(_) | Form::Symbol(_))) {
            let spelling = (&document.text()[mark.range.clone()], mark.status);
            if spellings.len() < MOST_SPELLINGS && !spellings.contains(&spelling) {
                spellings.push(spelling);
            }
        }
        Self { document, spellings }
    }

    fn rewrite(&self, mark: &Mark, status: Status, edit: &mut Splice) {
        let mut text = self.spell(mark, status);
        if mark.range.is_empty() && mark.form != Form::Box && !self.document.text()[..mark.range.start].ends_with(' ') {
            text.insert(0, ' ');
        }
        edit.replace(mark.range.clone(), text);
    }

    /// As another phase says it, or else in the manner of `mark`.
    fn spell(&self, mark: &Mark, status: Status) -> String {
        let old = &self.document.text()[mark.range.clone()];
        let form = match mark.form {
            Form::Box | Form::Unknown => return mark.form.spell(status, ""),
            Form::Word(_) => Form::of_word(old, self.spellings.iter().map(|(text, _)| *text)),
            symbol => symbol,
        };
        // "Next" and "mostly" say more than the status.
        let is_plain = |text: &str| status == Status::Done || text.len() > 7 || form != Form::Word(0);
        let model = self.spellings.iter().find(|(text, said)| *said == status && form.has(text) && is_plain(text));
        model.map_or_else(|| form.spell(status, old), |(text, _)| text.to_string())
    }
}

/// Gives a status to a phase that has no words for one, where and how its neighbours have theirs.
fn state(style: &Style, phases: &[Phase], phase: &Phase, status: Status, edit: &mut Splice) {
    let document = style.document;
    let line = document.line(phase.lines.start);
    let end = line.range_of(line.text.trim_end()).end;
    let is_worded = |statement: &&Statement| !statement.is_only_box() && !statement.is_unknown();
    let model = phases.iter().filter(|other| other.shape == phase.shape).find_map(|other| {
        let statement = other.statements.iter().find(is_worded)?;
        Some((statement.marks.last()?, statement.line == other.lines.start))
    });
    let word = model.map_or(Form::Unknown.spell(status, ""), |(mark, _)| style.spell(mark, status));
    match model {
        Some((mark, true)) => {
            let before = document.text()[..mark.range.start].chars().next_back();
            let (open, close) = match before {
                _ if matches!(mark.form, Form::Symbol(_)) => ("", ""),
                Some('(') => ("(", ")"),
                Some('（') => ("（", "）"),
                Some('`') => ("`", "`"),
                Some(' ') => ("— ", ""),
                _ => ("[", "]"),
            };
            edit.replace(end..end, format!(" {open}{word}{close}"))
        }
        _ if phase.shape == Shape::Heading => {
            let own = document.lines_in(phase.lines.clone()).skip(1);
            let ends = |line: &crate::base::markdown::Line| line.is_blank() || line.item().is_none();
            let place = own.into_iter().find(ends).map_or(phase.lines.end, |line| line.index);
            let hides = |comment: &Range<usize>| {
                comment.start < document.start_of(place) && document.start_of(place) < comment.end
            };
            let place = if document.comments.iter().any(hides) { line.index + 1 } else { place };
            edit.insert_lines(place, format!("- {} {word}", Language::of(document).status_label))
        }
        _ => edit.replace(end..end, format!(" [{word}]")),
    };
}

/// The file with its "Current Phase" moved to `phase`, unless that line says more than which phase it is.
pub fn with_pointer(document: &Document, phases: &[Phase], phase: &Phase) -> Option<Document> {
    let (line, label) = shapes::pointer(document, &zones::of(document))?;
    let old = phases.iter().find(|old| old.step.id == label.id && old.step.id != phase.step.id)?;
    let remark = label.rest.trim_matches(|c: char| c.is_whitespace() || "*_.:：—–-()".contains(c));
    if label.written != label.id || !phase.labelled || phase.step.id.contains('@') {
        return None;
    }
    let mut edit = document.edit();
    edit.replace(line.range_of(label.written), &phase.step.id);
    if !remark.is_empty() {
        edit.replace(line.range_of(Some(remark).filter(|remark| *remark == old.step.title)?), &phase.step.title);
    }
    Some(Document::parse(edit.apply()))
}
