//! The end of a plan: summary.md, the last checks, and the move to CLOSE.

use super::{FINDINGS_DIR, Glance, LESSONS_SNAPSHOT, SUMMARY, read, results, state};
use crate::base::markdown::{inert, inline_code, inline_text};
use crate::base::text::some_of;
use crate::formats::Location;
use crate::formats::shared::{self, PlansFolder};
use crate::model::{Closing, State};
use crate::world::error::Result;

/// The number of iterations in state.md may be any.
const MOST_LISTED: usize = 100;

/// A summary or a report on hygiene that was written by hand is kept.
pub fn write(location: &Location, closing: &Closing) -> Result<()> {
    let glance = Glance::of(location)?;
    let mut text = format!("# Summary: {}\n*Plan: {}*\n\n## Outcome\n", inline_text(glance.goal()), location.name);
    match closing.verified {
        Some(verified) => {
            write_last_checks(location, closing)?;
            text += &body(location, closing, verified)?;
        }
        None => {
            text += &format!(
                "Closed in {}: {}.\n",
                inline_text(glance.state_text()),
                inline_text(closing.outcome.unwrap_or_default())
            )
        }
    }
    if location.read(SUMMARY)?.is_none() { location.write(SUMMARY, text.into_bytes()) } else { Ok(()) }
}

pub fn hygiene_file(iteration: u32) -> String {
    format!("{FINDINGS_DIR}/hygiene-iter-{iteration}.md")
}

fn write_last_checks(location: &Location, closing: &Closing) -> Result<()> {
    let hygiene = hygiene_file(location.iteration()?);
    if location.read(&hygiene)?.is_none() {
        location.write(&hygiene, closing.hygiene.clone().into_bytes())?;
    }
    let (result, details) = if closing.leftovers.is_empty() {
        ("CLEAN", "no leftovers found".into())
    } else {
        ("ISSUES", some_of(&closing.leftovers))
    };
    results::set_additional(location, "Diff review", ["tidy", result, &details])?;
    let regression = if closing.was_any_check_run {
        ["the criteria's checks", "PASS", "all pass on the final tree"]
    } else {
        ["-", "NOT RUN", "no check was run"]
    };
    results::set_additional(location, "Regression", regression)
}

fn body(location: &Location, closing: &Closing, verified: &str) -> Result<String> {
    let (decisions, iterations) = (read::notes(location)?.decisions, location.iteration()?);
    let mut text =
        closing.outcome.map(|outcome| format!("{}\n\n", inert(outcome))).unwrap_or_default() + verified + ".\n";
    text.extend(closing.issues.iter().map(|issue| format!("- {}\n", inline_text(issue))));
    let mut given_up = decisions.iter().filter_map(|decision| decision.what_failed.as_ref());
    let ending = |iteration: u32| match given_up.next().filter(|_| iteration < iterations) {
        Some(why) => format!("v{iteration}: given up: {why}"),
        None if iteration < iterations => format!("v{iteration}: planned again"),
        None => format!("v{iteration}: {verified}"),
    };
    text += &section(&format!("Iterations: {iterations}"), (1..=iterations).take(MOST_LISTED).map(ending));
    text += &section(
        "Key Decisions",
        decisions.iter().map(|it| format!("{}: {}", it.id.as_deref().unwrap_or_default(), it.choice)),
    );
    text += &section("Files Changed", closing.files.iter().map(|file| inline_code(file)));
    text += &section(
        "Decision Anchors Registry",
        closing.anchors.iter().map(|(place, name)| format!("{} — {name}", inline_code(place))),
    );
    Ok(text + &section("Lessons", closing.lessons.iter().map(|text| inline_text(text))))
}

fn section(title: &str, items: impl IntoIterator<Item = String>) -> String {
    let lines: String = items.into_iter().map(|item| format!("- {item}\n")).collect();
    format!("\n## {title}\n{}", if lines.is_empty() { "None.\n" } else { &lines })
}

/// Safe to repeat, so that a close which was interrupted can be finished.
pub fn close(location: &Location, reason: &str) -> Result<()> {
    let (project, workspace) = (&location.project, location.workspace);
    if location.state_file()?.is_some_and(|file| file.state() != Some(State::Close)) {
        let reason = format!("({})", state::remark(reason));
        location.edit_state(|file, edit| file.record_move(edit, State::Close, workspace.now(), &reason))?;
    }
    if let Some(lessons) = workspace.bytes(&project.shared(shared::LESSONS))? {
        workspace.write(&location.path(LESSONS_SNAPSHOT), lessons)?;
    }
    if project.pointer()?.is_some_and(|name| name == location.name) {
        workspace.remove(&project.shared(shared::POINTER))?;
    }
    Ok(())
}
