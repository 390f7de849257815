//! Edits of project files: denying those that the plan forbids, and noticing many that it has no record of.

mod spelling;

use super::notes::{Notes, fingerprint};
use super::recovery;
use crate::base::path;
use crate::base::text::some_of;
use crate::engine::{Work, baseline, lifecycle};
use crate::formats::light;
use crate::formats::light::Approval;
use crate::model::{Format, State};
use crate::world::error::{Result, tolerate};
use crate::world::tree;
use crate::world::workspace::stat;

/// This many edits with nothing recorded earn one reminder.
const UNRECORDED: u32 = 12;

pub fn denial(work: &Work, state: State, files: &[String]) -> Result<Option<String>> {
    let files = project_files(work, files)?;
    if files.is_empty() {
        return Ok(None);
    }
    let Some(cause) = obstacle(work, state)? else { return Ok(None) };
    // Git is asked only when an edit is about to be denied.
    let files = match lifecycle::seen_by_git(&work.project, &files)? {
        Some(seen) => seen,
        None => tree::without_ignored(&work.project, files.iter().collect())?,
    };
    if files.is_empty() || baseline::has_left_branch(work)? {
        return Ok(None);
    }
    let way_on = match state {
        State::Reflect if work.is_iterative() => {
            format!("For a small fix, first run {}.", work.command("go execute -m \"<the fix>\""))
        }
        _ => recovery::next(work)?,
    };
    Ok(Some(format!(
        "plankeep denied the edit of {}: {cause}. Do not make it through the shell. If the user asked for it apart from \
         the plan, run {} first.\n{way_on}",
        some_of(files),
        work.command("pause")
    )))
}

/// Why project files may not be changed now, if so.
fn obstacle(work: &Work, state: State) -> Result<Option<String>> {
    let is_workable = match work.plan.format {
        Format::Review => return Ok(None),
        Format::Iterative => state == State::Execute,
        _ if work.light()?.approval()? == Approval::NotNeeded => return Ok(None),
        // Approval does not start a step of a light plan; its first edit does.
        _ => state != State::Reflect || work.light()?.approval()?.is_lacking(),
    };
    if !is_workable {
        return Ok(Some(format!("the plan is in {state}, and project files change only in EXECUTE")));
    }
    if tolerate(work.view().require_approval(work))?.is_err() {
        return Ok(Some("the plan, as it is now, has no approval".into()));
    }
    let Some(step) = work.current_step()? else { return Ok(None) };
    Ok(tolerate(work.view().require_no_brake(work, &step))?.err().map(|error| error.message))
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
            work.command("step done -- <check>")
        )
    }))
}

/// Those that really lie in the project and are no plan files, from its root.
fn project_files(work: &Work, files: &[String]) -> Result<Vec<String>> {
    let (project, workspace) = (&work.project, work.project.workspace);
    let places = [&project.root, &project.plans, &work.plan.file];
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
            file == own
                || path::below(&plans, &file).is_some()
                || !work.is_iterative() && (is_beside && light::owns(name) || name.starts_with(".planning/"))
        };
        found.extend(path::below(&root, &file).map(String::from).filter(|name| !is_plan_file(name)));
    }
    Ok(found)
}
