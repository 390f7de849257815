//! FINDINGS.md and DECISIONS.md: a section for each closed plan, newest first.

use std::collections::BTreeSet;
use std::ops::Range;

use super::decisions;
use crate::base::markdown::{Document, Heading, Line};
use crate::formats::shared::{PlanId, compression};

/// Sections kept for plans that still have their folder.
const WINDOW: usize = 25;

pub struct Consolidated {
    pub document: Document,
    /// Each plan's id and the index of its heading, in file order.
    pub starts: Vec<(PlanId, usize)>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Placement {
    /// On top, trimming the file to its window.
    Newest,
    /// Among the others by date, trimming nothing.
    ByDate,
}

impl Consolidated {
    pub fn new(document: Document) -> Self {
        let block = compression::block(&document).unwrap_or_default();
        let start = |line: Line| {
            let id = PlanId::parse(line.raw.strip_prefix("## ")?.split_whitespace().next()?)?;
            // One section's stray fence or comment may seem to hide the next, which still follows a blank line.
            let set_apart = line.index > 0 && document.line(line.index - 1).raw.trim().is_empty();
            let counts = (set_apart || Heading::of(line).is_some()) && !block.contains(&line.index);
            counts.then_some((id, line.index))
        };
        let headings = memchr::memmem::find_iter(document.text().as_bytes(), "## plan");
        let mut starts: Vec<_> = headings.filter_map(|at| start(document.line_at(at))).collect();
        starts.dedup();
        Self { document, starts }
    }

    /// The section at this position read on its own, and the file's line indexes that it covers.
    /// It stops short of a heading that is not the plan's, such as the user's notes.
    pub fn section(&self, position: usize) -> (Document, Range<usize>) {
        let start = self.starts[position].1;
        let next = self.starts.get(position + 1).map_or(self.document.line_count(), |(_, index)| *index);
        let text = &self.document.text()[self.document.start_of(start)..self.document.start_of(next)];
        let alone = Document::parse(text.to_string());
        let is_foreign = |heading: &Heading| heading.level == 2 && decisions::heading_id(heading.title).is_none();
        let foreign = alone.headings().skip(1).find(is_foreign).map(|heading| heading.line.index);
        let length = foreign.into_iter().chain(compression::block(&alone).map(|block| block.start)).min();
        (alone, start..length.map_or(next, |length| start + length))
    }

    /// The decision ids in the section at this position.
    pub fn decision_ids(&self, position: usize) -> Vec<String> {
        let (section, lines) = self.section(position);
        let headings = section.headings().filter(|heading| heading.line.index < lines.len() && heading.level <= 3);
        headings.filter_map(|heading| Some(decisions::heading_id(heading.title)?.to_string())).collect()
    }

    /// The file with this plan's section added or replaced.
    pub fn merged(&self, id: &PlanId, digest: Option<&[u8]>, placement: Placement, folders: &[PlanId]) -> Vec<u8> {
        let document = &self.document;
        let mut edit = document.edit();
        let existing = self.starts.iter().position(|(other, _)| other == id);
        if let Some(digest) = digest {
            let lines = existing.map_or_else(|| self.gap_for(id, placement), |position| self.section(position).1);
            let crowded = lines.start > 0 && !document.line(lines.start - 1).raw.trim().is_empty();
            let before = if crowded { "\n" } else { "" };
            let after = if lines.end < document.line_count() { "\n" } else { "" };
            edit.replace_lines(lines, [format!("{before}## {id}\n").as_bytes(), digest, after.as_bytes()].concat());
        }
        if placement == Placement::Newest {
            let kept = WINDOW - usize::from(digest.is_some() && existing.is_none());
            let folders: BTreeSet<&str> = folders.iter().map(PlanId::as_str).collect();
            for (position, (other, _)) in self.starts.iter().enumerate().skip(kept) {
                // Without its folder, the section is the last copy.
                if other != id && folders.contains(other.as_str()) {
                    let lines = self.section(position).1;
                    edit.delete(document.start_of(lines.start)..document.start_of(lines.end));
                }
            }
        }
        edit.apply()
    }

    fn gap_for(&self, id: &PlanId, placement: Placement) -> Range<usize> {
        let block = compression::block(&self.document).unwrap_or_default();
        let is_older = |other: &PlanId| placement == Placement::Newest || other.sort_key() < id.sort_key();
        let plan_below = self.starts.iter().find(|(other, _)| is_older(other)).map(|(_, index)| *index);
        let any_below = self.document.headings().find(|heading| heading.level == 2 && heading.line.index >= block.end);
        let any_below = any_below.filter(|_| self.starts.is_empty()).map(|heading| heading.line.index);
        let index = plan_below.or(any_below).unwrap_or(self.document.line_count());
        index..index
    }
}
