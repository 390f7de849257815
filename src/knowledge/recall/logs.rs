//! Entries from a plan's logs: failed attempts and the changelog.

use std::collections::BTreeMap;

use super::changelog;
use super::changelog::Change;
use super::entry::{Draft, Kind};
use super::read::Source;
use super::state::ATTEMPTS;
use crate::base::markdown::Document;
use crate::base::text::split_number;

/// More files than this say nothing about any one of them.
const MOST_TIED: usize = 40;

/// Each failure in attempts.md, with the fix that followed it.
pub fn attempts(source: Source, log: &Document, drafts: &mut Vec<Draft>) {
    let mut unfixed: BTreeMap<&str, Vec<usize>> = BTreeMap::new();
    for (line, item) in log.lines().filter_map(|line| Some((line, line.item()?))) {
        match item.text.splitn(4, " | ").collect::<Vec<_>>()[..] {
            [_, step, "fixed", text] => {
                let fix = text.split_once(" after changing ").map(|(_, rest)| ["changing ", rest].concat());
                for position in unfixed.remove(step).unwrap_or_default() {
                    drafts[position].entry.sequel = fix.clone().unwrap_or_else(|| text.into());
                }
            }
            [_, step, _, text] => {
                unfixed.entry(step).or_default().push(drafts.len());
                let mut draft = source.draft(Kind::Attempt, line, text);
                draft.entry.id = step.into();
                drafts.push(draft);
            }
            _ => drafts.push(source.draft(Kind::Attempt, line, item.text)),
        }
    }
}

/// The attempts in state.md, for a plan whose tool kept no log of them.
pub fn open_attempts(source: Source, state: &Document, drafts: &mut Vec<Draft>) {
    if drafts.iter().all(|draft| draft.entry.kind != Kind::Attempt) {
        state.section(ATTEMPTS).inspect(|section| source.blocks(section.lines(), Kind::Attempt, drafts));
    }
}

/// Each change, with the id of the decision that it names.
pub fn steps(source: Source, log: &Document) -> Vec<(Draft, String)> {
    let step = |line| {
        let change = Change::parse(changelog::data(&line)?).ok()?;
        let text = [change.path, " ", change.operation, " in ", change.commit, ": ", change.reason].concat();
        let mut draft = source.draft(Kind::Step, line, &text);
        draft.entry.id = change.step.into();
        draft.touches.push(change.path.replace("%7C", "|"));
        Some((draft, change.decision.into()))
    };
    log.lines().filter_map(step).collect()
}

/// Ties a decision to the files changed for it, an attempt to its step's, and a pivot to its iteration's.
pub fn tie(drafts: &mut Vec<Draft>, changes: Vec<(Draft, String)>) {
    let mut files: BTreeMap<&str, Vec<usize>> = BTreeMap::new();
    for (position, (change, decision)) in changes.iter().enumerate() {
        let step = change.entry.id.as_str();
        for key in [decision, step, step.split('/').next().unwrap_or(step)] {
            files.entry(key).or_default().push(position);
        }
    }
    let mut pivots = 0;
    for draft in drafts.iter_mut() {
        let key = match draft.entry.kind {
            Kind::Decision | Kind::Attempt => draft.entry.id.clone(),
            Kind::Pivot => {
                pivots += 1;
                let named = draft.more.split_once("Iteration ").and_then(|(_, rest)| split_number(rest));
                format!("iter-{}", named.map_or(pivots, |(number, _)| number))
            }
            _ => continue,
        };
        let tied = files.get(key.as_str()).into_iter().flatten().take(MOST_TIED);
        draft.touches.extend(tied.flat_map(|position| changes[*position].0.touches.clone()));
    }
    drafts.extend(changes.into_iter().map(|(draft, _)| draft));
}
