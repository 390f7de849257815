//! Memory that the protocol brings up by itself. It says nothing where nothing bears, and never stops a command.

use super::rank::Ranked;
use super::terms::is_unspaced;
use super::{Hit, Kind, Search, age, cites, renames, unmarked};
use crate::base::output;
use crate::base::text::cut;
use crate::formats::Location;
use crate::model::{Plan, Step};
use crate::world::error::{Result, tolerate};
use crate::world::project::Project;
use crate::world::tree::PathSet;

const GOAL_BYTES: usize = 3000;
const FILES_BYTES: usize = 1500;
/// Shares of a goal's words.
const SOME: f32 = 0.25;
const MUCH: f32 = 0.45;
const MOST: f32 = 0.6;
/// How far a plan must be about a goal to vouch for its entries.
const ON_SUBJECT: f32 = 0.22;
/// The share of a failure's words that an earlier one must have.
const RESEMBLES: f32 = 0.6;
const MOST_FILES: usize = 20;
const DEAD_ENDS: [Kind; 3] = [Kind::Decision, Kind::Pivot, Kind::Attempt];

/// For a plan that is about to be made.
pub fn for_goal(project: &Project, goal: &str) -> Result<String> {
    let search = Search { words: cut(goal, 600).into(), least_coverage: SOME, ..Search::default() };
    let Ok(mut found) = tolerate(unmarked(project, &search))? else { return Ok(String::new()) };
    // Where there are no spaces, half of the pairs of characters straddle two words, and no plan has those.
    let on_subject = if search.words.contains(is_unspaced) { ON_SUBJECT / 2.0 } else { ON_SUBJECT };
    found.hits.retain(|hit| bears(&hit.rank, on_subject));
    let best = found.hits.first().map_or(0.0, |hit| hit.rank.score);
    found.hits.retain(|hit| hit.rank.score * 2.5 >= best);
    age::mark(project, &mut found.hits)?;
    let text = listed(project, "Earlier plans, on this goal (`recall` finds more):", &found.hits, GOAL_BYTES);
    found.skipped.into_iter().take(3).for_each(|why| project.workspace.warn(why));
    Ok(text)
}

/// Some entry of a long history has two words of almost any goal, so a partial match needs its plan's support.
fn bears(rank: &Ranked, on_subject: f32) -> bool {
    let is_plain = rank.coverage > MOST || rank.words >= 3 && rank.surprise > 1.35;
    let is_likely = rank.coverage > MUCH || rank.words >= 2 && rank.surprise > 1.0;
    // Words that the history is full of count for little in a plan's context, yet they are its very subject.
    let is_staple = rank.coverage > MUCH && rank.words >= 2 && rank.surprise < 0.5;
    is_plain || is_staple || is_likely && rank.context > on_subject
}

/// On entering PLAN, for the files that the goal, the findings and the plan name.
pub fn for_plan(location: &Location, plan: &Plan) -> Result<String> {
    let findings = location.format.notes(location)?.findings_file.unwrap_or_default();
    let mut files =
        [plan.files.clone(), cites::paths(plan.goal.as_deref().unwrap_or_default()), cites::paths(findings.visible())]
            .concat();
    files.retain(|file| !file.starts_with("findings/") && !file.starts_with("plans/"));
    for_files(location, files, "these files")
}

/// For the step that has just become current. If it names no file, all the `listed` ones stand in when `or_all` is set.
pub fn for_step(location: &Location, step: &Step, listed: &PathSet, or_all: bool) -> Result<String> {
    let mut files: Vec<String> =
        listed.names().filter(|file| step.names(file)).cloned().chain(cites::paths(&step.title)).collect();
    if files.is_empty() && or_all {
        files.extend(listed.names().cloned());
    }
    for_files(location, files, &format!("the files of step {}", step.id))
}

fn for_files(location: &Location, files: Vec<String>, what: &str) -> Result<String> {
    let project = &location.project;
    let mut paths = Vec::new();
    for file in files {
        // A bare name adds nothing to the same name with its folder.
        let is_known = |known: &String| *known == file || crate::base::path::name(known) == file;
        if paths.len() < MOST_FILES && !paths.iter().any(is_known) {
            paths.push(file);
        }
    }
    if paths.is_empty() {
        return Ok(String::new());
    }
    if let Ok(Some(since)) = tolerate(renames::start_of_history(project, &location.name))? {
        paths = renames::with_earlier_names(project, paths, since)?;
    }
    let search = Search { paths, kinds: DEAD_ENDS.into(), other_than: location.name.clone(), ..Search::default() };
    let found = tolerate(unmarked(project, &search))?.unwrap_or_default();
    Ok(listed(project, &format!("Earlier plans, on {what}:"), &found.hits, FILES_BYTES))
}

/// `tail` is the end of what the failed check printed.
pub fn for_failure(project: &Project, tail: &str) -> Result<String> {
    // Line numbers, times and counts differ from one run to the next.
    let gist = output::gist(tail);
    let words: Vec<&str> =
        gist.split([' ', ':']).filter(|word| !word.starts_with(|c: char| c.is_ascii_digit())).collect();
    let kinds = vec![Kind::Attempt];
    let search = Search { words: words.join(" "), kinds, least_coverage: RESEMBLES, limit: 20, ..Search::default() };
    if !tail.contains(char::is_alphabetic) || !search.words.contains(char::is_alphabetic) {
        return Ok(String::new());
    }
    let mut found = tolerate(unmarked(project, &search))?.unwrap_or_default();
    found.hits.retain(|hit| !hit.then.is_empty());
    found.hits.truncate(2);
    Ok(listed(project, "This resembles an earlier failure:", &found.hits, FILES_BYTES))
}

/// The hits that fit in `limit` bytes with their heading, or nothing.
fn listed(project: &Project, heading: &str, hits: &[Hit], limit: usize) -> String {
    let mut text = [heading, "\n"].concat();
    for item in hits.iter().map(|hit| hit.shown(project) + "\n") {
        if text.len() + item.len() <= limit {
            text += &item;
        }
    }
    if text.len() > heading.len() + 1 { text } else { String::new() }
}
