//! Chooses what to tell of the time since the last write, from all sessions in the order of their clocks.

use std::ops::Range;

use super::message::{Message, describe};
use super::session::{Search, Session};
use super::{Catchup, Event};
use crate::world::error::Result;
use crate::world::workspace::Workspace;

/// What is still to be read of a session.
pub(super) struct Span<'a> {
    pub session: &'a Session,
    pub range: Range<u64>,
    /// Records before this time are left out.
    pub since: u64,
}

/// What one record tells.
struct TranscriptLine {
    time: u64,
    span: usize,
    position: u64,
    messages: Vec<Message>,
    size: usize,
    is_torn: bool,
}

/// Takes everything from the end until two thirds of the budget are spent, then only what the user said.
pub(super) fn fill(workspace: &Workspace, spans: &mut [Span], budget: usize, catchup: &mut Catchup) -> Result<()> {
    let mut left = budget;
    let mut messages = Vec::new();
    for search in [Search::All, Search::User] {
        let allowance = if catchup.is_cut { left } else { budget * 2 / 3 };
        let (entries, is_cut) = newest(workspace, spans, search, allowance, budget)?;
        for entry in entries {
            left -= entry.size;
            spans[entry.span].range.end = entry.position;
            catchup.skipped_lines += usize::from(entry.is_torn);
            messages.extend(entry.messages);
        }
        catchup.is_cut |= is_cut;
        if !is_cut {
            break;
        }
    }
    catchup.messages = messages.into_iter().map(|message| message.widened(&mut left)).collect();
    catchup.messages.reverse();
    Ok(())
}

/// The newest entries that fit, newest first, and whether there are more.
fn newest(
    workspace: &Workspace,
    spans: &[Span],
    search: Search,
    allowance: usize,
    budget: usize,
) -> Result<(Vec<TranscriptLine>, bool)> {
    let mut entries: Vec<TranscriptLine> = Vec::new();
    // The time of the first entry that did not fit.
    let mut cut_at = None;
    for (span, Span { session, range, since }) in spans.iter().enumerate() {
        let (mut failures, mut spent, mut later, mut has_ended) = (Vec::new(), 0, None, false);
        let is_whole = session.each(workspace, search, range.clone(), &mut |position, record| {
            let is_torn = record.is_none();
            let record = record.unwrap_or_default();
            if record.events.is_empty() && !is_torn {
                return Ok(true);
            }
            let time = record.time.into_iter().chain(later).min().unwrap_or(session.modified);
            later = record.time.and(Some(time)).or(later);
            has_ended = time < *since || cut_at.is_some_and(|cut| time <= cut);
            if has_ended {
                return Ok(false);
            }
            let wanted = |event: &Event| matches!(search, Search::All) || matches!(event, Event::User(_));
            let events = record.events.into_iter().rev().filter(wanted);
            let messages: Vec<_> = events.filter_map(|event| describe(event, &mut failures, budget)).collect();
            let size = messages.iter().map(Message::size).sum();
            entries.push(TranscriptLine { time, span, position, messages, size, is_torn });
            spent += size;
            Ok(spent <= allowance)
        })?;
        if !is_whole && !has_ended && spent <= allowance {
            // The pages ran out, so nothing older may be told as if it came next.
            let time = later.unwrap_or(session.modified);
            entries.push(TranscriptLine {
                time,
                span,
                position: 0,
                messages: Vec::new(),
                size: allowance + 1,
                is_torn: false,
            });
        }
        entries.sort_by_key(|entry| std::cmp::Reverse(entry.time));
        let mut total = 0;
        let overflows = |entry: &TranscriptLine| {
            total += entry.size;
            total > allowance
        };
        if let Some(first) = entries.iter().position(overflows) {
            cut_at = Some(entries[first].time);
            entries.truncate(first);
        }
    }
    Ok((entries, cut_at.is_some()))
}
