//! Folds runs of routine edits in a long changelog.md, after saving them beside it.

use std::collections::BTreeSet;

use super::Compression;
use crate::base::markdown::{Document, Line};
use crate::formats::Location;
use crate::formats::iterative::changelog::Change;
use crate::formats::iterative::{CHANGELOG, changelog};
use crate::formats::shared::compression;
use crate::world::error::Result;

pub const THRESHOLD: i64 = 200;
pub const ARCHIVE: &str = "changelog-archive.md";
const ARCHIVE_SEED: &str = "# Changelog Archive\n*The lines that compression folded in changelog.md, oldest first.*\n";
const SHORTEST_RUN: usize = 5;

pub fn compress(plan: &Location, threshold: i64) -> Result<Compression> {
    plan.want(&[ARCHIVE]);
    let (result, runs) = match Compression::candidate(plan, CHANGELOG, threshold)? {
        Ok(log) => fold(plan, &log)?,
        Err(skipped) => (skipped, 0),
    };
    Ok(Compression { elided_count: Some(runs), ..result })
}

fn fold(plan: &Location, log: &Document) -> Result<(Compression, usize)> {
    let skipped = |reason| Ok((Compression::skipped(log.split_count(), reason), 0));
    if !compression::is_balanced(log) {
        return skipped("unbalanced-markers");
    }
    let parsed: Vec<(Line, Option<Change>)> =
        log.lines().map(|line| (line, changelog::data(&line).and_then(|text| Change::parse(text).ok()))).collect();
    let folded: u64 = log.lines().filter_map(|line| changelog::summarised_count(line.text.trim())).map(u64::from).sum();
    let total = folded + parsed.iter().filter(|(_, change)| change.is_some()).count() as u64;
    let old_block = compression::block(log);
    let recorded = old_block.as_ref().and_then(|block| compression::recorded(log, block, "entries-at-compress"));
    if recorded == Some(&total.to_string()) {
        return skipped("no-new-entries");
    }
    let runs = parsed.split(|(_, change)| !change.is_some_and(is_routine));
    let runs: Vec<_> = runs.filter(|run| run.len() >= SHORTEST_RUN).collect();
    if runs.is_empty() {
        return skipped("no-elidable-groups");
    }

    let mut edit = log.edit();
    let is_header = |line: &Line| line.raw.starts_with(['#', '*']) || line.raw.trim().is_empty();
    let body = log.lines().take_while(is_header).count();
    let header = log.lines_in(0..body).rfind(|line| !line.is_blank()).map_or(0, |line| line.index + 1);
    let elided: usize = runs.iter().map(|run| run.len()).sum();
    let counts = format!(
        "<!-- entries-at-compress: {total} -->\n<!-- elided-groups: {}, elided-lines: {elided} -->",
        runs.len()
    );
    edit.replace_lines(header..body, format!("{}\n{counts}\n{}", compression::OPEN, compression::CLOSE));
    for line in log.lines_in(old_block.unwrap_or_default()).filter(Line::is_blank) {
        edit.delete(line.whole());
    }

    let archive = plan.read(ARCHIVE)?.unwrap_or_else(|| Document::parse(ARCHIVE_SEED.to_string()));
    let mut saved = archive.edit();
    let removed: Vec<_> = runs.iter().map(|run| run[0].0.start..run[run.len() - 1].0.end()).collect();
    for ((run, range), bytes) in runs.iter().zip(&removed).zip(log.source_of(&removed)) {
        saved.append_lines(bytes);
        edit.replace(range.clone(), summary(&run.iter().filter_map(|(_, change)| *change).collect::<Vec<_>>()));
    }
    plan.write(ARCHIVE, saved.apply())?;
    let compressed = edit.apply();
    let result = Compression::done(log.split_count(), &compressed);
    plan.write(CHANGELOG, compressed)?;
    Ok((result, runs.len()))
}

fn is_routine(change: Change) -> bool {
    let is_small = change.radius.starts_with("radius:LOW") || change.radius.starts_with("radius:MED");
    is_small && !change.operation.starts_with("REVERT(") && matches!(change.decision, "-" | "")
}

fn summary(run: &[Change]) -> String {
    let (first, last) = (run[0].step, run[run.len() - 1].step);
    let steps = if first == last { first.into() } else { format!("{first}..{last}") };
    let files = run.iter().map(|change| change.path).collect::<BTreeSet<_>>().len();
    format!("- (compressed: {} low-decision-impact edits, {steps}, files: {files})", run.len())
}
