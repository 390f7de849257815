//! What the page shows of the whole project: its plans, its memory, and search.

use super::Show;
use super::model::{Card, Match, PlanRow};
use crate::app::open;
use crate::base::text::{clip, one_line};
use crate::formats::shared::{self, PlanId, PlansFolder};
use crate::formats::{self, Address, Depth, Location, locate};
use crate::knowledge::recall;
use crate::knowledge::recall::Search;
use crate::model::State;
use crate::world::error::{ErrorKind, Result, Stop, tolerate};
use crate::world::project::Project;

const MATCHES: usize = 40;

/// The page can name a listed plan, or the one that the viewer was started on. It cannot name a path.
pub fn choose<'w>(project: &Project<'w>, id: &str, start: &str) -> Result<Option<Location<'w>>> {
    if PlanId::is_valid(id) && project.workspace.is_dir(&project.shared(id))? {
        return Ok(Some(project.plan(id)));
    }
    let start = serde_json::from_str(start).ok().map(|address: Address| address.in_project(project));
    let usual = if start.is_some() { start } else { tolerate(locate::active(project))?.ok().flatten() };
    if id.is_empty() || usual.as_ref().is_some_and(|plan| plan.name == id) {
        return Ok(usual);
    }
    let listed = locate::without_ids(project, true)?.into_iter().find(|plan| plan.name == id);
    locate::of_file(project, &listed.ok_or_else(|| no_such_plan(id))?.file).map(Some)
}

pub fn no_such_plan(id: &str) -> Stop {
    ErrorKind::NoPlan.stop(format!("No plan is called \"{id}\"."), "It may have been closed and moved, or retired.")
}

/// The active plan, then the open ones, then the closed; newest first in each. One that cannot be read is named.
pub fn rows(project: &Project, watched: &mut Vec<String>) -> Result<Vec<PlanRow>> {
    let (quick, others) = (formats::DEFAULT.quick_rows(project), locate::without_ids(project, true));
    let (quick, others, active) =
        (quick?.unwrap_or_default(), others?, tolerate(locate::active(project))?.ok().flatten().map(|plan| plan.name));
    let row = |id: &str, title: &str, state: &str, fault| PlanRow {
        id: id.into(),
        title: clip(&one_line(title), 200),
        state: state.into(),
        active: active.as_deref() == Some(id),
        fault,
    };
    let read = |plan: &Location| {
        let work = open::leniently(if plan.has_id { plan.clone() } else { locate::of_file(project, &plan.file)? })?;
        Ok(row(&plan.name, &super::plan::title(&work)?, work.state()?.name(), None))
    };
    // A quick row will do unless something is wrong with its plan.
    let is_sound = |it: &formats::Row| State::from_word(&it.state).is_some() && it.goal != "?";
    let mut plans: Vec<_> = quick
        .iter()
        .map(|it| (project.plan(&it.name), is_sound(it).then(|| row(&it.name, &it.goal, &it.state, None))))
        .collect();
    plans.extend(others.into_iter().map(|plan| (plan, None)));
    for (plan, _) in plans.iter().filter(|(_, row)| row.is_none()) {
        plan.format.prefetch(plan, Depth::Steps);
        crate::engine::record::prefetch(plan);
    }
    project.workspace.ready()?;
    let mut rows = Vec::new();
    for (plan, known) in plans.into_iter().rev() {
        let unreadable = |error: Box<crate::world::error::Error>| {
            row(&plan.name, &plan.name, "UNREADABLE", Some(format!("{}. {}", error.message, error.hint)))
        };
        let row = tolerate(known.map_or_else(|| read(&plan), Ok))?.unwrap_or_else(unreadable);
        watched.extend((row.state != State::Close.name()).then(|| plan.dir.clone()));
        rows.push(row);
    }
    rows.sort_by_key(|row| (!row.active, row.state == State::Close.name()));
    Ok(rows)
}

pub fn memory(project: &Project, show: Show) -> Result<Vec<Card>> {
    let mut cards = Vec::new();
    for (name, tag) in [(shared::LESSONS, "lessons"), (shared::SYSTEM, "atlas")] {
        cards.extend(
            project
                .workspace
                .document(&project.shared(name))?
                .iter()
                .flat_map(|file| formats::Card::of_sections(file, tag))
                .map(|card| show.card(card)),
        );
    }
    Ok(cards)
}

pub fn search(project: &Project, words: &str) -> Result<Vec<Match>> {
    let found = recall::search(project, &Search { words: words.into(), limit: MATCHES, ..Search::default() })?;
    let one = |hit: recall::Hit| {
        // A hit in a shared file, or in another worktree, has no page among its plan's files.
        let is_own = !hit.path.starts_with("..") && (hit.path.contains(&hit.plan) || !PlanId::is_valid(&hit.plan));
        let text = if hit.then.is_empty() { hit.text } else { format!("{} Then: {}", hit.text, hit.then) };
        Match {
            plan: if is_own { hit.plan } else { String::new() },
            kind: hit.kind.name().into(),
            text,
            path: hit.path,
            line: hit.line,
        }
    };
    Ok(found.hits.into_iter().map(one).collect())
}
