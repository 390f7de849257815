//! Several steps can be under way at once. Each has its own baseline, and owns the files that it changed first.

use std::collections::BTreeMap;

use super::baseline::Changes;
use super::completion::Extras;
use super::{Refusal, Work, baseline};
use crate::model::{Fact, Status, Step};
use crate::world::error::Result;
use crate::world::tree::{PathSet, Tree};

/// Notes the tree as this step's baseline. Starting a step again gives it a further one.
pub fn add(work: &mut Work, step: &Step) -> Result<()> {
    add_unstarted(work)?;
    push(work, &step.id)
}

fn push(work: &mut Work, id: &str) -> Result<()> {
    // Where no changes are tracked, only the order of starting is of use.
    let tree = if work.record.baseline.is_some() { work.tree()? } else { Tree::default() };
    work.record.started.push((id.into(), work.store_tree(&tree)?));
    Ok(())
}

/// A step that became current by itself owns what has changed since the plan's baseline, if anything has.
fn add_unstarted(work: &mut Work) -> Result<()> {
    let Some(baseline) = work.record.baseline.clone() else { return Ok(()) };
    if !work.record.started.is_empty() || work.stored_tree_or_empty(&baseline)?.dirty == work.tree()?.dirty {
        return Ok(());
    }
    for step in work.plan()?.steps.iter().filter(|step| matches!(step.status, Status::InProgress | Status::Failed)) {
        work.record.started.push((step.id.clone(), baseline.clone()));
    }
    Ok(())
}

/// A format with one cursor shows the other started steps as pending.
pub fn is_under_way(work: &Work, step: &Step) -> bool {
    step.status == Status::InProgress
        || step.status == Status::Pending && work.can().stores_state && has(work, &step.id)
}

/// Whether nothing has been done about this step, although it may have become current.
pub fn is_unbegun(work: &Work, step: &Step) -> Result<bool> {
    let is_only_current = step.status == Status::InProgress && work.can().stores_state && !has(work, &step.id);
    Ok(match is_only_current {
        true => baseline::changes(work).map(|changes| changes.ours.is_empty() && changes.mixed.is_empty())?,
        false => step.status == Status::Pending && !is_under_way(work, step),
    } && super::leash::tried(work, &step.id)?.is_empty())
}

fn has(work: &Work, id: &str) -> bool {
    work.record.started.iter().any(|(other, _)| other == id)
}

/// A step that stops unfinished keeps what it changed, so that no other commits it. Later changes are the next one's.
pub fn after_stop(work: &mut Work, step: &Step) -> Result<()> {
    let Some(current) = work.current_step()?.filter(|current| current.id != step.id && has(work, &step.id)) else {
        return Ok(());
    };
    if held_by_others(work, &current, &baseline::changes(work)?)?.values().any(|id| *id == step.id) {
        push(work, &current.id)?;
    } else {
        work.record.started.retain(|(id, _)| *id != step.id);
    }
    Ok(())
}

/// A step that holds no file needs no baseline. While one does, later changes are the current step's.
pub fn after_completion(work: &mut Work, left: &BTreeMap<String, String>) -> Result<()> {
    work.record.started.retain(|(id, _)| left.values().any(|other| other == id));
    if let Some(current) = work.current_step()?.filter(|current| !left.is_empty() && !has(work, &current.id)) {
        push(work, &current.id)?;
    }
    Ok(())
}

/// Refuses when a file that has changed since this step began would be left to another, and that is in doubt.
pub fn require_own_files(work: &Work, step: &Step, extras: &Extras) -> Result<()> {
    if work.record.started.iter().all(|(id, _)| *id == step.id) {
        return Ok(());
    }
    let changes = baseline::changes(work)?;
    let held = held_by_others(work, step, &changes)?;
    let start = work.record.started.iter().rfind(|(id, _)| *id == step.id);
    let start = start.map_or(Ok(changes.baseline.clone()), |(_, tree)| work.stored_tree_or_empty(tree))?;
    let (plan, answered) =
        (work.plan()?, PathSet::of(extras.also.iter().chain(&extras.adopt).chain(&extras.leave).cloned()));
    let is_empty = changes.ours.iter().chain(&changes.mixed).all(|file| held.contains_key(file));
    let is_last = work.record.started.last().is_some_and(|(id, _)| *id == step.id);
    let is_unanswered = (is_empty || is_last) && answered.names().next().is_none();
    let events = work.events()?;
    // Such a step only became current, and nobody has said that they work on it.
    let is_presumed = |id: &str| {
        let was_started =
            events.iter().any(|event| matches!(event.fact, Fact::Started) && event.step.as_deref() == Some(id));
        !was_started && plan.step(id).is_some_and(|other| other.status == Status::Pending && !is_under_way(work, other))
    };
    let is_in_doubt = |(file, other): &(&String, &String)| {
        let has_stopped = plan.step(other).is_some_and(|other| !is_under_way(work, other));
        let has_changed = start.dirty.get(*file) != changes.now.dirty.get(*file);
        !answered.holds(file) && (is_presumed(other) || has_changed && (is_unanswered || has_stopped))
    };
    let (files, others): (Vec<String>, Vec<&String>) =
        held.iter().filter(is_in_doubt).map(|(file, other)| (file.clone(), other)).unzip();
    if files.is_empty() {
        return Ok(());
    }
    let to_start = others.into_iter().find(|id| is_presumed(id)).unwrap_or(&step.id).clone();
    Err(work.refuse(Refusal::WhoseFiles { step: step.id.clone(), files, to_start }))
}

/// The uncommitted files that are another step's work, each with that step. None that this step's text names is.
pub fn held_by_others(work: &Work, step: &Step, changes: &Changes) -> Result<BTreeMap<String, String>> {
    let (plan, started) = (work.plan()?, &work.record.started);
    let open = started.iter().filter(|(id, _)| plan.step(id).is_some_and(|step| step.status != Status::Done));
    if open.clone().all(|(id, _)| *id == step.id) || work.record.baseline.is_none() {
        return Ok(BTreeMap::new());
    }
    let baselines = open.map(|(id, tree)| Ok((id, work.stored_tree_or_empty(tree)?))).collect::<Result<Vec<_>>>()?;
    let is_untouched = |tree: &Tree, file: &String| tree.dirty.get(file) == changes.baseline.dirty.get(file);
    let owner = |file: &String| {
        // It was first changed after the last start at which it was still untouched.
        let (id, _) = baselines.iter().rfind(|(_, tree)| is_untouched(tree, file))?;
        Some((file.clone(), *id))
    };
    let files = changes.ours.iter().chain(&changes.mixed).filter(|file| changes.now.dirty.contains_key(*file));
    let owners: Vec<(String, &String)> = files.filter_map(owner).collect();
    // A step that is under way and has nothing to show may have changed these files just as well.
    let is_idle = |id: &&String| {
        **id != step.id
            && owners.iter().all(|(_, owner)| owner != id)
            && plan.step(id).is_some_and(|other| is_under_way(work, other))
    };
    let idle: Vec<_> = baselines.iter().filter(|(id, _)| is_idle(id)).collect();
    let held = |(file, owner): &(String, &String)| {
        let was_under_way = || idle.iter().find(|(_, tree)| is_untouched(tree, file)).map(|(id, _)| *id);
        Some((file.clone(), if **owner == step.id { was_under_way()? } else { owner }.clone()))
    };
    Ok(owners.iter().filter(|(file, _)| !step.names(file)).filter_map(held).collect())
}
