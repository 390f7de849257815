//! summary.md, drafted from the record.

use super::{Work, contracts, metrics};
use crate::base::markdown::{inert, inline_code, inline_text};
use crate::formats::iterative::{DECISIONS, SUMMARY, decisions, plan};
use crate::knowledge::memory::sources::AnchoredFile;
use crate::world::error::Result;

const LESSON: &str = "LESSON";

/// Ties a lesson to the plan that taught it.
pub fn note_lesson(work: &Work, text: &str) -> Result<()> {
    work.log(LESSON, text)
}

/// The number in state.md may be any.
const MOST_LISTED: usize = 100;

fn section(title: &str, items: impl IntoIterator<Item = String>) -> String {
    let lines: String = items.into_iter().map(|item| format!("- {item}\n")).collect();
    format!("\n## {title}\n{}", if lines.is_empty() { "None.\n" } else { &lines })
}

/// One that was written by hand is kept.
pub fn draft(work: &Work, outcome: Option<&str>, verified: &str, anchored: &[AnchoredFile]) -> Result<()> {
    if work.plan.read(SUMMARY)?.is_some() {
        return Ok(());
    }
    let (document, log, state) = (work.plan_file()?, work.plan.read_or_seed(DECISIONS)?, work.state_file()?);
    let entries = decisions::entries(&log);
    let (id, iterations) = (&work.plan.name, work.iteration()?);
    let said = outcome.map(|outcome| format!("{}\n\n", inert(outcome))).unwrap_or_default();
    let mut text = format!(
        "# Summary: {}\n*Plan: {id}*\n\n## Outcome\n{said}{verified}.\n",
        inline_text(plan::goal(&document).unwrap_or(id))
    );
    text.extend(contracts::issues(work, &work.steps()?)?.iter().map(|issue| format!("- {}\n", inline_text(issue))));

    let mut given_up = entries.iter().filter(|entry| entry.is_pivot()).filter_map(|entry| entry.field("What Failed"));
    let ending = |iteration: u32| match given_up.next().filter(|_| iteration < iterations) {
        Some(why) => format!("v{iteration}: given up: {why}"),
        None if iteration < iterations => format!("v{iteration}: planned again"),
        None => format!("v{iteration}: {verified}"),
    };
    text += &section(&format!("Iterations: {iterations}"), (1..=iterations).take(MOST_LISTED).map(ending));
    let decided = entries.iter().map(|entry| format!("{}: {}", entry.id, entry.field("Decision").unwrap_or_default()));
    text += &section("Key Decisions", decided);
    text += &section("Files Changed", metrics::totals(work, None)?.files.iter().map(|file| inline_code(file)));
    let anchors = anchored.iter().flat_map(|file| file.anchors.iter().map(move |anchor| (file, anchor)));
    let ours = anchors.filter(|(_, anchor)| anchor.prefix == *id);
    text += &section(
        "Decision Anchors Registry",
        ours.map(|(file, a)| format!("{} — {}", inline_code(&format!("{}:{}", file.path, a.line)), a.name())),
    );
    text += &section("Lessons", state.logged(LESSON).into_iter().map(String::from));
    work.plan.write(SUMMARY, text.into_bytes())
}
