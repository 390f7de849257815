//! Where a plan stands, in a line.

use serde_json::json;

use crate::error::{Result, tolerate};
use crate::format::iterative::state::{self, StateFile};
use crate::format::iterative::{PLAN, STATE, plan};
use crate::machine::State;
use crate::markdown::{Document, Strays};
use crate::project::{Plan, Project};
use crate::reply::{Reply, say};

pub struct Glance {
    pub state_file: Option<StateFile>,
    pub plan: Option<Document>,
}

impl Glance {
    pub fn of(plan: &Plan) -> Result<Self> {
        plan.want(&[STATE, PLAN]);
        plan.workspace.ready()?;
        Ok(Self { state_file: plan.state_file()?, plan: plan.read(PLAN)? })
    }

    /// Good for the state and the goal alone, which in a usual plan need only the first lines parsed.
    fn of_openings(plan: &Plan) -> Result<Self> {
        let state_file = opening(plan, STATE, 1)?.filter(|file| file.text().starts_with("# Current State:"));
        let has_goal = |file: &Document| file.headings().any(|it| it.level == 2 && it.title == plan::GOAL);
        match (state_file, opening(plan, PLAN, 2)?.filter(has_goal)) {
            (Some(state), Some(start)) => Ok(Self { state_file: Some(StateFile::new(state)), plan: Some(start) }),
            _ => Self::of(plan),
        }
    }

    pub fn state_text(&self) -> &str {
        self.state_file.as_ref().and_then(StateFile::state_text).unwrap_or("UNKNOWN")
    }

    pub fn is_closed(&self) -> bool {
        self.state_file.as_ref().and_then(StateFile::state) == Some(State::Close)
    }

    pub fn iteration(&self) -> String {
        self.state_file.as_ref().map_or("?".into(), StateFile::iteration_text)
    }

    pub fn field(&self, label: &str) -> Option<&str> {
        self.state_file.as_ref()?.field(label)
    }

    pub fn step(&self) -> &str {
        self.field(state::STEP).unwrap_or("N/A")
    }

    pub fn goal(&self) -> &str {
        self.plan.as_ref().and_then(plan::goal).unwrap_or("?")
    }

    pub fn short_goal(&self) -> &str {
        self.plan.as_ref().and_then(plan::short_goal).unwrap_or("?")
    }

    pub fn line(&self, name: &str) -> String {
        let (state, iteration, step, goal) = (self.state_text(), self.iteration(), self.step(), self.short_goal());
        format!("[{state}] iter={iteration} step={step} | {goal} | plans/{name}")
    }
}

/// A file up to its `count`th section, unless a comment or a fence may reach past that.
fn opening(plan: &Plan, file: &str, count: usize) -> Result<Option<Document>> {
    let bytes = plan.workspace.bytes(&plan.path(file))?.unwrap_or_default();
    let end = memchr::memchr_iter(b'\n', &bytes).filter(|at| bytes[at + 1..].starts_with(b"## ")).nth(count - 1);
    let start = end.and_then(|end| Document::parse(bytes[..=end].to_vec()).checked(Strays::None).ok());
    Ok(start.filter(|start| start.unclosed_comment.is_none() && start.unclosed_fences.is_empty()))
}

/// Every plan, oldest first. One that cannot be read is named, and the rest are listed.
#[inline(never)]
pub fn list(project: &Project) -> Result<Reply> {
    let workspace = project.workspace;
    let plans: Vec<Plan> = project.plan_ids()?.iter().map(|id| project.plan(id.as_str())).collect();
    plans.iter().for_each(|plan| plan.want(&[STATE, PLAN]));
    workspace.ready()?;

    let mut reply = Reply::of(&match plans.len() {
        0 if workspace.is_dir(&project.plans)? => "No plan directories found.".into(),
        0 => "No plans/ directory found.".into(),
        count => format!("Plan directories in plans/ ({count} total):"),
    });
    let pointer = project.pointer()?;
    let mut rows = Vec::new();
    for plan in &plans {
        let glance = tolerate(Glance::of_openings(plan))?.unwrap_or_else(|error| {
            reply.warn(&format!("{}. {}", error.message, error.hint));
            Glance { state_file: None, plan: None }
        });
        let state = glance.state_file.as_ref().and_then(StateFile::state_text).unwrap_or("?");
        let active = pointer.as_ref() == Some(&plan.name);
        say!(reply, "  {}  [{state}] {}{}", plan.name, glance.short_goal(), if active { " ← active" } else { "" });
        if workspace.json.get() {
            rows.push(json!({ "id": plan.name, "format": "iterative", "state": state, "goal": glance.goal(), "active": active }));
        }
    }
    if workspace.json.get() {
        reply.data = json!({ "plans": rows });
    }
    Ok(reply)
}
