//! Several steps can be under way at once. Each has its own baseline, and owns the files that it changed first.

use std::collections::BTreeMap;

use super::baseline::Changes;
use super::completion::Extras;
use super::{Refusal, Work, baseline};
use crate::model::{Status, Step};
use crate::world::error::Result;
use crate::world::tree::{PathSet, Tree};

/// Notes the tree as this step's baseline. Going back to a step gives it a further one.
pub fn add(work: &mut Work, step: &Step) -> Result<()> {
    add_unstarted(work)?;
    if work.record.started.last().is_none_or(|(id, _)| *id != step.id) {
        // Where no changes are tracked, only the order of starting is of use.
        let tree = if work.record.baseline.is_some() { work.tree()? } else { Tree::default() };
        work.record.started.push((step.id.clone(), work.store_tree(&tree)?));
    }
    Ok(())
}

/// A step that became current by itself owns what has changed since the plan's baseline, if anything has.
fn add_unstarted(work: &mut Work) -> Result<()> {
    let Some(baseline) = work.record.baseline.clone() else { return Ok(()) };
    if work.stored_tree_or_empty(&baseline)?.dirty == work.tree()?.dirty {
        return Ok(());
    }
    for step in work.plan()?.steps.iter().filter(|step| matches!(step.status, Status::InProgress | Status::Failed)) {
        if !has(work, &step.id) {
            work.record.started.push((step.id.clone(), baseline.clone()));
        }
    }
    Ok(())
}

/// A format with one cursor shows the other started steps as pending.
pub fn is_under_way(work: &Work, step: &Step) -> bool {
    step.status == Status::InProgress
        || step.status == Status::Pending && work.can().stores_state && has(work, &step.id)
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
        work.record.started.push((current.id, work.store_tree(&work.tree()?)?));
    } else {
        work.record.started.retain(|(id, _)| *id != step.id);
    }
    Ok(())
}

/// Refuses when files that may hold this step's work would be left to another: one that has stopped, or any if that
/// leaves nothing to commit.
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
    let is_empty = extras.is_empty() && changes.ours.iter().chain(&changes.mixed).all(|file| held.contains_key(file));
    let is_in_doubt = |(file, other): &(&String, &String)| {
        let has_stopped = plan.step(other).is_some_and(|other| !is_under_way(work, other));
        (is_empty || has_stopped) && !answered.holds(file) && start.dirty.get(*file) != changes.now.dirty.get(*file)
    };
    let files: Vec<String> = held.iter().filter(is_in_doubt).map(|(file, _)| file.clone()).collect();
    if files.is_empty() {
        return Ok(());
    }
    Err(work.refuse(Refusal::WhoseFiles { step: step.id.clone(), files }))
}

/// The uncommitted files that are another step's work, each with that step. None that this step's text names is.
pub fn held_by_others(work: &Work, step: &Step, changes: &Changes) -> Result<BTreeMap<String, String>> {
    let (plan, started) = (work.plan()?, &work.record.started);
    let open = started.iter().filter(|(id, _)| plan.step(id).is_some_and(|step| step.status != Status::Done));

    if open.clone().all(|(id, _)| *id == step.id) || work.record.baseline.is_none() {
        return Ok(BTreeMap::new());
    }
    let baselines = open.map(|(id, tree)| Ok((id, work.stored_tree_or_empty(tree)?))).collect::<Result<Vec<_>>>()?;
    let owner = |file: &String| {
        // It was first changed after the last start at which it was still untouched.
        let (id, _) = baselines.iter().rfind(|(_, tree)| tree.dirty.get(file) == changes.baseline.dirty.get(file))?;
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
    let idle = baselines.iter().map(|(id, _)| *id).find(is_idle);
    let held = |(file, owner): &(String, &String)| {
        Some((file.clone(), if **owner == step.id { idle? } else { owner }.clone()))
    };
    Ok(owners.iter().filter(|(file, _)| !step.names(file)).filter_map(held).collect())
}
