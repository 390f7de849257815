//! Opens a plan for the engine, which is told how to word its refusals.

use super::{install, render};
use crate::engine::{Frontend, Work};
use crate::formats::Location;
use crate::world::error::{Result, tolerate};
use crate::world::project::Project;

static FRONTEND: Frontend = Frontend { explain: render::refusal::explain, installs: install::installs };

/// For looking, or for an act that starts no process.
pub fn read(location: Location) -> Result<Work> {
    Work::read(location, &FRONTEND)
}

/// For what must work even when the plan's record is damaged.
pub fn leniently(location: Location) -> Result<Work> {
    Ok(tolerate(read(location.clone()))?.unwrap_or_else(|_| Work::without_record(location, &FRONTEND)))
}

/// Opens the plan that `choose` picks, or the one that this run began with, and finishes an interrupted commit.
pub fn for_acting<'w>(
    project: &Project<'w>,
    actor: &'static str,
    choose: impl FnOnce() -> Result<Location<'w>>,
) -> Result<Work<'w>> {
    let location = Work::resumed_location(project).map_or_else(choose, Ok)?;
    let mut work = read(location.clone()).inspect_err(|_| super::prefetch::for_acting(&location))?;
    work.actor = actor;
    work.resume()?;
    Ok(work)
}
