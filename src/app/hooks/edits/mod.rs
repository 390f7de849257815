//! Edits of project files: denying those that the plan forbids, and noticing many that it has no record of.

mod spelling;

use super::notes::{Notes, fingerprint};
use crate::app::render;
use crate::base::path;
use crate::base::text::some_of;
use crate::engine::edit_guard::{self, Ban};
use crate::engine::{Work, branch};
use crate::model::State;
use crate::world::error::Result;
use crate::world::tree;
use crate::world::workspace::stat;

/// This many edits with nothing recorded earn one reminder.
const UNRECORDED: u32 = 12;

pub fn denial(work: &Work, files: &[String]) -> Result<Option<String>> {
    let files = project_files(work, files)?;
    if files.is_empty() {
        return Ok(None);
    }
    let Some(ban) = edit_guard::ban(work)? else { return Ok(None) };
    // Git is asked only when an edit is about to be denied.
    let files = match tree::seen_by_git(&work.project, &files)? {
        Some(seen) => seen,
        None => tree::without_ignored(&work.project, files.iter().collect())?,
    };
    if files.is_empty() || branch::has_left(work)? {
        return Ok(None);
    }
    let cause = match ban {
        Ban::InState(state) => format!("the plan is in {state}, and project files change only in EXECUTE"),
        Ban::NoApproval => "the plan, as it is now, has no approval".into(),
        Ban::Brake(brake) => render::refusal::brake(brake),
    };
    let way_on = match ban {
        Ban::InState(State::Reflect) => {
            format!("For a small fix, first run {}.", render::command(work, render::next::fix_command(work)))
        }
        _ => render::next::of(work)?.text(),
    };
    Ok(Some(format!(
        "plankeep denied the edit of {}: {cause}. Do not make it through the shell. If the user asked for it apart from \
         the plan, run {} first.\n{way_on}",
        some_of(files),
        render::command(work, "pause")
    )))
}

pub fn reminder(work: &Work, files: &[String], notes: &mut Notes) -> Result<Option<String>> {
    if project_files(work, files)?.is_empty() {
        return Ok(None);
    }
    let now = fingerprint(work)?;
    notes.edits = if notes.edits_since == now { notes.edits + 1 } else { 1 };
    notes.edits_since = now;
    notes.has_edited = true;
    Ok(notes.edits.is_multiple_of(UNRECORDED).then(|| {
        format!(
            "plankeep: {} edits since the plan last changed. Record a finished step with {}, and what you have learnt \
             with `finding` or `decide`.",
            notes.edits,
            render::command(work, "step done -- <check>")
        )
    }))
}

/// Those that really lie in the project and are no plan files, from its root.
fn project_files(work: &Work, files: &[String]) -> Result<Vec<String>> {
    let (project, workspace) = (&work.project, work.project.workspace);
    let places = [&project.root, &project.plans, &work.location.file];
    places.into_iter().chain(files).for_each(|place| workspace.want(stat(place)));
    let (root, plans, own) = (workspace.real(places[0])?, workspace.real(places[1])?, workspace.real(places[2])?);
    let known = [&root, &plans, path::parent(&own).unwrap_or(&own), &own];
    let mut found = Vec::new();
    for file in files {
        let mut file = workspace.real(file)?;
        for place in known {
            file = spelling::in_case_of(workspace, place, file)?;
        }
        let is_beside = path::parent(&file) == path::parent(&own);
        let is_plan_file = |name: &String| {
            file == own || path::below(&plans, &file).is_some() || edit_guard::is_plan_file(work, name, is_beside)
        };
        found.extend(path::below(&root, &file).map(String::from).filter(|name| !is_plan_file(name)));
    }
    Ok(found)
}
