//! Changes to the steps that have not begun. An approval does not cover them.

use super::{Outcome, Work, forbidden_edits, planned, started};
use crate::base::markdown::inline_code;
use crate::model::{Edit, Plan, Status, Step};
use crate::world::error::{Result, refused};

pub enum Revision<'a> {
    Add { title: &'a str, after: Option<&'a str>, needs: &'a [&'a str] },
    Rename { id: &'a str, title: &'a str },
    Remove(&'a str),
}

pub fn apply(work: &mut Work, revision: Revision) -> Result<()> {
    forbidden_edits::record(work)?;
    let before = work.plan()?;
    let mut waiting = work.current_step()?.filter(|step| step.status == Status::InProgress);
    if let Some(step) = &waiting
        && !started::is_unbegun(work, step)?
    {
        waiting = None;
    }
    let apply = |edit| work.apply(edit, "a change of its steps");
    let (outcome, count) = match revision {
        Revision::Add { title, after, needs } => {
            needs.iter().chain(&after).try_for_each(|id| step(&before, id).map(drop))?;
            let id = apply(Edit::AddStep { title, after, needs })?.id;
            (Outcome::StepAdded(id.unwrap_or_default()), before.steps.len() + 1)
        }
        Revision::Rename { id, title } => {
            require_unbegun(work, id)?;
            let check = planned::in_text(&step(&before, id)?.title).filter(|_| planned::in_text(title).is_none());
            let title = check.map_or(title.into(), |check| {
                format!("{}. Check: {}", title.trim_end_matches('.'), inline_code(check))
            });
            work.apply(Edit::RenameStep { id, title: &title }, "a change of its steps")?;
            (Outcome::StepRenamed(id.into()), before.steps.len())
        }
        Revision::Remove(id) => {
            if let Some(other) = before.steps.iter().find(|step| step.deps.iter().any(|dep| dep == id)) {
                return Err(refused(
                    format!("step {} depends on step {id}", other.id),
                    "Remove that first, or `step skip` this one.",
                ));
            }
            require_unbegun(work, id)?;
            (Outcome::StepRemoved(id.into(), apply(Edit::RemoveStep { id })?.remarks), before.steps.len() - 1)
        }
    };
    // Another step may now come before it.
    if let Some(step) = &waiting {
        apply(Edit::SetStatus { ids: std::slice::from_ref(&step.id), status: Status::Pending, note: "" })?;
    }
    let after = work.plan()?;
    let has_begun = |step: &Step| step.status != Status::Pending && waiting.as_ref().is_none_or(|it| it.id != step.id);
    // Proofs, attempts and dependencies go by a step's id, and a step without a written one is known by its place.
    let is_referred_to =
        |step: &&Step| has_begun(step) || before.steps.iter().any(|other| other.deps.contains(&step.id));
    let is_renamed = |step: &Step| matches!(&outcome, Outcome::StepRenamed(id) if *id == step.id);
    let has_moved = |step: &Step| !is_renamed(step) && after.step(&step.id).is_none_or(|now| now.title != step.title);
    let why = match before.steps.iter().filter(is_referred_to).find(|step| has_moved(step)) {
        _ if after.steps.len() != count => {
            format!("the plan would then be read as {} step(s), and not as {count}", after.steps.len())
        }
        Some(step) => format!("step {} would get another number", step.id),
        None => {
            work.tell(outcome);
            return forbidden_edits::watch(work);
        }
    };
    Err(refused(why, format!("Edit {} by hand.", work.project.workspace.shown(&work.location.file))))
}

fn step<'a>(plan: &'a Plan, id: &str) -> Result<&'a Step> {
    plan.step(id).ok_or_else(|| refused(format!("there is no step {id}"), "See `status --json`."))
}

fn require_unbegun(work: &Work, id: &str) -> Result<()> {
    if started::is_unbegun(work, step(&*work.plan()?, id)?)? {
        return Ok(());
    }
    Err(refused(
        format!("step {id} has begun or ended, and stays as it is"),
        "Add another with `revise add`, or `step skip` it.",
    ))
}
