//! Puts a look-up summary at the top of a long decisions.md. No entry is changed.

use super::Compression;
use crate::base::markdown::inert;
use crate::base::text::Loose;
use crate::formats::Location;
use crate::formats::iterative::decisions::DecisionEntry;
use crate::formats::iterative::{DECISIONS, decisions};
use crate::formats::shared::compression;
use crate::world::error::Result;

pub const THRESHOLD: i64 = 300;
/// Lines between the markers.
const BLOCK_LIMIT: usize = 100;

pub fn compress(plan: &Location, threshold: i64) -> Result<Compression> {
    let log = match Compression::candidate(plan, DECISIONS, threshold)? {
        Ok(log) => log,
        Err(skipped) => return Ok(skipped),
    };
    let lines = log.split_count();
    let skipped = |reason| Ok(Compression::skipped(lines, reason));
    let entries = decisions::entries(&log);
    let old_block = compression::block(&log);
    let encloses_entry =
        old_block.as_ref().is_some_and(|block| entries.iter().any(|entry| block.contains(&entry.line().index)));
    if decisions::preamble(&log).is_none() {
        return skipped("no-preamble");
    } else if !compression::is_balanced(&log) || encloses_entry {
        return skipped("unbalanced-markers");
    } else if entries.len() < 2 {
        return skipped("too-few-entries");
    }

    let fingerprint = fingerprint(&entries);
    let recorded = |name| compression::recorded(&log, old_block.as_ref()?, name);
    let is_current = match recorded("entries-fingerprint") {
        Some(old) => old == fingerprint,
        None => recorded("entries-at-compress") == Some(&entries.len().to_string()),
    };
    if is_current {
        return skipped("no-new-entries");
    }

    let mut place = old_block.unwrap_or(entries[0].line().index..entries[0].line().index);
    let is_blank = |index: usize| index < log.line_count() && log.line(index).raw.trim().is_empty();
    while place.start > 0 && is_blank(place.start - 1) {
        place.start -= 1;
    }
    while is_blank(place.end) {
        place.end += 1;
    }
    let body = summary(&entries, lines, &fingerprint).join("\n");
    let block = format!("\n{}\n{body}\n{}\n", compression::OPEN, compression::CLOSE);
    let compressed = log.edit().replace_lines(place, block).apply();
    let result = Compression::done(lines, &compressed);
    plan.write(DECISIONS, compressed)?;
    Ok(result)
}

fn fingerprint(entries: &[DecisionEntry]) -> String {
    let mut ids: Vec<&str> = entries.iter().map(|entry| entry.id.as_str()).collect();
    ids.sort_by_cached_key(|id| id.to_string());
    crate::base::text::digest(ids.join(",").as_bytes())[..12].into()
}

fn summary(entries: &[DecisionEntry], lines: usize, fingerprint: &str) -> Vec<String> {
    let (mut lookup, mut failed, mut anchored) = (Vec::new(), Vec::new(), Vec::new());
    for entry in entries {
        let DecisionEntry { id, phase, date, .. } = entry;
        let decision = entry.field("Decision").filter(|text| !text.is_empty());
        let decision = decision.as_deref().unwrap_or("(no Decision line)");
        let refs = entry.anchor_refs();
        lookup.push(format!(
            "- **{id}** | {phase} | {date} — {decision}  (anchors: {})",
            refs.as_deref().unwrap_or("none")
        ));
        if entry.is_pivot() || phase.mentions("PIVOT") {
            failed.push(format!("- {id}: {decision}"));
        }
        anchored.extend(refs.map(|refs| format!("- {id} → {refs}")));
    }

    let count = entries.len();
    let mut block = vec![
        format!("<!-- entries-at-compress: {count} -->"),
        format!("<!-- entries-fingerprint: {fingerprint} -->"),
        "## Summary (compressed)".into(),
        format!("*Auto-compressed from {lines} lines ({count} entries). Every entry is still below, in full.*"),
        String::new(),
    ];
    // Each list also has a heading and a blank line; an empty one says so in a line.
    let rows: usize = [&lookup, &failed, &anchored].iter().map(|list| list.len().max(1) + 2).sum();
    let mut excess = (block.len() + rows).saturating_sub(BLOCK_LIMIT);
    let note =
        (excess > 0).then(|| "*(truncated to fit: the oldest rows are left out, so read the entries below)*".into());
    excess += note.iter().count();
    // What not to try again is worth the most, so it is cut last.
    for list in [&mut lookup, &mut anchored, &mut failed] {
        excess -= list.drain(..excess.min(list.len().saturating_sub(1))).count();
    }
    let lists = [
        ("Decision lookup", lookup),
        ("Things NOT to do (from PIVOT entries)", failed),
        ("Anchored decisions", anchored),
    ];
    for (title, rows) in lists {
        block.push(format!("### {title}"));
        block.extend(rows.is_empty().then(|| "*(none)*".into()));
        block.extend(rows.iter().map(|row| inert(row)));
        block.push(String::new());
    }
    block.extend(note);
    block
}
