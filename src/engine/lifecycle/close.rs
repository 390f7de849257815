//! Closing a plan: one change to every file, safe to repeat.

use crate::app::reply::{Reply, say};
use crate::formats::iterative::{LESSONS_SNAPSHOT, STATE, compression};
use crate::formats::shared::{PlanId, PlansFolder};
use crate::formats::{Plan, shared};
use crate::knowledge::memory;
use crate::knowledge::memory::anchor_manifest;
use crate::knowledge::memory::consolidated::Placement;
use crate::model::State;
use crate::world::error::Result;
use crate::world::project::Project;
use crate::world::workspace::{plan_file, source_file, stat};

/// Above this many lines, a consolidated file wants a summary.
const SUMMARY_THRESHOLD: usize = 500;

pub fn want_for_close(project: &Project, plan: &Plan) {
    let workspace = project.workspace;
    plan.want(&[STATE, LESSONS_SNAPSHOT]);
    memory::want_consolidation(project, plan);
    [shared::LESSONS, shared::ANCHORS].iter().for_each(|name| workspace.want(plan_file(&project.shared(name))));
    for (name, _) in shared::SEEDS {
        workspace.want(stat(&project.shared(name)));
    }
    workspace.want(source_file(&project.shared(shared::POINTER)));
}

/// `reason` goes into the history.
pub fn close(project: &Project, plan: &Plan, reason: &str) -> Result<()> {
    let workspace = project.workspace;
    want_for_close(project, plan);
    workspace.ready()?;
    workspace.name_failure("the plan is still open");

    anchor_manifest::record(project, plan)?;
    if let Some(file) = plan.state_file()?.filter(|file| file.state() != Some(State::Close)) {
        let mut edit = file.document.edit();
        file.record_move(&mut edit, State::Close, workspace.now(), &format!("({reason})"));
        plan.write(STATE, edit.apply())?;
    }
    if let Some(id) = PlanId::parse(&plan.name) {
        memory::consolidate(project, plan, &id, id.as_str(), Placement::Newest)?;
    }
    if let Some(lessons) = workspace.bytes(&project.shared(shared::LESSONS))? {
        workspace.write(&plan.path(LESSONS_SNAPSHOT), lessons)?;
    }
    if project.pointer()?.is_some_and(|name| name == plan.name) {
        workspace.remove(&project.shared(shared::POINTER))?;
    }
    super::worktree::copy_to_main(project, &plan.dir)
}

/// Asks for a summary of each consolidated file that has outgrown what an agent reads.
pub fn size_notices(project: &Project, reply: &mut Reply) -> Result<()> {
    for name in [shared::FINDINGS, shared::DECISIONS] {
        let document = project.shared_document(name)?;
        let lines = document.split_count();
        if lines > SUMMARY_THRESHOLD {
            let has_summary = compression::markers(&document).iter().any(|marker| marker.opens);
            let task = if has_summary { "Update existing compressed summary" } else { "Create compressed summary" };
            say!(reply, "  ACTION NEEDED: plans/{name} is {lines} lines (>{SUMMARY_THRESHOLD}). {task}.");
        }
    }
    Ok(())
}
