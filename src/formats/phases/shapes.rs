//! Finds the phases of a plan: as headings, list items or table rows, or as several of these at once.

use std::collections::BTreeMap;

use super::label::{Label, Unit};
use super::marks::{Statement, is_status_label, mentions_any, starts_with_any};
use super::phase::{Phase, Shape};
use super::zones::{self, Zone};
use super::{dependencies, extras};
use crate::base::markdown::{Document, Heading, Line, Row, Section};
use crate::model::Status;

/// `unit` is what the plan is expected to call them. The other is tried next, then lists without a label.
pub fn read(document: &Document, unit: Unit) -> Vec<Phase> {
    let mut reader = Reader::new(document);
    reader.find(unit);
    reader.finish()
}

/// The line that says which phase is under way, and the label in it.
pub(super) fn pointer<'a>(document: &'a Document, zones: &[Zone]) -> Option<(Line<'a>, Label<'a>)> {
    document.lines().filter(|line| !line.fenced && !line.is_blank()).find_map(|line| {
        let text = line.text.trim_start_matches(|c: char| !c.is_alphanumeric());
        let opens_section = zones[line.index] == Zone::Current && line.item().is_none() && Heading::of(line).is_none();
        let says_so =
            text.starts_with(['C', 'c', '当']) && starts_with_any(text, "currently|current phase|当前阶段").is_some();
        (opens_section || says_so).then(|| Some((line, Label::within(text)?)))?
    })
}

pub(super) fn is_numbered(line: &Line) -> bool {
    line.item().is_some_and(|item| item.number.is_some())
}

/// Whether a heading among the notes only tells of some finished part of `listed`.
fn is_note_on(heading: &Phase, listed: &Phase) -> bool {
    heading.step.title != listed.step.title
        && heading.shape != listed.shape
        && heading.statements.iter().chain(&heading.tasks).all(Statement::is_finished)
}

/// `Add filter: completed` states a status only in a plan that writes others that way.
fn accept_title_endings(phases: &mut [Phase]) {
    if phases.iter().filter(|phase| phase.title_ending.is_some() || phase.has_status_after_colon).count() > 1 {
        for phase in phases {
            if let Some((stated, title)) = phase.title_ending.take() {
                phase.statements.insert(0, stated);
                phase.step.title = title;
            }
        }
    }
}

pub(super) struct Reader<'a> {
    pub document: &'a Document,
    pub zones: Vec<Zone>,
    /// Whether each line belongs to a phase already.
    pub taken: Vec<bool>,
    pub phases: Vec<Phase>,
    /// The position of the last phase with each label.
    pub latest: BTreeMap<String, usize>,
}

impl<'a> Reader<'a> {
    pub fn new(document: &'a Document) -> Self {
        let taken = vec![false; document.line_count()];
        Self { document, zones: zones::of(document), taken, phases: Vec::new(), latest: BTreeMap::new() }
    }

    pub fn find(&mut self, unit: Unit) {
        let other = if unit == Unit::Phase { Unit::Step } else { Unit::Phase };
        let is_listed = |line: &Line, phase: &Phase| phase.has_evidence() || is_numbered(line);
        let attempts: [&dyn Fn(&mut Self); 10] = [
            &|reader| reader.labelled(unit),
            &|reader| reader.bold_lines(unit),
            &|reader| reader.labelled(other),
            &|reader| reader.plain_headings(&|_, zone| zone == Zone::Phases),
            &|reader| reader.plain_items(Zone::Phases, &is_listed),
            &|reader| reader.plain_headings(&|_, zone| zone == Zone::Work),
            &|reader| reader.plain_items(Zone::Work, &is_listed),
            &|reader| reader.plain_items(Zone::Phases, &|_, _| true),
            &|reader| reader.plain_items(Zone::Other, &|_, phase| phase.has_evidence()),
            &|reader| reader.plain_items(Zone::Current, &|line, phase| is_numbered(line) && phase.has_evidence()),
        ];
        for attempt in attempts {
            if self.phases.is_empty() {
                attempt(self);
            }
        }
    }

    fn labelled(&mut self, unit: Unit) {
        let sections = extras::sections(self.document);
        let levels = self.headings(&sections, unit);
        self.items(unit);
        self.rows(unit);
        if sections.iter().any(|Section { heading, .. }| levels[heading.level] && !self.taken[heading.line.index]) {
            self.unnumbered_siblings(&sections, unit);
        }
    }

    /// Gives the levels that hold phases.
    fn headings(&mut self, sections: &[Section<'a>], unit: Unit) -> [bool; 7] {
        let document = self.document;
        let (mut found, mut levels) = (Vec::new(), [false; 7]);
        for section in sections {
            let label = Label::in_heading(section.heading.title, unit);
            let points = |label: &Label| mentions_any(label.lead(section.heading.title), "current|next");
            found.extend(label.filter(|label| !points(label)).map(|label| (section, label)));
        }
        // One heading around all the rest is the plan's title.
        let wraps = found.len() > 2 && found[0].0.end > found[found.len() - 1].0.heading.line.index;
        let is_title =
            |heading: &Heading| heading.level == 1 && document.headings().filter(|h| h.level == 1).count() == 1;
        let has_parts = wraps && found[1..].iter().any(|(_, label)| label.id != found[0].1.id);
        let skipped = usize::from(has_parts || found.first().is_some_and(|(first, _)| is_title(&first.heading)));
        let any_set_off = found.iter().any(|(_, label)| label.is_set_off());
        for (section, label) in &found[skipped..] {
            let start = section.heading.line.index;
            if self.taken[start] {
                continue;
            }
            let phase = self.with_label(Shape::Heading, start..section.end, section.heading.title, label);
            let is_repeat = self.latest.contains_key(&label.id);
            let is_remark = any_set_off && !label.is_set_off();
            if !(is_repeat && is_remark || (is_repeat || is_remark) && !phase.has_evidence()) {
                levels[section.heading.level] = true;
                self.add(phase);
            }
        }
        levels
    }

    /// `**Phase 1: Survey**` on a line of its own.
    fn bold_lines(&mut self, unit: Unit) {
        let label = |line: &Line<'a>| {
            Some(line.text)
                .filter(|text| text.starts_with("**") && !line.fenced)
                .and_then(|text| Label::leading(text, unit))
        };
        for line in self.document.lines() {
            let Some(found) = label(&line).filter(|found| found.is_set_off() && self.is_free(&line)) else { continue };
            let end = self.end_of(&line, &|next| Heading::of(*next).is_some() || label(next).is_some());
            self.add(self.with_label(Shape::Heading, line.index..end, line.text, &found));
        }
    }

    fn items(&mut self, unit: Unit) {
        let has_headings = !self.phases.is_empty();
        let mut siblings = Vec::new();
        let mut has_label = false;
        for line in self.document.lines() {
            if Heading::of(line).is_some() {
                self.add_list(&mut siblings, &mut has_label);
            }
            let Some(item) = line.item().filter(|item| item.indent < 2 && self.is_free(&line)) else { continue };
            let Some(label) = Label::in_item(item.text, unit) else {
                // A box in a list of phases is one too, whatever it is called.
                siblings.extend(item.mark.filter(|_| !has_headings).map(|_| self.plain_item(&line)));
                continue;
            };
            let phase = self.with_label(Shape::Item, self.extent(&line), item.text, &label);
            let is_listed = matches!(self.zones[line.index], Zone::Phases | Zone::Work) && label.is_set_off();
            if is_listed || phase.has_evidence() && (label.is_set_off() || !has_headings) {
                has_label = true;
                self.add(phase);
            }
        }
        self.add_list(&mut siblings, &mut has_label);
    }

    /// Ends a list or table, whose entries are phases if one of them is.
    fn add_list(&mut self, list: &mut Vec<Phase>, holds_phase: &mut bool) {
        for phase in list.drain(..).filter(|_| *holds_phase) {
            self.add(phase);
        }
        *holds_phase = false;
    }

    fn rows(&mut self, unit: Unit) {
        let has_others = !self.phases.is_empty();
        let mut status_column = None;
        let mut header: Option<Row> = None;
        let (mut unlabelled, mut has_label) = (Vec::new(), false);
        for line in self.document.lines() {
            let Some(row) = Row::of(line).filter(|_| self.is_free(&line)) else {
                (status_column, header) = (None, None);
                self.add_list(&mut unlabelled, &mut has_label);
                continue;
            };
            if row.is_rule() {
                let names = header.take().map(|header| header.cells).unwrap_or_default();
                let names_unit = names.iter().any(|name| mentions_any(name, unit.words()));
                let is_log = names.iter().any(|name| mentions_any(name, "error|错误"));
                let lists = (names_unit || self.zones[line.index] == Zone::Phases) && !is_log;
                status_column = names.iter().position(|name| is_status_label(name)).filter(|_| lists);
            } else if let Some(column) = status_column {
                let mut cells = row.cells.iter().enumerate().filter(|(at, _)| *at != column).map(|(_, cell)| *cell);
                let Some(first) = cells.next().filter(|_| row.cells.iter().any(|cell| !cell.is_empty())) else {
                    continue;
                };
                let label = Label::leading(first, unit).or_else(|| Label::ordinal(first));
                let own = label.as_ref().map_or(first, |label| label.rest);
                let title = if own.contains(char::is_alphanumeric) { own } else { cells.next().unwrap_or_default() };
                let mut phase = Phase::bare(Shape::Row, line.index..line.index + 1, title);
                phase.statements.extend(row.cells.get(column).map(|cell| Statement::of_value(&line, cell)));
                (phase.labelled, phase.step.id) = (label.is_some(), label.map(|label| label.id).unwrap_or_default());
                has_label |= phase.labelled;
                if phase.labelled || !has_others {
                    self.add(phase);
                } else if phase.statements.iter().any(Statement::is_known) {
                    // Among phases, a row with a status is one too. A total or a remark has none.
                    unlabelled.push(phase);
                }
            } else {
                header = Some(row);
            }
        }
        self.add_list(&mut unlabelled, &mut has_label);
    }

    pub fn plain_headings(&mut self, is_phase: &dyn Fn(&Heading, Zone) -> bool) {
        for section in self.document.sections().filter(|section| section.heading.level > 1) {
            let (heading, start) = (section.heading, section.heading.line.index);
            if self.is_free(&heading.line) && is_phase(&heading, self.zones[start]) {
                let label = Label::ordinal(heading.title);
                let title = label.as_ref().map_or(heading.title, |label| label.rest);
                let mut phase = Phase::read(self.document, Shape::Heading, start..section.end, &title[..0], title);
                if label.is_some() || phase.has_evidence() {
                    phase.step.id = label.map(|label| label.id).unwrap_or_default();
                    self.add(phase);
                }
            }
        }
    }

    /// One phase makes its whole list phases, since the items that say nothing are those not begun.
    pub fn plain_items(&mut self, zone: Zone, is_phase: &dyn Fn(&Line, &Phase) -> bool) {
        let (mut list, mut holds_phase) = (Vec::new(), false);
        // Where the list's next item would be, and whether it would be numbered.
        let mut sequel = (0, false);
        for line in self.document.lines() {
            let is_outer = self.zones[line.index] == zone && self.is_free(&line);
            let Some(item) = line.item().filter(|item| is_outer && item.indent < 2) else { continue };
            if sequel != (line.index, item.number.is_some()) {
                self.add_list(&mut list, &mut holds_phase);
            }
            let phase = self.plain_item(&line);
            sequel = (phase.lines.end, item.number.is_some());
            if !phase.step.title.is_empty() && Statement::of_labelled(&line).is_none() {
                holds_phase |= is_phase(&line, &phase);
                list.push(phase);
            }
        }
        self.add_list(&mut list, &mut holds_phase);
    }

    pub fn plain_item(&self, line: &Line) -> Phase {
        let (text, number) = line.item().map_or((line.text, None), |item| (item.text, item.number));
        let label = Label::ordinal(text).filter(|label| label.rest.starts_with(['.', ')', '、']));
        let title = label.as_ref().map_or(text, |label| label.rest);
        let mut phase = Phase::read(self.document, Shape::Item, self.extent(line), &title[..0], title);
        phase.step.id = label.map(|label| label.id).or(number.map(String::from)).unwrap_or_default();
        phase
    }

    pub fn with_label(&self, shape: Shape, lines: std::ops::Range<usize>, text: &str, label: &Label) -> Phase {
        let mut phase = Phase::read(self.document, shape, lines, label.lead(text), label.rest);
        (phase.labelled, phase.step.id) = (true, label.id.clone());
        phase
    }

    pub fn is_free(&self, line: &Line) -> bool {
        !self.taken[line.index] && self.zones[line.index] != Zone::Aside
    }

    /// An item's line and those indented under it.
    fn extent(&self, line: &Line) -> std::ops::Range<usize> {
        line.index
            ..self
                .end_of(line, &|next| !next.is_blank() && !next.text.starts_with("  ") && !next.text.starts_with('\t'))
    }

    fn end_of(&self, line: &Line, ends: &dyn Fn(&Line<'a>) -> bool) -> usize {
        let count = self.document.line_count();
        self.document.lines_in(line.index + 1..count).find(ends).map_or(count, |next| next.index)
    }

    /// An overview and a detailed entry are one phase. The same id in the same shape starts another plan.
    pub fn add(&mut self, phase: Phase) {
        self.taken[phase.lines.clone()].fill(true);
        let known = self.latest.get(&phase.step.id).filter(|_| phase.labelled).map(|index| &mut self.phases[*index]);
        match known.filter(|known| known.shape != phase.shape || phase.step.title.is_empty()) {
            Some(known) if self.zones[known.lines.start] == Zone::Aside && is_note_on(known, &phase) => *known = phase,
            Some(known) => {
                known.step.line = known.step.line.min(phase.step.line);
                known.statements.extend(phase.statements);
                known.tasks.extend(phase.tasks);
            }
            None => {
                if phase.labelled {
                    self.latest.insert(phase.step.id.clone(), self.phases.len());
                }
                self.phases.push(phase);
            }
        }
    }

    pub fn finish(mut self) -> Vec<Phase> {
        if !self.phases.is_sorted_by_key(|phase| phase.step.line) {
            self.phases.sort_by_key(|phase| phase.step.line);
        }
        if self.phases.iter().any(|phase| phase.title_ending.is_some()) {
            accept_title_endings(&mut self.phases);
        }
        let mut uses: BTreeMap<String, usize> = BTreeMap::new();
        for labelled in [true, false] {
            for (position, phase) in self.phases.iter_mut().enumerate().filter(|(_, phase)| phase.labelled == labelled)
            {
                let id = &mut phase.step.id;
                if id.is_empty() || !labelled && uses.contains_key(id) {
                    // What comes before phase 1 is phase 0.
                    *id = if position == 0 && uses.contains_key("1") { 0 } else { position + 1 }.to_string();
                }
                let count = uses.entry(id.clone()).or_default();
                *count += 1;
                if *count > 1 {
                    *id = format!("{id}@{count}");
                }
                phase.step.line = phase.lines.start + 1;
                phase.settle();
            }
        }
        if self.phases.iter().any(|phase| !phase.step.deps.is_empty()) {
            dependencies::resolve(&mut self.phases);
        }
        let is_silent = |phase: &Phase| phase.step.status == Status::Pending && !phase.is_stated();
        if self.phases.iter().any(is_silent)
            && let Some((line, label)) = pointer(self.document, &self.zones)
            && Statement::leading(&line, label.rest).is_none_or(|(stated, _)| stated.status == Status::InProgress)
            && let Some(phase) = self.phases.iter_mut().find(|phase| phase.step.id == label.id && is_silent(phase))
        {
            phase.step.status = Status::InProgress;
        }
        self.phases
    }
}
