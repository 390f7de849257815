//! Where the plan stands, for an agent that has lost its context.

use serde_json::{Value, json};

use super::{Work, approval, baseline, evidence, next, readiness, uncommitted};
use crate::base::text::{clip, one_line, some_of};
use crate::engine::lifecycle::Glance;
use crate::formats::iterative::{ATTEMPTS_LOG, DECISIONS, FINDINGS, decisions, findings, is_placeholder, plan};
use crate::model::State;
use crate::world::boundary::Program;
use crate::world::error::Result;

/// However large the plan.
pub const LIMIT: usize = 4000;

/// `with_context` adds what a fresh conversation lacks: findings, decisions and the state's rules.
pub fn write(work: &Work, with_context: bool) -> Result<String> {
    let mut parts = work.view().brief(work, with_context)?;
    let open = super::comments::open(work)?;
    let title = format!("The user wrote in the viewer; {} shows all in full, and answers", work.command("comments"));
    let said = list(&title, &open.iter().map(|comment| one_line(&comment.line())).collect::<Vec<_>>(), 6);
    parts.splice(parts.len().min(1)..parts.len().min(1), said);
    let next = next::of(work)?.text(&work.project);
    // The parts are in order of need, so the last give way.
    let mut room = LIMIT.saturating_sub(next.len() + work.reply.text.len() + 1);
    let mut text = String::new();
    for part in parts {
        if room > 40 {
            let part = clip(&part, room - 1);
            room -= part.len() + 1;
            text.extend([part.as_str(), "\n"]);
        }
    }
    Ok(text + &next)
}

pub fn of_iterative(work: &Work, with_context: bool) -> Result<Vec<String>> {
    let glance = Glance::of(&work.plan)?;
    let state = glance.state_file.as_ref().and_then(|file| file.state());
    let folder = work.project.workspace.shown(&work.plan.dir);
    let goal =
        glance.plan.as_ref().and_then(|document| document.section(plan::GOAL)).map_or("?", |section| section.body());
    let mut parts = vec![
        format!("{folder}/ is in {}, iteration {}.", clip(glance.state_text(), 40), glance.iteration()),
        format!("Goal: {}", clip(&one_line(goal), 400)),
    ];
    if let Some(state) = state {
        parts.extend(standing(work, state)?);
        parts.extend(dead_ends(work)?);
        if with_context {
            parts.push(super::rules_of(state).trim_end().into());
            parts.extend(context(work)?);
        }
    }
    Ok(parts)
}

pub fn list(title: &str, items: &[String], most: usize) -> Option<String> {
    let latest = &items[items.len().saturating_sub(most)..];
    let count =
        if latest.len() < items.len() { format!(" (last {} of {})", latest.len(), items.len()) } else { String::new() };
    let lines: String = latest.iter().map(|item| format!("\n- {}", clip(item, 220))).collect();
    (!items.is_empty()).then(|| format!("{title}{count}:{lines}"))
}

fn standing(work: &Work, state: State) -> Result<Vec<String>> {
    let mut parts = Vec::new();
    if state == State::Plan {
        parts.extend(list("plan.md is not ready", &readiness::gaps_in_plan(work)?, 4));
    }
    if !matches!(state, State::Execute | State::Reflect | State::Pivot) {
        return Ok(parts);
    }
    let steps = work.steps()?;
    let open = some_of(steps.iter().filter(|step| !step.is_finished()).map(|step| &step.id));
    let done = steps.iter().filter(|step| step.is_finished()).count();
    parts.push(format!(
        "Steps: {done} of {} done{}{open}.",
        steps.len(),
        if open.is_empty() { "" } else { "; open: " }
    ));
    if let Some(step) = work.current_step()? {
        parts.push(format!("Current step: {}. {}", step.id, clip(&step.title, 120)));
        let failures: Vec<String> = work.state_file()?.failures_of(&step.id).into_iter().map(String::from).collect();
        parts.extend(list("Tried and failed", &failures, 4));
    }
    // A hook stands down where the branch is wrong, so it need not ask git that either.
    let is_hook = work.project.workspace.request.program == Program::Hook;
    let quick = if is_hook { uncommitted::among_listed(work)? } else { None };
    let branch =
        if quick.is_some() { Ok(()) } else { crate::world::error::tolerate(baseline::require_own_branch(work))? };
    parts.push(quick.map_or_else(|| uncommitted::by_git(work), Ok)?);
    if state != State::Pivot {
        parts.extend(approval::of(work)?.obstacle().map(|obstacle| clip(&obstacle, 700)));
        parts.extend(branch.err().map(|error| format!("{}. {}", error.message, error.hint)));
    }
    if state == State::Reflect {
        let results = evidence::criteria(work)?
            .into_iter()
            .map(|criterion| format!("{} {}", criterion.number, criterion.result()));
        parts.push(format!("Criteria: {}.", some_of(results)));
    }
    Ok(parts)
}

/// Approaches that were given up, and failures that a retry or a pivot has cleared from state.md.
fn dead_ends(work: &Work) -> Result<Option<String>> {
    let (log, attempts) = (work.plan.read(DECISIONS)?, work.plan.read(ATTEMPTS_LOG)?);
    let state = work.state_file()?;
    let mut unfixed: Vec<(&str, &str)> = Vec::new();
    for line in attempts.iter().flat_map(|attempts| attempts.lines()) {
        match line.text.splitn(4, " | ").collect::<Vec<_>>()[..] {
            [_, step, "failed", text] => unfixed.push((step, text)),
            [_, step, "fixed", _] => unfixed.retain(|(other, _)| *other != step),
            _ => {}
        }
    }
    let cleared = unfixed.iter().rev().take(20).filter(|(_, text)| !state.document.text().contains(text));
    let mut items: Vec<String> = cleared.take(2).map(|(step, text)| format!("{step}: {text}")).collect();
    let pivots = log.iter().flat_map(decisions::entries).filter(decisions::Entry::is_pivot);
    items.extend(pivots.map(|entry| {
        format!("{}: {}", entry.id, entry.field("What Failed").or(entry.field("Decision")).unwrap_or_default())
    }));
    Ok(list("Failed before, do not repeat", &items, 4))
}

fn context(work: &Work) -> Result<Vec<String>> {
    let (log, index) = (work.plan.read_or_seed(DECISIONS)?, work.plan.read_or_seed(FINDINGS)?);
    let entries = decisions::entries(&log).into_iter().filter(|entry| !entry.is_pivot());
    let decided: Vec<String> =
        entries.map(|entry| format!("{}: {}", entry.id, entry.field("Decision").unwrap_or_default())).collect();
    let found: Vec<String> = findings::indexed(&index).iter().map(super::contracts::without_link).collect();
    let corrected = super::contracts::bullets(&index, findings::CORRECTIONS);
    let document = work.plan_file()?;
    let strategy = document.section(plan::STRATEGY).filter(|section| !is_placeholder(section));
    let checks =
        strategy.map(|section| format!("The plan's checks:\n{}", clip(&section.body().replace('\r', ""), 500)));
    Ok([checks, list("Decisions", &decided, 3), list("Corrections", &corrected, 2), list("Findings", &found, 5)]
        .into_iter()
        .flatten()
        .collect())
}

/// What `status --json` says.
pub fn data(work: &Work) -> Result<Value> {
    let model = work.model();
    let mut data = json!({
        "id": work.plan.name,
        "format": work.plan.format.name(),
        "path": path(work),
        "goal": model.goal(work)?,
        "state": crate::world::error::tolerate(model.state_text(work))?.ok().flatten(),
        "paused": work.is_paused(),
        "next": work.project.command(&next::of(work)?.command),
        "steps": work.steps()?,
    });
    model.details(work, &mut data)?;
    Ok(data)
}

/// The plan's folder, or the plan itself where it is one file.
pub fn path(work: &Work) -> String {
    let is_one_file =
        work.plan.format.is_light() && crate::base::path::name(&work.plan.file) != crate::formats::phases::PLAN;
    work.project.relative(if is_one_file { &work.plan.file } else { &work.plan.dir })
}
