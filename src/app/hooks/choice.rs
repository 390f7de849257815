//! A fresh conversation may carry on any earlier one, so the pointer does not say which plan is its own.

use std::collections::BTreeSet;

use super::{binding, recovery};
use crate::app::{open, render};
use crate::base::path;
use crate::engine::Work;
use crate::formats::Location;
use crate::model::State;
use crate::world::error::{Result, refused, tolerate};
use crate::world::project::Project;
use crate::world::workspace::plan_file;

const SHOWN: usize = 8;

/// How to resume each plan, where conversations have left others than `active` unfinished.
pub fn among_open(project: &Project, active: &Location) -> Result<Option<String>> {
    let (workspace, dir) = (project.workspace, binding::folder(&project.root));
    let entries = tolerate(workspace.entries(&dir))?.ok().flatten().unwrap_or_default();
    let bindings = entries.iter().filter(|entry| !entry.name.contains('.'));
    let files: Vec<String> = bindings.map(|entry| path::join(&dir, &entry.name)).collect();
    files.iter().for_each(|file| workspace.want(plan_file(file)));
    let mut labels = BTreeSet::new();
    for file in &files {
        labels.extend(binding::read(workspace, file)?);
    }
    labels.remove(&active.label());
    let mut lines = Vec::new();
    for label in labels.iter().rev() {
        lines.extend(tolerate(unfinished(project, label))?.ok().flatten());
    }
    if lines.is_empty() || workspace.env("PLAN_ID")?.is_some() {
        return Ok(None);
    }
    lines.insert(0, line(open::leniently(active.clone())?)?);
    if lines.len() > SHOWN {
        lines.truncate(SHOWN);
        lines.push(format!("`{}` has the rest.", project.command("list")));
    }
    Ok(Some(format!("Take up the one that the user means, and ask if that is not clear:\n{}", lines.join("\n"))))
}

/// For a `resume` that names no plan.
pub fn refuse_guess(project: &Project, meant: &Location) -> Result<()> {
    let ids = binding::sessions(project.workspace)?;
    if ids.is_empty() || binding::plan_of(project, &ids)?.is_some() {
        return Ok(());
    }
    among_open(project, meant)?.map_or(Ok(()), |choice| Err(refused("several plans could be meant", choice)))
}

fn unfinished(project: &Project, label: &str) -> Result<Option<String>> {
    let Some(plan) = binding::open_plan(project, label)? else { return Ok(None) };
    let work = open::leniently(plan)?;
    // A plan that needs no verdict is often left unclosed when its work is done.
    let is_finished = !work.can().stores_state
        && work.can().changes_project
        && matches!(work.state()?, State::Reflect | State::Close);
    if is_finished { Ok(None) } else { line(work).map(Some) }
}

fn line(mut work: Work) -> Result<String> {
    work.needs_naming = true;
    Ok(format!("- {} ({})", render::command(&work, "resume"), recovery::goal(&work)?))
}
