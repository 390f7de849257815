//! Clears from `plans/.local/` what nothing reads once a plan has ended.

use std::collections::BTreeSet;

use crate::base::path;
use crate::formats::shared::{PlanId, PlansFolder};
use crate::formats::{APPROVED_COPY, KEY_PREFIX, locate, shared};
use crate::model::State;
use crate::world::boundary::EntryKind;
use crate::world::error::{Result, tolerate};
use crate::world::project::Project;
use crate::world::workspace::{listing, stat};

/// Only for measuring changes and rolling back. The viewer shows the rest of a closed plan's data.
const FOR_WORK: [&str; 2] = ["trees", "copies"];
/// All that a plan leaves behind when closing moves it, and its record with it.
const LEFT_BEHIND: [&str; 6] = ["trees", "copies", "diffs", "checks", "seen", APPROVED_COPY];
/// Work that was taken back, and may still be wanted.
const KEPT: [&str; 2] = ["rolled-back", "set-aside"];

/// Call it before ending a plan. That one keeps its data until the next ends, so that `undo` can bring it back whole.
pub fn prune(project: &Project) -> Result<()> {
    // Untidiness is no reason to keep a plan open.
    let dirs = tolerate(unused(project))?.unwrap_or_default();
    if !dirs.is_empty() && tolerate(project.require_own_local_files())?.is_ok() {
        for dir in dirs {
            project.workspace.prune(path::parent(&dir).unwrap_or_default());
            project.workspace.sweep(dir);
        }
    }
    Ok(())
}

fn unused(project: &Project) -> Result<Vec<String>> {
    let workspace = project.workspace;
    let names = |dir: &str| Ok(workspace.entries(dir)?.unwrap_or_default().into_iter().map(|entry| entry.name));
    workspace.want(listing(&project.shared(shared::RETIRED_DIR)));
    let mut keys = workspace.entries(&project.shared(shared::LOCAL_DIR))?.unwrap_or_default();
    keys.retain(|key| key.kind == EntryKind::Dir && (PlanId::is_valid(&key.name) || key.name.starts_with(KEY_PREFIX)));
    keys.iter().for_each(|key| workspace.want(listing(&project.local(&key.name))));
    let (mut retired, mut open) = (BTreeSet::new(), BTreeSet::new());
    retired.extend(names(&project.shared(shared::RETIRED_DIR))?);
    if keys.iter().any(|key| key.name.starts_with(KEY_PREFIX)) {
        open.extend(locate::without_ids(project, false)?.iter().map(|plan| plan.key()));
    }

    let mut held = Vec::new();
    for key in keys.iter().map(|key| &key.name).filter(|key| !open.contains(*key)) {
        let inside: Vec<String> = names(&project.local(key))?.filter(|name| !KEPT.contains(&name.as_str())).collect();
        let has_work_data = inside.iter().any(|name| FOR_WORK.contains(&name.as_str()));
        if PlanId::is_valid(key) && (has_work_data || retired.contains(key)) {
            workspace.want(stat(&project.shared(key)));
            let plan = project.plan(key);
            plan.format.prefetch(&plan, crate::formats::Depth::Steps);
            held.push((key, inside));
        } else if key.starts_with(KEY_PREFIX) && inside.iter().all(|name| LEFT_BEHIND.contains(&name.as_str())) {
            held.push((key, inside));
        }
    }
    let mut unused = Vec::new();
    for (key, mut inside) in held {
        let plan = project.plan(key);
        // A plan that is merely absent may be on another branch.
        let is_gone = key.starts_with(KEY_PREFIX) || retired.contains(key) && !workspace.is_dir(&plan.dir)?;
        if !is_gone {
            let is_closed = tolerate(plan.format.read(&plan))?.ok().and_then(|plan| plan.state) == Some(State::Close);
            inside.retain(|name| is_closed && FOR_WORK.contains(&name.as_str()));
        }
        unused.extend(inside.iter().map(|name| project.local(&path::join(key, name))));
    }
    Ok(unused)
}
