//! decisions.md.

use super::{DecisionId, compression, history};
use crate::base::markdown::{Document, Heading, Line, Section};
use crate::base::text::{Loose, backticked, fits};

pub const ANCHOR_REFS: &str = "Anchor-Refs";
pub const TRADE_OFF: &str = "Trade-off";
pub const ASSESSMENT: &str = "Complexity Assessment";
pub const DIRECTION: &str = "Pivot Direction";
pub const DECOMPOSITION: &str = "Decomposition Analysis";

#[derive(Clone, Copy)]
pub struct DecisionEntry<'a> {
    pub id: DecisionId<'a>,
    pub phase: &'a str,
    pub date: &'a str,
    /// Whether the header is exactly `D-NNN | <phase> | YYYY-MM-DD`.
    pub conforms: bool,
    pub section: Section<'a>,
}

/// The entries, read for what they plainly mean even where a header does not conform.
pub fn entries(log: &Document) -> Vec<DecisionEntry<'_>> {
    log.sections().filter(|section| section.heading.level == 2).filter_map(DecisionEntry::of).collect()
}

/// The `##` headings outside the summary block that are not well-formed entries.
pub fn stray_headings(log: &Document) -> Vec<Heading<'_>> {
    let block = compression::block(log).unwrap_or_default();
    let is_stray = |section: &Section| {
        let heading = section.heading;
        let is_entry = DecisionEntry::of(*section).is_some_and(|entry| entry.conforms);
        heading.level == 2 && !is_entry && !heading.is(DECOMPOSITION) && !block.contains(&heading.line.index)
    };
    log.sections().filter(is_stray).map(|section| section.heading).collect()
}

/// The `*Plan: <id>*` line and the name in it.
pub fn preamble(document: &Document) -> Option<(Line<'_>, &str)> {
    let opening = document.lines().filter(|line| !line.is_blank()).take(10);
    opening.into_iter().find_map(|line| {
        Some((line, line.text.trim().strip_prefix(['*', '_'])?.after("Plan:")?.trim_end_matches(['*', '_']).trim()))
    })
}

/// The decision that a heading announces. An example that leaked from a seed, dated `YYYY-MM-DD`, is none.
pub fn heading_id(title: &str) -> Option<DecisionId<'_>> {
    let undated = title.get(..10).filter(|start| fits(start, "0000-00-00")).map_or(title, |date| &title[date.len()..]);
    let (id, _) = DecisionId::split_in_any_case(undated.trim_start_matches(|c: char| !c.is_alphanumeric()))?;
    let is_example = title.trim_end().ends_with("YYYY-MM-DD");
    (!is_example).then_some(id)
}

impl<'a> DecisionEntry<'a> {
    fn of(section: Section<'a>) -> Option<Self> {
        let title = section.heading.title;
        let id = heading_id(title)?;
        let exact = title.strip_prefix(id.as_str()).and_then(|rest| rest.strip_prefix(" | ")?.rsplit_once(" | "));
        let exact = exact.filter(|_| title.starts_with('D'));
        if let Some((phase, date)) = exact.filter(|(phase, date)| !phase.trim().is_empty() && fits(date, "0000-00-00"))
        {
            return Some(Self { id, phase: phase.trim(), date, conforms: true, section });
        }
        let dated = |part: &'a str| part.get(..10).filter(|start| fits(start, "0000-00-00"));
        let parts = title.split('|').map(str::trim).filter(|part| !part.starts_with(id.as_str()));
        let bracketed = title.split_once('[').and_then(|(_, rest)| Some(rest.split_once(']')?.0));
        let phase = parts.clone().find(|part| dated(part).is_none()).or(bracketed).unwrap_or("-");
        let date =
            parts.clone().find_map(dated).or(parts.clone().next_back().filter(|last| *last != phase)).unwrap_or("-");
        Some(Self { id, phase, date, conforms: false, section })
    }

    pub fn line(&self) -> Line<'a> {
        self.section.heading.line
    }

    pub fn is_pivot(&self) -> bool {
        history::is_pivot_phase(self.phase)
    }

    /// The line of a `**Label**:` field, and what follows the label on it.
    pub fn field_line(&self, label: &str) -> Option<(Line<'a>, &'a str)> {
        self.section.lines().filter(has_bold_label).find_map(|line| Some((line, line.field(label)?)))
    }

    /// A field with its continuation lines, joined by spaces.
    pub fn field(&self, label: &str) -> Option<String> {
        let (line, first) = self.field_line(label)?;
        let following = self.section.document.lines_in(line.index + 1..self.section.end);
        let continued = following.take_while(|line| !line.is_blank() && !has_bold_label(line) && !line.fenced);
        let parts: Vec<&str> = std::iter::once(first).chain(continued.map(|line| line.text.trim())).collect();
        Some(parts.join(" ").trim().into())
    }

    /// The Anchor-Refs field, unless it says that there are none.
    pub fn anchor_refs(&self) -> Option<String> {
        let is_none = |refs: &str| {
            let words = refs.trim_start_matches(|c: char| !c.is_alphanumeric() && c != '`');
            words.is_empty() || refs.begins("(none") || words.begins("none") || words.begins("n/a")
        };
        self.field(ANCHOR_REFS).filter(|refs| !is_none(refs))
    }

    /// Each `path:line` on the Anchor-Refs line, with its path.
    pub fn referenced_files(&self) -> Vec<(&'a str, &'a str)> {
        let refs = self.field_line(ANCHOR_REFS).into_iter().flat_map(|(_, refs)| backticked(refs));
        refs.filter_map(|reference| Some((reference, reference.rsplit_once(':')?.0))).collect()
    }
}

fn has_bold_label(line: &Line) -> bool {
    let text = line.item().map_or(line.text.trim_start(), |item| item.text);
    let label = text.strip_prefix("**").and_then(|rest| rest.split_once("**"));
    label.is_some_and(|(label, rest)| label.ends_with(':') || rest.trim_start().starts_with(':'))
}
