//! What the page shows of the whole project: its plans, its memory, and search.

use super::Show;
use super::model::{Card, Match, PlanRow};
use crate::base::markdown::{Document, Section};
use crate::base::path;
use crate::engine::Work;
use crate::formats::iterative::{PLAN, STATE, is_placeholder_line};
use crate::formats::light::find;
use crate::formats::shared::{PlanId, PlansFolder};
use crate::formats::{Plan, light, locate, phases, review, shared};
use crate::knowledge::recall;
use crate::knowledge::recall::Search;
use crate::model::State;
use crate::world::error::{ErrorKind, Result, Stop, tolerate};
use crate::world::project::Project;
use crate::world::workspace::plan_file;

const MATCHES: usize = 40;

/// The folders in which a plan can appear.
pub fn homes(project: &Project) -> Vec<String> {
    let inner = [phases::HOME, review::HOME].into_iter().chain(path::folders(review::HOME));
    let inner = inner.map(|home| path::join(&project.root, home));
    [project.root.clone(), project.plans.clone()].into_iter().chain(inner).collect()
}

/// The main files of the plans that are not iterative.
fn other_files(project: &Project) -> Result<Vec<String>> {
    let mut files = find::all(project, true)?;
    files.extend(crate::formats::review::session::logs(project)?);
    Ok(files)
}

fn name_of(project: &Project, file: &str) -> String {
    match path::name(file) {
        review::LOG => path::parent(file).map(path::name).unwrap_or_default().into(),
        _ => light::name_of(project, file),
    }
}

/// The page can name a listed plan, or the one that the viewer was started on. It cannot name a path.
pub fn choose<'w>(project: &Project<'w>, id: &str, start: &str) -> Result<Option<Plan<'w>>> {
    if PlanId::is_valid(id) && project.workspace.is_dir(&project.shared(id))? {
        return Ok(Some(project.plan(id)));
    }
    let start = match start.strip_suffix('/') {
        Some(dir) => Some(Plan::at(project.workspace, dir.into())),
        None if start.is_empty() => None,
        None => tolerate(locate::of_file(project, start))?.ok(),
    };
    let usual = if start.is_some() { start } else { tolerate(locate::active(project))?.ok().flatten() };
    if id.is_empty() || usual.as_ref().is_some_and(|plan| plan.name == id) {
        return Ok(usual);
    }
    let file = other_files(project)?.into_iter().find(|file| name_of(project, file) == id);
    locate::of_file(project, &file.ok_or_else(|| no_such_plan(id))?).map(Some)
}

pub fn no_such_plan(id: &str) -> Stop {
    ErrorKind::NoPlan.stop(format!("No plan is called \"{id}\"."), "It may have been closed and moved, or retired.")
}

/// The active plan, then the open ones, then the closed; newest first in each. One that cannot be read is named.
pub fn rows(project: &Project, watched: &mut Vec<String>) -> Result<Vec<PlanRow>> {
    let iterative: Vec<Plan> = project.plan_ids()?.iter().map(|id| project.plan(id.as_str())).collect();
    let others = other_files(project)?;
    let active = tolerate(locate::active(project))?.ok().flatten().map(|plan| plan.name);
    iterative.iter().for_each(|plan| plan.want(&[STATE, PLAN]));
    for file in &others {
        project.workspace.want(plan_file(file));
        light::want(project, file);
    }
    project.workspace.ready()?;

    let mut plans: Vec<(String, Result<Plan>)> =
        iterative.into_iter().map(|plan| (plan.name.clone(), Ok(plan))).collect();
    plans.extend(others.iter().map(|file| (name_of(project, file), locate::of_file(project, file))));
    let mut groups: [Vec<PlanRow>; 3] = Default::default();
    for (id, plan) in plans.into_iter().rev() {
        let read = |plan: Plan| {
            let work = Work::glimpse(project.clone(), plan);
            let state = tolerate(work.state())?;
            watched.extend((state.as_ref().ok() != Some(&State::Close)).then(|| work.plan.dir.clone()));
            Ok((super::plan::title(&work)?, state.map_err(Stop::Fail)?))
        };
        let (title, state, fault) = match tolerate(plan.and_then(read))? {
            Ok((title, state)) => (title, state.name(), None),
            Err(error) => (id.clone(), "UNREADABLE", Some(format!("{}. {}", error.message, error.hint))),
        };
        let active = active.as_ref() == Some(&id);
        let group = if active { 0 } else { 1 + usize::from(state == State::Close.name()) };
        groups[group].push(PlanRow { id, title, state: state.into(), active, fault });
    }
    Ok(groups.into_iter().flatten().collect())
}

pub fn memory(project: &Project, show: Show) -> Result<Vec<Card>> {
    let mut cards = Vec::new();
    for (name, tag) in [(shared::LESSONS, "lessons"), (shared::SYSTEM, "atlas")] {
        cards.extend(
            project.workspace.document(&project.shared(name))?.iter().flat_map(|file| section_cards(file, tag, show)),
        );
    }
    Ok(cards)
}

/// A card for each `##` section that says something, or one for the whole file if it has no sections.
pub fn section_cards(document: &Document, tag: &str, show: Show) -> Vec<Card> {
    let says_something = |section: &Section| {
        let is_content = |line: &crate::base::markdown::Line| {
            line.text.contains(char::is_alphanumeric) && !line.is_note() && !is_placeholder_line(line)
        };
        section.lines().any(|line| is_content(&line))
    };
    let level = if document.headings().any(|heading| heading.level == 2) { 2 } else { 1 };
    let card = |section: Section| Card {
        id: format!("{tag}{}", section.heading.line.number()),
        title: show.inline(section.heading.title),
        tags: (!tag.is_empty()).then(|| tag.into()).into_iter().collect(),
        body: show.block(section.body()),
        ..Card::default()
    };
    document.sections().filter(|section| section.heading.level == level).filter(says_something).map(card).collect()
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
