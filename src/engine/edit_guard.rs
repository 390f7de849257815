//! The one answer to "may this file be edited?", for the hooks that deny an edit and the commands that look afterwards.

use super::{Work, approval, leash};
use crate::base::path;
use crate::model::limits::Brake;
use crate::model::{Approval, State};
use crate::world::error::Result;

/// Why no project file may change now.
#[derive(Clone, Copy, PartialEq)]
pub enum Ban {
    InState(State),
    NoApproval,
    Brake(Brake),
}

/// A plan that needs no approval, and has none, forbids nothing.
pub fn ban(work: &Work) -> Result<Option<Ban>> {
    let (state, approval) = (work.state()?, approval::standing(work)?);
    Ok(match state {
        _ if !work.can().changes_project || work.record.paused || approval == Approval::NotNeeded => None,
        State::Close => None,
        // Where the state follows from the steps, the first edit is what begins the work.
        _ if state != State::Execute && (work.can().stores_state || state != State::Plan) => Some(Ban::InState(state)),
        _ if approval.is_lacking() => Some(Ban::NoApproval),
        _ => leash::brake(work, work.current_step()?.as_ref())?.map(Ban::Brake),
    })
}

/// Whether the file at this path from the root belongs to a plan like this one, and so may always be edited.
pub fn is_plan_file(work: &Work, file: &str, is_beside_plan: bool) -> bool {
    // A name such as `findings.md` is a plan's only beside that plan, or in a folder that is kept for plans.
    let is_in_home = path::folders(file).next().is_some_and(|top| work.location.info().signs.contains(&top));
    work.format().owns(file, &work.project.relative(&work.location.dir)) && (is_beside_plan || is_in_home)
}
