//! The list of iterative plans.

use super::Glance;
use crate::base::markdown::{Document, InvalidUtf8};
use crate::formats::iterative::state::StateFile;
use crate::formats::iterative::{PLAN, STATE, plan};
use crate::formats::shared::PlansFolder;
use crate::formats::{Location, Row};
use crate::world::batch;
use crate::world::batch::Contents;
use crate::world::boundary::Query;
use crate::world::error::{Result, tolerate};
use crate::world::limits::PLAN_FILE_LIMIT;
use crate::world::project::Project;

/// Past this many plans, their files are quicker to read in one batch.
const MANY: usize = 32;

/// Every plan, oldest first. One that cannot be read is named in a warning, and the rest are listed.
pub fn rows(project: &Project) -> Result<Vec<Row>> {
    let workspace = project.workspace;
    let plans: Vec<Location> = project.plan_ids()?.iter().map(|id| project.plan(id.as_str())).collect();
    let mut openings = if plans.len() > MANY { openings(project, &plans)? } else { Vec::new() };
    openings.resize_with(plans.len(), || None);
    plans.iter().zip(&openings).filter(|(_, known)| known.is_none()).for_each(|(plan, _)| plan.want(&[STATE, PLAN]));
    let pointer = project.pointer()?;
    workspace.ready()?;
    let mut rows = Vec::new();
    for (plan, known) in plans.into_iter().zip(openings) {
        let glance = tolerate(known.map_or_else(|| Glance::of(&plan), Ok))?.unwrap_or_else(|error| {
            workspace.warn(format!("{}. {}", error.message, error.hint));
            Glance { state_file: None, plan: None }
        });
        let state = glance.state_file.as_ref().and_then(StateFile::state_text).unwrap_or("?").into();
        rows.push(Row {
            state,
            goal: glance.goal().into(),
            is_active: pointer.as_ref() == Some(&plan.name),
            name: plan.name,
        });
    }
    Ok(rows)
}

/// The state and the goal of each plan, which in a usual one need only the first lines parsed. None for any other.
fn openings(project: &Project, plans: &[Location]) -> Result<Vec<Option<Glance>>> {
    let paths = plans.iter().flat_map(|plan| [STATE, PLAN].map(|file| [&plan.name, "/", file, "\0"])).flatten();
    let query =
        Query::Files { root: project.plans.clone(), paths: paths.collect(), suffix: ".md", limit: PLAN_FILE_LIMIT };
    let answer = batch::bytes(project.workspace.read_bulk_cached(query)?);
    let glance = |files: &[batch::File; 2]| {
        let state = opening(&files[0], 1).filter(|file| file.text().starts_with("# Current State:"))?;
        let start =
            opening(&files[1], 2).filter(|file| file.headings().any(|it| it.level == 2 && it.title == plan::GOAL))?;
        Some(Glance { state_file: Some(StateFile::new(state)), plan: Some(start) })
    };
    Ok(batch::files(&answer).as_chunks().0.iter().map(glance).collect())
}

/// A file up to its `count`th section, unless it is behind a link, or a comment or a fence may reach past that.
fn opening(file: &batch::File, count: usize) -> Option<Document> {
    let (Contents::Bytes(bytes), "") = (file.contents, file.real) else { return None };
    let end = memchr::memchr_iter(b'\n', bytes).filter(|at| bytes[at + 1..].starts_with(b"## ")).nth(count - 1)?;
    let start = Document::parse(bytes[..=end].to_vec()).checked(InvalidUtf8::Refuse).ok();
    start.filter(|start| start.unclosed_comment.is_none() && start.unclosed_fences.is_empty())
}
