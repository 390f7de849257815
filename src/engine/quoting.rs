//! A line of a check's output in a plan file. Output may hold secrets, so it stays out of commits and exports.

use super::Work;
use crate::base::text::split_number;
use crate::engine::lifecycle::are_private;
use crate::formats::iterative::{ATTEMPTS_LOG, STATE, VERIFICATION};
use crate::formats::phases::{PROGRESS, ledger};
use crate::world::error::Result;

/// Whether git ignores every file that the line would go into.
pub fn is_allowed(work: &Work) -> Result<bool> {
    if !work.is_iterative() && work.project.repository.is_none() {
        return Ok(true);
    }
    let mut files = vec![work.plan.file.clone()];
    if work.is_iterative() {
        files.extend([STATE, ATTEMPTS_LOG, VERIFICATION].map(|name| work.plan.path(name)));
    } else if work.plan.format.is_light() && work.light()?.has_companions() {
        files.extend([PROGRESS, ledger::MAIN].map(|name| work.plan.path(name)));
    }
    are_private(&work.project, &files)
}

/// A text without any such line.
pub fn removed_from(text: &str) -> String {
    text.split_inclusive(['\r', '\n'])
        .flat_map(|line| [removed(line.trim_end_matches(['\r', '\n'])), ending(line)])
        .collect()
}

fn ending(line: &str) -> &str {
    &line[line.trim_end_matches(['\r', '\n']).len()..]
}

/// The engine quotes it after a check's ending: in a failed try, and in verification.md.
pub fn removed(line: &str) -> &str {
    let is_ending = |text: &str| {
        let is_counted = |word| text.strip_prefix(word).and_then(split_number).is_some();
        is_counted("exit ") || is_counted("stopped after ") || text.starts_with("killed by a signal")
    };
    let cuts = [("`: ", " — "), ("| ", ": ")].into_iter().flat_map(|(lead, gap)| {
        let start = line.match_indices(lead).map(|(at, _)| at + lead.len()).find(|start| is_ending(&line[*start..]))?;
        Some(start + line[start..].find(gap)?)
    });
    &line[..cuts.min().unwrap_or(line.len())]
}
