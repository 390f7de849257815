//! Cuts plan files into entries: a decision, a list item, a table row or a paragraph.

use super::entry::{Draft, Kind, Passage};
use super::{
    ATTEMPTS_LOG, CHANGELOG, DECISIONS, FINDINGS, FINDINGS_DIR, STATE, age, corrections, decisions, is_pivot_phase,
    is_placeholder_text, light, logs,
};
use crate::base::markdown::{Document, Heading, Line, Row};
use crate::base::path;
use crate::base::text::{Loose, is_number, unmarked};
use crate::formats::shared;
use crate::formats::shared::{DecisionId, PlanId};
use crate::knowledge::memory::consolidated::Consolidated;

/// Sections that only repeat what other files hold.
const BOOKKEEPING: [&str; 4] = ["Files Changed", "Decision Anchors Registry", "Verdict", "Exploration Confidence"];

/// The entries of one plan's files, or of the files that plans share.
pub fn entries(plan: &str, files: Vec<(&str, Document)>) -> Vec<Draft> {
    let mut drafts = Vec::new();
    let mut changes = Vec::new();
    for (file, document) in files {
        let source = Source { plan, file, first_line: 0 };
        let name = path::name(file);
        match name {
            _ if plan.is_empty() => shared_file(source, document, &mut drafts),
            _ if !PlanId::is_valid(plan) => light::entries(source, &document, &mut drafts),
            _ if path::parent(file).is_some_and(|dir| path::name(dir) == FINDINGS_DIR) => {
                topic(source, &document, &mut drafts)
            }
            FINDINGS => source.prose(&document, Kind::Finding, &mut drafts),
            DECISIONS => source.prose(&document, Kind::Decision, &mut drafts),
            ATTEMPTS_LOG => logs::attempts(source, &document, &mut drafts),
            STATE => logs::open_attempts(source, &document, &mut drafts),
            CHANGELOG => changes = logs::steps(source, &document),
            _ => source.prose(&document, Kind::Summary, &mut drafts),
        }
    }
    if !plan.is_empty() {
        corrections::attach(&mut drafts);
    }
    logs::tie(&mut drafts, changes);
    drafts
}

fn topic(source: Source, document: &Document, drafts: &mut Vec<Draft>) {
    if path::name(source.file).starts_with("hygiene-iter-") {
        return;
    }
    let start = drafts.len();
    source.prose(document, Kind::Finding, drafts);
    let title = document.headings().next().filter(|heading| heading.level == 1).map_or("", |heading| heading.title);
    let seen = age::noted(document);
    for draft in &mut drafts[start..] {
        if !title.is_empty() && !draft.entry.text.contains(title) {
            draft.entry.text = [&crate::base::text::clip(title, 80), ": ", &draft.entry.text].concat();
        }
        draft.entry.cites.clone_from(&seen);
        draft.touches.extend(seen.iter().filter_map(|cite| Some(cite.split_once('#')?.0.into())));
    }
}

fn shared_file(source: Source, document: Document, drafts: &mut Vec<Draft>) {
    match path::name(source.file) {
        name @ (shared::FINDINGS | shared::DECISIONS) => {
            let kind = if name == shared::FINDINGS { Kind::Finding } else { Kind::Decision };
            let file = Consolidated::new(document);
            let document = &file.document;
            // Each section is read alone, so that one's stray fence cannot hide the next.
            let mut part = |plan: &str, start: usize, end: usize| {
                let text = document.text()[document.start_of(start)..document.start_of(end)].to_string();
                let first = drafts.len();
                Source { plan, first_line: start, ..source }.prose(&Document::parse(text), kind, drafts);
                corrections::attach(&mut drafts[first..]);
            };
            let (mut plan, mut start) = ("", 0);
            for (id, index) in &file.starts {
                part(plan, start, *index);
                (plan, start) = (id.as_str(), index + 1);
            }
            part(plan, start, document.line_count());
        }
        shared::ANCHORS => drafts.extend(document.lines().filter_map(|line| {
            let (plan, rest) = line.text.trim_start_matches([' ', '-', '*', '|', '`']).split_once('/')?;
            let (id, rest) = DecisionId::split(rest).filter(|_| PlanId::is_valid(plan))?;
            let mut draft = Source { plan, ..source }.draft(Kind::Decision, line, rest.splitn(3, '|').last()?);
            draft.entry.id = id.as_str().into();
            Some(draft)
        })),
        shared::INDEX => drafts.extend(document.lines().filter_map(Row::of).filter_map(|row| {
            let is_goal = PlanId::is_valid(row.cell(0)) && row.cell(2) != "No goal";
            is_goal.then(|| Source { plan: row.cell(0), ..source }.draft(Kind::Summary, row.line, row.cell(2)))
        })),
        name => source.prose(&document, if name.starts_with("SYSTEM") { Kind::Atlas } else { Kind::Lesson }, drafts),
    }
}

#[derive(Clone, Copy)]
pub struct Source<'a> {
    pub plan: &'a str,
    pub file: &'a str,
    /// The lines of the file before the document that is being read.
    pub first_line: usize,
}

impl Source<'_> {
    pub fn draft(&self, kind: Kind, line: Line, text: &str) -> Draft {
        let (plan, file, line) = (self.plan.into(), self.file.into(), self.first_line + line.number());
        Draft {
            entry: Passage { kind, plan, file, line, text: text.trim().into(), ..Passage::default() },
            ..Draft::default()
        }
    }

    pub fn prose(&self, document: &Document, kind: Kind, drafts: &mut Vec<Draft>) {
        let mut from = 0;
        if kind == Kind::Decision {
            let headings: Vec<Heading> = document.headings().collect();
            for (position, heading) in headings.iter().enumerate() {
                // An example that leaked from a seed has an id too, and no date.
                let Some(id) = decisions::heading_id(heading.title.trim_end_matches("YYYY-MM-DD")) else { continue };
                let ends = |next: &&Heading| next.level <= heading.level || decisions::heading_id(next.title).is_some();
                let end = headings[position + 1..].iter().find(ends).map_or(document.line_count(), |h| h.line.index);
                self.blocks(document.lines_in(from..heading.line.index), kind, drafts);
                if !heading.title.ends_with("YYYY-MM-DD") {
                    drafts.push(self.decision(id, heading, document, end));
                }
                from = end;
            }
        }
        self.blocks(document.lines_in(from..document.line_count()), kind, drafts);
    }

    fn decision(&self, id: DecisionId, heading: &Heading, document: &Document, end: usize) -> Draft {
        let body = document.visible()[heading.line.next..document.start_of(end)].trim();
        let field = |label: &str| {
            let mut lines = document.lines_in(heading.line.index + 1..end);
            let (line, first) = lines.find_map(|line| Some((line, line.field(label)?)))?;
            let goes_on = |line: &Line| !line.is_blank() && !line.text.starts_with("**");
            let rest = document.lines_in(line.index + 1..end).take_while(goes_on);
            Some(rest.fold(first.to_string(), |text, line| text + " " + line.text.trim()))
        };
        let is_pivot = heading.title.split('|').nth(1).is_some_and(is_pivot_phase);
        let said = if is_pivot { field("What Failed").or_else(|| field("Decision")) } else { field("Decision") };
        let learned = is_pivot.then(|| field("What Was Learned")).flatten().filter(|text| text != "Not stated.");
        let kind = if is_pivot { Kind::Pivot } else { Kind::Decision };
        let mut draft = self.draft(kind, heading.line, said.as_deref().unwrap_or(body));
        (draft.entry.id, draft.entry.sequel) = (id.as_str().into(), learned.unwrap_or_default());
        draft.more = [heading.title, "\n", if said.is_some() { body } else { "" }].concat();
        draft
    }

    pub fn blocks<'a>(&self, lines: impl Iterator<Item = Line<'a>>, kind: Kind, drafts: &mut Vec<Draft>) {
        let first = drafts.len();
        let (mut title, mut section_kind, mut is_open, mut after_gap) = ("", Some(kind), false, false);
        for line in lines {
            let text = line.text.trim_ascii();
            let Some(&lead) = text.as_bytes().first() else {
                after_gap = true;
                continue;
            };
            let is_indented = line.text.starts_with("  ") || line.text.starts_with('\t');
            let follows = !std::mem::take(&mut after_gap);
            if let Some(heading) = (lead == b'#').then(|| Heading::of(line)).flatten() {
                (title, is_open) = (heading.title, false);
                section_kind = match kind {
                    _ if BOOKKEEPING.iter().any(|name| title.begins(name)) => None,
                    Kind::Summary if title.begins("Lessons") => Some(Kind::Lesson),
                    _ => Some(kind),
                };
                let goal = title.after("Summary:").filter(|_| kind == Kind::Summary);
                drafts.extend(goal.map(|goal| self.draft(kind, line, goal)));
                continue;
            }
            let Some(kind) = section_kind else { continue };
            let (item, row) = (line.item(), (lead == b'|').then(|| Row::of(line)).flatten());
            let goes_on = line.fenced || (row.is_none() && (is_indented || (item.is_none() && follows)));
            let mut sequel = "";
            let said = match (row, drafts[first..].last_mut()) {
                (None, Some(last)) if is_open && goes_on => {
                    last.entry.text.extend([" ", text]);
                    continue;
                }
                (Some(row), last) if row.is_rule() => {
                    if last.is_some_and(|header| header.entry.line == self.first_line + line.index) {
                        drafts.pop();
                    }
                    continue;
                }
                (Some(Row { mut cells, .. }), _) => {
                    // A table of errors ends with what resolved each.
                    if kind == Kind::Attempt && cells.len() > 1 {
                        sequel = cells.pop_if(|last| !is_number(last)).unwrap_or_default();
                    }
                    cells.retain(|cell| !cell.is_empty());
                    cells.join(" | ")
                }
                (None, _) => item.map_or(text, |item| item.text).into(),
            };
            let is_hint = matches!(said.as_bytes(), [b'*' | b'_', next, .., b'*' | b'_'] if *next != b'*');
            let says = !is_hint && !is_placeholder_text(&said) && !is_empty_remark(&said);
            is_open = says && lead != b'|';
            if says {
                let mut draft = self.draft(kind, line, &said);
                draft.entry.id.extend(DecisionId::split(unmarked(&said)).map(|(id, _)| id.as_str()));
                (draft.more, draft.entry.sequel) = (title.into(), sequel.into());
                drafts.push(draft);
            }
        }
    }
}

fn is_empty_remark(text: &str) -> bool {
    let word = text.trim_matches(|c: char| !c.is_alphanumeric());
    word.is_empty() || is_number(word) || (word.len() < 20 && (word.begins("none") || word.begins("n/a")))
}
