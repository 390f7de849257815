//! One phase, and every place that says how far it is.

use std::ops::Range;

use super::marks::{Statement, is_status_label};
use super::{dependencies, remark};
use crate::base::markdown::{Document, Heading, Line, Row};
use crate::base::text::{Loose, one_line};
use crate::model::{Status, Step};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shape {
    Heading,
    Item,
    Row,
}

#[derive(Clone, Debug)]
pub struct Phase {
    pub step: Step,
    pub shape: Shape,
    /// Its first line and what lies under it.
    pub lines: Range<usize>,
    /// Whether the plan gives it its id, and we did not count.
    pub(super) labelled: bool,
    /// What is said of the phase itself, the weightiest first.
    pub(super) statements: Vec<Statement>,
    /// The boxes and statuses of its parts.
    pub(super) tasks: Vec<Statement>,
    /// Further status lines of its own that say it is open. They are among its tasks too.
    pub(super) objections: Vec<Statement>,
    /// A status that may only be the end of the title, and the title without it.
    pub(super) title_ending: Option<(Statement, String)>,
    pub(super) has_status_after_colon: bool,
}

impl Phase {
    /// `lead` is what stands before the label, and `title` what follows it. Both are slices of the first line.
    pub(super) fn read(document: &Document, shape: Shape, lines: Range<usize>, lead: &str, title: &str) -> Self {
        let line = document.line(lines.start);
        let mut phase = Self::bare(shape, lines, title);
        let own_box = line.item().and_then(|item| item.mark).map(|inside| Statement::of_box(&line, inside));
        // `### Phase 5: Complete` is a title, where `- Phase 5: complete` is a status.
        let text = if shape == Shape::Heading { title.trim_start_matches([':', '：', ' ']) } else { title };
        if let Some((stated, rest)) = Statement::in_title(&line, text)
            .or_else(|| Statement::unknown_in_title(&line, text).filter(|_| own_box.is_none()))
        {
            let is_open = own_box.as_ref().is_some_and(|own| own.status != Status::Done);
            let before = text[..stated.words().start - line.range_of(text).start].trim_end();
            phase.has_status_after_colon = before.ends_with([':', '→']);
            if phase.has_status_after_colon && stated.may_end_title(&line, text) {
                phase.title_ending = Some((stated, tidy(&rest)));
            } else if !(is_open && stated.status == Status::Done) {
                phase.step.title = tidy(&rest);
                phase.statements.push(stated);
            }
        }
        phase.statements.extend(Statement::in_title(&line, lead).map(|(stated, _)| stated));
        phase.statements.extend(own_box);
        phase.read_body(document);
        if !phase.statements.is_empty() {
            phase.title_ending = None;
        }
        phase
    }

    pub(super) fn bare(shape: Shape, lines: Range<usize>, title: &str) -> Self {
        let mut step = Step::new(String::new(), tidy(title), Status::Pending, lines.start + 1);
        step.irreversible = title.mentions("[IRREVERSIBLE]");
        let (statements, tasks, objections) = (Vec::new(), Vec::new(), Vec::new());
        Self {
            step,
            shape,
            lines,
            labelled: false,
            statements,
            tasks,
            objections,
            title_ending: None,
            has_status_after_colon: false,
        }
    }

    fn read_body(&mut self, document: &Document) {
        let (mut has_status_line, mut in_part) = (false, false);
        let (mut status_column, mut task_indent) = (None::<usize>, usize::MAX);
        for line in document.lines_in(self.lines.start + 1..self.lines.end).filter(|line| !line.fenced) {
            let indent = line.text.len() - line.text.trim_start().len();
            let row = Row::of(line);
            status_column = status_column.filter(|_| row.is_some());
            if let Some(row) = row {
                match status_column {
                    Some(_) if row.is_rule() => {}
                    Some(column) => self.tasks.extend(row.cells.get(column).map(|c| Statement::of_value(&line, c))),
                    None => status_column = row.cells.iter().position(|cell| is_status_label(cell)),
                }
            } else if let Some(inside) = line.item().and_then(|item| item.mark) {
                self.tasks.push(Statement::of_box(&line, inside));
            } else if let Some(stated) = Statement::of_labelled(&line) {
                if in_part || indent > task_indent {
                    self.tasks.push(stated);
                } else if has_status_line {
                    self.restate(document, stated);
                } else {
                    // A heading that says "failed" is believed, whatever the line under it says.
                    let place = self.statements.iter().take(1).filter(|first| first.status == Status::Failed).count();
                    self.statements.insert(place, stated);
                    has_status_line = true;
                }
            } else if let Some(heading) = Heading::of(line) {
                in_part = heading.title.contains(|c: char| c.is_ascii_digit());
                self.tasks.extend(Statement::in_title(&line, heading.title).map(|(stated, _)| stated));
            } else if let Some(found) = dependencies::of(&line) {
                // A part's line names other parts, unless it says otherwise.
                if !in_part || line.text.mentions("phase") {
                    self.step.deps.extend(found.ids);
                }
            } else if let Some(item) = line.item().filter(|item| item.text.starts_with(|c| c == '[' || c > '\u{2000}'))
            {
                let stated = Statement::leading(&line, item.text).map(|(stated, _)| stated);
                // The bracket form may stand on a line of its own.
                let is_alone = item.text.ends_with(']') && !item.text.contains(' ') && self.statements.is_empty();
                if is_alone { &mut self.statements } else { &mut self.tasks }.extend(stated);
            }
            if line.item().is_some() {
                task_indent = task_indent.min(indent);
            }
        }
    }

    /// Takes a status line after the first. One such as `Status: 429 is returned` is about something else.
    fn restate(&mut self, document: &Document, stated: Statement) {
        if stated.is_known() || remark::casts_doubt(&document.text()[stated.words()]) {
            self.objections.extend(Some(stated.clone()).filter(|stated| !stated.is_finished()));
            self.tasks.push(stated);
        }
    }

    /// What is stated wins over the boxes, though an empty box states little.
    pub(super) fn settle(&mut self) {
        let says_much = |stated: &&Statement| !stated.is_only_box() || stated.status != Status::Pending;
        self.step.status = match self.statements.iter().find(says_much) {
            Some(stated) => self.objection().unwrap_or(stated).status,
            None if self.tasks.iter().all(|task| task.status == Status::Pending) => Status::Pending,
            None if self.statements.is_empty() && self.tasks.iter().all(Statement::is_finished) => Status::Done,
            None => Status::InProgress,
        };
    }

    /// The later status line that denies a first one of "done".
    fn objection(&self) -> Option<&Statement> {
        self.objections.first().filter(|_| self.statements.first().is_some_and(|first| first.status == Status::Done))
    }

    pub(super) fn has_evidence(&self) -> bool {
        !self.statements.is_empty() || !self.tasks.is_empty() || self.title_ending.is_some()
    }

    /// The step, with the lines that belong to it.
    pub fn to_step(&self, document: &Document) -> Step {
        let status_line = self.status_words().map(|words| document.line_at(words.start).index);
        Step {
            detail: self.lines.start + 1..self.lines.end,
            status_line,
            open_items: self.open_tasks(),
            ..self.step.clone()
        }
    }

    pub fn is_heading(&self) -> bool {
        self.shape == Shape::Heading
    }

    /// Whether a word or a symbol gives its status.
    pub fn is_stated(&self) -> bool {
        !self.statements.iter().all(Statement::is_only_box)
    }

    /// The index of the line whose status cannot be read.
    pub fn unreadable(&self) -> Option<usize> {
        self.statements.first().filter(|stated| stated.is_unknown()).or(self.objection()).map(|stated| stated.line)
    }

    /// Where the words of its status line are.
    pub fn status_words(&self) -> Option<Range<usize>> {
        self.status_line().map(Statement::words)
    }

    pub(super) fn status_line(&self) -> Option<&Statement> {
        self.statements.iter().find(|stated| stated.line > self.lines.start)
    }

    /// Whether its status line holds words, and none that we know.
    pub fn has_unknown_status(&self) -> bool {
        self.status_line().is_some_and(Statement::is_unknown)
    }

    /// Where its first line says that it failed.
    pub fn failure_words(&self) -> Option<Range<usize>> {
        let says_so = |stated: &&Statement| stated.line == self.lines.start && stated.status == Status::Failed;
        self.statements.iter().find(says_so).map(Statement::words)
    }

    /// The indexes of the lines of its unfinished parts.
    pub fn open_tasks(&self) -> Vec<usize> {
        let open = self.tasks.iter().filter(|task| !task.is_finished());
        open.map(|task| task.line).collect()
    }

    /// The index of the line after the last one that says something.
    pub fn content_end(&self, document: &Document) -> usize {
        let says = |line: &Line| !matches!(line.raw.trim(), "" | "---");
        document.lines_in(self.lines.clone()).rfind(says).map_or(self.lines.end, |line| line.index + 1)
    }
}

fn tidy(title: &str) -> String {
    let is_edge = |c: char| c.is_whitespace() || matches!(c, ':' | '：' | '—' | '–' | '-' | '、');
    let title = title.strip_prefix(['.', ')']).unwrap_or(title);
    one_line(title.replace("**", "").trim_matches(is_edge))
}
