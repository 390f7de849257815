//! The list of plans.

use serde_json::{Value, json};

use crate::app::open;
use crate::app::reply::{Reply, say};
use crate::base::text::{clip, cut};
use crate::formats::{self, Depth, Location, locate};
use crate::model;
use crate::world::error::{Result, tolerate};
use crate::world::project::Project;

/// The plans that have ids, as `bootstrap.mjs list` prints them.
pub fn folders(project: &Project) -> Result<Reply> {
    let rows = formats::DEFAULT.quick_rows(project)?.unwrap_or_default();
    let mut reply = Reply::of(&match rows.len() {
        0 if project.workspace.is_dir(&project.plans)? => "No plan directories found.".into(),
        0 => "No plans/ directory found.".into(),
        count => format!("Plan directories in plans/ ({count} total):"),
    });
    rows.iter()
        .for_each(|row| say!(reply, "  {}  [{}] {}{}", row.name, row.state, cut(&row.goal, 60), mark(row.is_active)));
    if project.workspace.json.get() {
        let format = formats::DEFAULT.info().name;
        reply.data["plans"] = rows.iter().map(|row| json!({ "id": row.name, "format": format, "state": row.state, "goal": row.goal, "active": row.is_active })).collect();
    }
    Ok(reply)
}

pub fn all(project: &Project) -> Result<Reply> {
    let (others, with_ids) = (locate::without_ids(project, true), folders(project));
    let (others, mut reply) = (others?, with_ids?);
    if others.is_empty() {
        return Ok(reply);
    } else if reply.text.lines().count() == 1 {
        reply.text.clear();
    }
    say!(reply, "Light plans and reviews ({} total):", others.len());
    let mut shown = Vec::new();
    for group in others.chunk_by(|a, b| a.info().name == b.info().name) {
        let older = group.len().saturating_sub(group[0].info().most_listed);
        reply
            .text
            .extend((older > 0).then(|| format!("  … {older} older {}(s)\n", group[0].info().title.to_lowercase())));
        shown.extend(&group[older..]);
    }
    shown.iter().for_each(|plan| {
        plan.format.prefetch(plan, Depth::Steps);
        crate::engine::record::prefetch(plan);
    });
    let active = tolerate(locate::active(project))?.ok().flatten().map(|plan| plan.file);
    let mut rows = reply.data["plans"].as_array().cloned().unwrap_or_default();
    for plan in shown {
        match tolerate(row(plan, active.as_ref() == Some(&plan.file), &mut reply))? {
            Ok(row) => rows.push(row),
            Err(error) => reply.warn(&format!("{}. {}", error.message, error.hint)),
        }
    }
    reply.data["plans"] = rows.into();
    Ok(reply)
}

fn row(listed: &Location, is_active: bool, reply: &mut Reply) -> Result<Value> {
    let work = open::leniently(locate::of_file(&listed.project, &listed.file)?)?;
    let (plan, state, name, format) = (work.plan()?, work.state()?, &listed.name, work.location.info().name);
    let goal = plan.goal.as_deref().unwrap_or("?");
    let counts = if plan.steps.is_empty() || !work.can().changes_project {
        String::new()
    } else {
        format!(", {}", model::tally(&plan.steps))
    };
    say!(reply, "  {name}  [{state}] {} ({format}{counts}){}", clip(goal, 80), mark(is_active));
    Ok(
        json!({ "id": name, "format": format, "state": state.name(), "goal": goal, "active": is_active, "steps": plan.steps }),
    )
}

fn mark(is_active: bool) -> &'static str {
    if is_active { " ← active" } else { "" }
}
