//! The library's typed calls. Every other goes through the commands.

use serde::Serialize;
use serde_json::Value;

use crate::app::reply::{Reply, to_value};
use crate::app::view;
use crate::app::view::Show;
use crate::engine::{Work, brief, next};
use crate::formats::locate;
use crate::formats::shared::PlanId;
use crate::knowledge::memory;
use crate::knowledge::memory::consolidated::Placement;
use crate::knowledge::rules::{Diagnostic, Severity};
use crate::model::{Format, Step};
use crate::world::error::{ErrorKind, Result, refused, usage};
use crate::world::project::Project;
use crate::world::workspace::Workspace;

#[derive(Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify), tsify(missing_as_null))]
pub struct PlanStatus {
    id: String,
    format: Format,
    /// From the project's root.
    path: String,
    goal: Option<String>,
    state: Option<String>,
    paused: bool,
    /// The command that comes next.
    next: String,
    steps: Vec<Step>,
}

#[derive(Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Validation {
    /// Whether there is no error.
    valid: bool,
    diagnostics: Vec<Diagnostic>,
}

/// The arguments are the call's name, and a plan's id or nothing.
pub fn run(workspace: &Workspace) -> Result<Reply> {
    Ok(Reply::of_value(call(workspace)?, Vec::new()))
}

fn call(workspace: &Workspace) -> Result<Value> {
    let [name, id] = &workspace.request.args[..] else {
        return Err(usage("a plan's id cannot hold a NUL", "Take one from `list`."));
    };
    let project = Project::find(workspace)?;
    let plan = if id.is_empty() { locate::active(&project)? } else { Some(locate::named(&project, id)?) };
    let plan = plan.ok_or_else(|| ErrorKind::NoPlan.stop("No active plan", "Start one with `new`, or name one."))?;
    let work = Work::read(project, plan)?;
    let model = work.model();
    Ok(match name.as_str() {
        "status" => to_value(&PlanStatus {
            id: work.plan.name.clone(),
            format: work.plan.format,
            path: brief::path(&work),
            goal: model.goal(&work)?,
            state: model.state_text(&work)?,
            paused: work.is_paused(),
            next: work.project.command(&next::of(&work)?.command),
            steps: work.steps()?,
        }),
        "parse" => to_value(&view::plan::of(&work, Show::ALL)?),
        "validate" => {
            let diagnostics = model.problems(&work)?;
            to_value(&Validation {
                valid: diagnostics.iter().all(|found| found.severity != Severity::Error),
                diagnostics,
            })
        }
        "consolidate" => to_value(&consolidate(&work)?),
        _ => return Err(usage(format!("the library has no call \"{name}\""), "See docs/library.md.")),
    })
}

fn consolidate(work: &Work) -> Result<Vec<String>> {
    work.plan.require_iterative()?;
    let id = PlanId::parse(&work.plan.name)
        .ok_or_else(|| refused("the plan's folder is not named by an id", "Rename it."))?;
    memory::consolidate(&work.project, &work.plan, &id, id.as_str(), Placement::ByDate)?;
    Ok(work.project.workspace.touched_files().iter().map(|(file, ..)| work.project.relative(file)).collect())
}
