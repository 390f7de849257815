//! Several steps can be under way at once. Each has its own baseline, and owns the files that it changed first.

use std::collections::BTreeMap;

use super::Work;
use super::baseline::Changes;
use crate::model::{Status, Step};
use crate::world::error::Result;

/// Notes the tree as this step's baseline. Going back to a step gives it a further one.
pub fn add(work: &mut Work, step: &Step) -> Result<()> {
    let Some(baseline) = work.record.baseline.clone() else { return Ok(()) };
    // A step that became current by itself has been under way since the plan's baseline.
    for other in work.plan()?.steps.iter().filter(|other| matches!(other.status, Status::InProgress | Status::Failed)) {
        if work.record.started.iter().all(|(id, _)| *id != other.id) {
            work.record.started.push((other.id.clone(), baseline.clone()));
        }
    }
    if work.record.started.last().is_none_or(|(id, _)| *id != step.id) {
        let tree = work.store_tree(&work.tree()?)?;
        work.record.started.push((step.id.clone(), tree));
    }
    Ok(())
}

/// The uncommitted files that are another open step's work, each with that step. None that this step's text names is.
pub fn held_by_others(work: &Work, step: &Step, changes: &Changes) -> Result<BTreeMap<String, String>> {
    let (plan, started) = (work.plan()?, &work.record.started);
    let open = started.iter().filter(|(id, _)| plan.step(id).is_some_and(|step| !step.is_finished()));
    // A step that was never started has no baseline of its own to tell its work by.
    if open.clone().all(|(id, _)| *id == step.id) || open.clone().all(|(id, _)| *id != step.id) {
        return Ok(BTreeMap::new());
    }
    let baselines = open.map(|(id, tree)| Ok((id, work.stored_tree_or_empty(tree)?))).collect::<Result<Vec<_>>>()?;
    let owner = |file: &String| {
        // It was first changed after the last start at which it was still untouched.
        let (id, _) = baselines.iter().rfind(|(_, tree)| tree.dirty.get(file) == changes.baseline.dirty.get(file))?;
        (**id != step.id && !step.names(file)).then(|| (file.clone(), id.to_string()))
    };
    Ok(changes
        .ours
        .iter()
        .chain(&changes.mixed)
        .filter(|file| changes.now.dirty.contains_key(*file))
        .filter_map(owner)
        .collect())
}
