//! What an agent is told. Whatever comes from a file is fenced off as data.

use crate::app::commands;
use crate::app::render::{brief, rules_of};
use crate::base::text::{clip, digest, fill};
use crate::engine::Work;
use crate::engine::terms::Task;
use crate::knowledge::recall::unasked;
use crate::model::State;
use crate::world::error::Result;

const STEP: &str = include_str!("prompts/step.md");
const DRAFT: &str = include_str!("prompts/draft.md");
const DRAFT_WITH_NOTES: &str = include_str!("prompts/draft-with-notes.md");
const DRAFT_STEPS: &str = include_str!("prompts/draft-steps.md");
const PART_LIMIT: usize = 8000;

pub fn for_step(work: &Work, task: &Task, check: Option<&str>, failure: Option<&str>) -> Result<String> {
    let mut brief = brief::parts(work, true)?;
    // Those rules are for an agent that records its own steps.
    brief.retain(|part| part != rules_of(State::Execute).trim_end());
    let memory = unasked::for_goal(&work.project, &task.text[0])? + &commands::recalled(work, true)?;
    let text = task.text.join("\n");
    let parts = [
        ("step", text.as_str()),
        ("check", check.unwrap_or_default()),
        ("last-failure", failure.unwrap_or_default()),
        ("brief", &brief.join("\n")),
        ("memory", &memory),
    ];
    let (tag, data) = fenced(work, &parts);
    let plan = work.project.workspace.shown(&work.location.file);
    Ok(fill(STEP, &[("id", &task.id), ("plan", &plan), ("tag", &tag), ("data", &data)]))
}

pub fn for_draft(work: &Work, notes: &str, failure: &str) -> Result<String> {
    let workspace = work.project.workspace;
    let goal = work.plan()?.goal.clone().unwrap_or_default();
    let (tag, data) = fenced(
        work,
        &[("goal", &goal), ("last-failure", failure), ("memory", &unasked::for_goal(&work.project, &goal)?)],
    );
    let values = [
        ("plan", &*workspace.shown(&work.location.file)),
        ("notes", &workspace.shown(notes)),
        ("rules", rules_of(State::Plan).trim_end()),
        ("shape", work.location.info().step_shape),
    ];
    let how = fill(if work.can().stores_state { DRAFT_WITH_NOTES } else { DRAFT_STEPS }, &values);
    Ok(fill(DRAFT, &[("how", how.trim_end()), ("tag", &tag), ("data", &data)]))
}

/// The tag depends on the run's seed and on the texts, so none of them can close it.
fn fenced(work: &Work, parts: &[(&str, &str)]) -> (String, String) {
    let mark = digest(format!("{}{parts:?}", work.project.workspace.request.seed).as_bytes());
    let tag = format!("data-{}", &mark[..12]);
    let block = |(name, text): &(&str, &str)| {
        format!("\n<{tag} name=\"{name}\">\n{}\n</{tag}>\n", clip(text.trim(), PART_LIMIT))
    };
    let data = parts.iter().filter(|(_, text)| !text.trim().is_empty()).map(block).collect();
    (tag, data)
}
