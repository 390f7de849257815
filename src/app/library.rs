//! The library's typed calls. Every other goes through the commands.

use serde::Serialize;
use serde_json::Value;

use crate::app::reply::{Reply, to_value};
use crate::app::view::Show;
use crate::app::{open, render, view};
use crate::engine::{Refusal, Work};
use crate::formats::locate;
use crate::formats::shared::PlanId;
use crate::knowledge::memory::consolidated::Placement;
use crate::knowledge::{memory, rules};
use crate::model::{Diagnostic, Severity};
use crate::world::error::{ErrorKind, Result, usage};
use crate::world::project::Project;
use crate::world::workspace::Workspace;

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
    let work = open::read(plan)?;
    Ok(match name.as_str() {
        "status" => to_value(&render::brief::status(&work)?),
        "parse" => to_value(&view::plan::of(&work, Show::ALL)?),
        "validate" => {
            let diagnostics = rules::validate(&work.location)?;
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
    let id = PlanId::parse(&work.location.name)
        .ok_or_else(|| work.refuse(Refusal::Unsupported("consolidating before its close")))?;
    memory::consolidate(&work.project, &work.location, &id, id.as_str(), Placement::ByDate)?;
    Ok(work.project.workspace.touched_files().iter().map(|(file, ..)| work.project.relative(file)).collect())
}
