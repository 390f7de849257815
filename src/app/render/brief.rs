//! Where the plan stands: in a line, for an agent that has lost its context, and as data.

use serde::Serialize;
use serde_json::Value;

use super::{command, next, refusal, rules_of, shown};
use crate::app::reply::to_value;
use crate::base::text::{clip, one_line, some_of};
use crate::engine::{Work, approval, branch, comments, evidence, leash, uncommitted};
use crate::formats::shared::is_placeholder_text;
use crate::model::{self, Diagnostic, Fact, Notes, State, Step, section};
use crate::world::boundary::Program;
use crate::world::error::{Result, tolerate};

/// However large the plan.
pub const LIMIT: usize = 4000;
const ALERTS_SHOWN: usize = 5;

/// What `status` prints. `with_place` ends its first line with where the plan is.
pub fn status_line(work: &Work, with_place: bool) -> Result<String> {
    let (plan, location) = (work.plan()?, &work.location);
    let (headline, place) = match &plan.headline {
        Some(headline) => (headline.clone(), location.place()),
        None => {
            let current = work.current_step()?.map(|step| format!(" {}={}", location.info().unit, step.id));
            let progress = if plan.steps.is_empty() {
                "unstructured".into()
            } else {
                model::tally(&plan.steps) + &current.unwrap_or_default()
            };
            (format!("{progress} | {}", clip(plan.goal.as_deref().unwrap_or("?"), 80)), &*location.file)
        }
    };
    let place = if with_place { format!(" | {}", work.project.relative(place)) } else { String::new() };
    Ok(alerts(work)?
        .iter()
        .fold(format!("[{}] {headline}{place}", work.state_text()?), |text, alert| text + "\n" + alert))
}

fn alerts(work: &Work) -> Result<Vec<String>> {
    let line = |found: &Diagnostic| {
        format!("{}:{}: {}. {}", shown(work, &work.location.file), found.line, found.message, found.hint)
    };
    Ok(work.format().problems(&work.location, false)?.iter().take(ALERTS_SHOWN).map(line).collect())
}

/// At most `room` bytes. `with_context` adds what a fresh conversation lacks: findings, decisions and rules.
pub fn write(work: &Work, with_context: bool, room: usize) -> Result<String> {
    let mut parts = parts(work, with_context)?;
    let said: Vec<String> = comments::open(work)?.iter().map(|comment| one_line(&super::comment(comment))).collect();
    let title = format!("The user wrote in the viewer; {} shows all in full, and answers", command(work, "comments"));
    parts.splice(1..1, list(&title, &said, 6));
    let next = next::of(work)?.text();
    let (mut text, mut room) = (String::new(), room.saturating_sub(next.len() + 1));
    for part in parts {
        if room > 40 {
            let part = clip(&part, room - 1);
            room -= part.len() + 1;
            text.extend([part.as_str(), "\n"]);
        }
    }
    Ok(text + &next)
}

/// In order of need, so that the last give way.
pub fn parts(work: &Work, with_context: bool) -> Result<Vec<String>> {
    let (plan, state, location) = (work.plan()?, work.state_or_unknown()?, &work.location);
    let mut parts = vec![match plan.counts {
        _ if !work.can().changes_project => return Ok(vec![status_line(work, true)?]),
        Some(counts) => format!(
            "{}/ is in {}, iteration {}.",
            shown(work, &location.dir),
            clip(&work.state_text()?, 40),
            counts.iteration()
        ),
        None => format!("{} is in {state}.", shown(work, &location.file)),
    }];
    parts.extend(alerts(work)?);
    // What nobody approved is not handed to the agent as its task.
    if !work.can().stores_state && approval::is_withheld(work)? {
        return Ok(parts);
    }
    let goal = Some(plan.section_text(section::GOAL)).filter(|_| work.can().stores_state).or(plan.goal.clone());
    parts.push(format!(
        "Goal: {}",
        clip(&one_line(goal.as_deref().filter(|goal| !goal.is_empty()).unwrap_or("?")), 400)
    ));
    if state == State::Unknown {
        return Ok(parts);
    }
    let notes = work.format().notes(location)?;
    if state == State::Plan {
        let title = format!("{} is not ready", crate::base::path::name(&location.file));
        parts.extend(list(&title, &work.format().gaps(location)?, 4));
    }
    if !work.can().stores_state || matches!(state, State::Execute | State::Reflect | State::Pivot) {
        parts.extend(standing(work, state)?);
    }
    parts.extend(list("Blockers", &notes.blockers, 3));
    parts.extend(dead_ends(work, &notes)?);
    if with_context {
        parts.extend(work.can().stores_state.then(|| rules_of(state).trim_end().into()));
        parts.extend(context(&plan.section_text(section::STRATEGY), &notes));
    }
    Ok(parts)
}

fn list(title: &str, items: &[String], most: usize) -> Option<String> {
    let latest = &items[items.len().saturating_sub(most)..];
    let count =
        if latest.len() < items.len() { format!(" (last {} of {})", latest.len(), items.len()) } else { String::new() };
    let lines: String = latest.iter().map(|item| format!("\n- {}", clip(item, 220))).collect();
    (!items.is_empty()).then(|| format!("{title}{count}:{lines}"))
}

fn standing(work: &Work, state: State) -> Result<Vec<String>> {
    let (plan, mut parts) = (work.plan()?, Vec::new());
    let open = some_of(model::step::open(&plan.steps).map(|step| &step.id));
    parts.push(format!("Steps: {}{}{open}.", model::tally(&plan.steps), if open.is_empty() { "" } else { "; open: " }));
    if let Some(step) = work.current_step()? {
        parts.push(format!("Current step: {}. {}", step.id, clip(&step.title, 120)));
        let items = step.open_items.iter().take(8).map(|index| plan.document.line(*index));
        parts.extend(list(
            "Open items",
            &items.map(|line| line.item().map_or(line.text, |item| item.text).into()).collect::<Vec<_>>(),
            8,
        ));
        parts.extend(list("Tried and failed", &leash::tried(work, &step.id)?, 4));
    }
    if work.can().commits_steps {
        parts.extend(uncommitted_work(work, state)?);
    }
    if state != State::Pivot && approval::standing(work)?.is_lacking() {
        parts.push(clip(&refusal::lack_of_approval(work)?, 700));
    }
    if state == State::Reflect && !plan.criteria.is_empty() {
        let results = evidence::criteria(work)?.into_iter().map(|it| format!("{} {}", it.number, it.verdict().name()));
        parts.push(format!("Criteria: {}.", some_of(results)));
    }
    Ok(parts)
}

fn uncommitted_work(work: &Work, state: State) -> Result<Vec<String>> {
    let or = |nothing: &str, files: String| if files.is_empty() { nothing.into() } else { files };
    // A hook stands down where the branch is wrong, so it need not ask git that either.
    if work.project.workspace.request.program == Program::Hook
        && let Some(files) = uncommitted::among_listed(work)?
    {
        return Ok(vec![format!(
            "The plan's files that have changed in this step: {}. `git status` shows any others.",
            or("none", some_of(files))
        )]);
    }
    let wrong_branch = tolerate(branch::require_own(work))?.err().filter(|_| state != State::Pivot);
    let line = format!("Not yet committed: {}.", or("nothing", some_of(uncommitted::by_git(work)?)));
    Ok([line].into_iter().chain(wrong_branch.map(|error| format!("{}. {}", error.message, error.hint))).collect())
}

/// Approaches that were given up, and failures that a retry or a pivot has taken off the leash's count.
fn dead_ends(work: &Work, notes: &Notes) -> Result<Option<String>> {
    let (mut unfixed, counted) = (Vec::new(), leash::attempts(work)?);
    for event in work.history()? {
        match &event.fact {
            Fact::Failed { text, .. } if event.step.is_some() => unfixed.push((text.clone(), event)),
            Fact::Fixed { .. } | Fact::Done { .. } => {
                unfixed.retain(|(_, failure)| (failure.iteration, &failure.step) != (event.iteration, &event.step))
            }
            _ => {}
        }
    }
    let is_counted = |text: &str, failure: &model::Event| {
        failure.iteration == work.iteration().unwrap_or(0)
            && counted.iter().any(|it| it.text.contains(&failure.with_quote(text)))
    };
    let cleared = unfixed.iter().rev().take(20).filter(|(text, failure)| !is_counted(text, failure)).take(2);
    let mut items: Vec<String> = cleared
        .map(|(text, it)| {
            format!("iter-{}/step-{}: {}", it.iteration, it.step.as_deref().unwrap_or_default(), it.with_quote(text))
        })
        .collect();
    let pivots = notes.decisions.iter().filter(|decision| decision.is_pivot);
    items.extend(pivots.map(|it| {
        format!("{}: {}", it.id.as_deref().unwrap_or("pivot"), it.what_failed.as_ref().unwrap_or(&it.choice))
    }));
    Ok(list("Failed before, do not repeat", &items, 4))
}

fn context(strategy: &str, notes: &Notes) -> impl Iterator<Item = String> + use<> {
    let decisions = notes.decisions.iter().filter(|decision| !decision.is_pivot);
    let decided: Vec<String> =
        decisions.map(|it| it.id.as_ref().map_or(it.choice.clone(), |id| format!("{id}: {}", it.choice))).collect();
    let has_checks = !strategy.is_empty() && !strategy.lines().any(is_placeholder_text);
    [
        has_checks.then(|| format!("The plan's checks:\n{}", clip(strategy, 500))),
        list("Errors", &notes.errors, 3),
        list("Decisions", &decided, 3),
        list("Corrections", &notes.corrections, 2),
        list("Findings", &notes.findings, 5),
    ]
    .into_iter()
    .flatten()
}

/// What `status --json` and the library's `status` share.
#[derive(Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify), tsify(missing_as_null))]
pub struct PlanStatus {
    id: String,
    format: String,
    /// From the project's root.
    path: String,
    goal: Option<String>,
    state: Option<String>,
    paused: bool,
    /// The command that comes next.
    next: String,
    steps: Vec<Step>,
}

pub fn status(work: &Work) -> Result<PlanStatus> {
    let (plan, location) = (work.plan()?, &work.location);
    Ok(PlanStatus {
        id: location.name.clone(),
        format: location.info().name.into(),
        path: work.project.relative(location.place()),
        goal: plan.goal.clone(),
        state: Some(work.state_text()?),
        paused: work.record.paused,
        next: next::of(work)?.command,
        steps: plan.steps.clone(),
    })
}

/// What `status --json` says.
pub fn data(work: &Work) -> Result<Value> {
    let mut data = to_value(&status(work)?);
    data["evidence"] =
        Value::Object(work.proofs()?.into_iter().map(|(id, proof)| (id, proof.to_string().into())).collect());
    work.format().details(&work.location)?.into_iter().for_each(|(name, value)| data[name] = value);
    Ok(data)
}
