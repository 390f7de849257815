//! A new plan.

use super::gitignore;
use crate::app::reply::Reply;
use crate::base::markdown::inert;
use crate::base::text::fill;
use crate::formats::iterative::{CHECKPOINTS_DIR, FINDINGS_DIR, seeds};
use crate::formats::shared::{PlanId, PlansFolder};
use crate::formats::{Plan, shared};
use crate::world::error::{Result, usage};
use crate::world::project::Project;
use crate::world::workspace::stat;

/// Writes the plan and points to it. Warnings go to `reply`.
pub fn create<'w>(project: &Project<'w>, goal: &str, _reply: &mut Reply) -> Result<Plan<'w>> {
    let workspace = project.workspace;
    if goal.trim().is_empty() {
        return Err(usage("the goal is blank", "Say what the plan is for: new \"<goal>\"."));
    }
    let now = workspace.now();
    let plan = project.plan(PlanId::new(now, workspace.request.seed).as_str());
    workspace.want(stat(&plan.dir));
    gitignore::want(project);
    shared::SEEDS.iter().for_each(|(name, _)| workspace.want(stat(&project.shared(name))));
    workspace.ready()?;
    if workspace.kind(&plan.dir)?.is_some() {
        return Err(crate::world::error::refused(
            format!("plans/{} exists already", plan.name),
            "Run the command again.",
        ));
    }

    let mut has_history = false;
    for name in [shared::FINDINGS, shared::DECISIONS, shared::LESSONS] {
        has_history |= workspace.kind(&project.shared(name))?.is_some();
    }
    let note = if has_history { format!("\n{}\n", seeds::CROSS_PLAN_NOTE) } else { String::new() };
    let values = [
        ("id", plan.name.as_str()),
        ("goal", &inert(goal)),
        ("version", crate::VERSION),
        ("timestamp", &now.timestamp()),
        ("note", &note),
    ];
    workspace.name_failure("Failed to create plan directory");
    for folder in [FINDINGS_DIR, CHECKPOINTS_DIR] {
        workspace.make_dir(&plan.path(folder));
    }
    for (name, seed) in seeds::PLAN_FILES {
        workspace.create(&plan.path(name), fill(seed, &values));
    }
    project.seed_shared_files()?;
    workspace.write(&project.shared(shared::POINTER), plan.name.clone())?;
    gitignore::update(project)?;
    Ok(plan)
}
