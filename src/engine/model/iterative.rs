//! The iterative format.

use serde_json::Value;

use super::{Decision, Model, View};
use crate::app::reply::say;
use crate::base::markdown::inline_text;
use crate::base::text::clip;
use crate::engine::entries::Finding;
use crate::engine::lifecycle::Glance;
use crate::engine::next::Next;
use crate::engine::work::NOTE;
use crate::engine::{Work, approval, baseline, brief, checkpoint, entries, failure, lifecycle, next};
use crate::formats::iterative::{DECISIONS, PLAN, PROGRESS, STATE, SUMMARY, decisions, plan, progress, state, steps};
use crate::formats::shared;
use crate::knowledge::rules;
use crate::knowledge::rules::Diagnostic;
use crate::model::limits::LEASH;
use crate::model::{self, State, Status, Step};
use crate::world::error::{ErrorKind, Result, refused};
use crate::world::limits;

pub struct Iterative;

impl View for Iterative {
    fn goal(&self, work: &Work) -> Result<Option<String>> {
        Ok(Glance::of(&work.plan)?.plan.as_ref().and_then(plan::goal).map(String::from))
    }

    fn state(&self, work: &Work) -> Result<State> {
        work.state_file()?.state().ok_or_else(|| {
            let hint = "Make its first line `# Current State: ` and one of EXPLORE, PLAN, EXECUTE, REFLECT, PIVOT.";
            ErrorKind::Unreadable.stop(format!("{} names no state", work.shown(STATE)), hint)
        })
    }

    fn state_text(&self, work: &Work) -> Result<Option<String>> {
        Ok(work.state_file()?.state_text().map(String::from))
    }

    /// With the sub-steps, and the current one in progress.
    fn steps(&self, work: &Work) -> Result<Vec<Step>> {
        let file = work.any_state_file()?;
        let mut steps = steps::parse(&*work.plan_file()?);
        limits::require_few(steps.len(), "steps", || work.shown(PLAN))?;
        let Some(file) = file else { return Ok(steps) };
        let iteration = file.counts().iteration();
        steps.extend(work.plan.read(PROGRESS)?.iter().flat_map(|progress| progress::sub_steps(progress, iteration)));
        let named = file.field(state::STEP).and_then(|value| value.split([' ', '/', ':']).next());
        let is_named = |step: &Step| Some(step.id.as_str()) == named && !step.is_finished();
        let current = steps.iter().find(|step| is_named(step)).or(model::current(&steps)).map(|step| step.id.clone());
        let failed = current.clone().filter(|id| file.attempts_of(id) >= LEASH);
        for step in steps.iter_mut().filter(|step| !step.is_finished()) {
            step.status = match Some(&step.id) == current.as_ref() {
                true if failed.is_some() => Status::Failed,
                true if file.state() == Some(State::Execute) => Status::InProgress,
                _ if failed.as_ref().is_some_and(|id| step.deps.contains(id)) => Status::Blocked,
                _ => Status::Pending,
            };
        }
        Ok(steps)
    }

    fn next(&self, work: &Work) -> Result<Next> {
        next::for_state(work)
    }

    fn glance(&self, work: &Work, with_place: bool) -> Result<String> {
        let glance = Glance::of(&work.plan)?;
        Ok(if with_place { glance.line(&work.plan.name) } else { glance.standing() })
    }

    fn brief(&self, work: &Work, with_context: bool) -> Result<Vec<String>> {
        brief::of_iterative(work, with_context)
    }

    fn require_approval(&self, work: &Work) -> Result<String> {
        approval::require(work)
    }

    fn require_no_brake(&self, work: &Work, _: &Step) -> Result<()> {
        failure::require_no_brake(work)
    }

    fn logged(&self, work: &Work, word: &str) -> Result<Vec<String>> {
        Ok(work.state_file()?.logged(word).into_iter().map(String::from).collect())
    }
}

impl Model for Iterative {
    fn details(&self, work: &Work, data: &mut Value) -> Result<()> {
        let glance = Glance::of(&work.plan)?;
        data["state"] = glance.state_text().into();
        data["iteration"] = glance.state_file.as_ref().map(|file| file.counts().iteration()).into();
        Ok(())
    }

    fn problems(&self, work: &Work) -> Result<Vec<Diagnostic>> {
        rules::validate(&work.project, &work.plan)
    }

    fn approve(&self, work: &mut Work, words: Option<&str>) -> Result<()> {
        approval::approve(work, words)
    }

    fn set_status(&self, work: &mut Work, step: &Step, status: Status, note: &str) -> Result<()> {
        match status {
            Status::InProgress => baseline::start_step(work)?,
            Status::Skipped => work.note(&format!("step {} was skipped: {note}", step.id))?,
            Status::Done => {
                // Otherwise finishing an easy step would buy a failing one more tries.
                let steps = work.steps()?;
                let is_open =
                    |id: &str| id != step.id && steps.iter().any(|other| other.id == id && !other.is_finished());
                work.edit_state(|file, edit| file.reset_attempts_except(edit, is_open))?
            }
            _ => {
                return Err(refused(
                    "an iterative plan has no blocked steps",
                    "Use `step fail`, `step skip` or `pause`.",
                ));
            }
        }
        work.update_steps(|steps| {
            for other in steps {
                if other.id == step.id {
                    other.status = status;
                } else if status == Status::InProgress && !other.is_finished() {
                    other.status = Status::Pending;
                }
            }
        })?;
        checkpoint::before_current_step(work)
    }

    fn add_failure(&self, work: &mut Work, step: &Step, text: &str) -> Result<()> {
        failure::record(work, step, text)
    }

    fn retry(&self, work: &mut Work, step: &Step, words: &str) -> Result<()> {
        failure::retry(work, step, words)
    }

    fn note(&self, work: &Work, text: &str) -> Result<()> {
        work.log(NOTE, &format!("(iter {}): {text}", work.iteration()?))
    }

    fn log(&self, work: &Work, word: &str, text: &str) -> Result<()> {
        let text = state::remark(text);
        work.edit_state(|file, edit| {
            if file.logged(word).last() != Some(&text.as_str()) {
                file.log(edit, &format!("- {word} {text}"));
            }
        })
    }

    fn add_finding(&self, work: &mut Work, finding: &Finding) -> Result<()> {
        entries::add_findings(work, std::slice::from_ref(finding))
    }

    fn add_decision(&self, work: &mut Work, decision: &Decision) -> Result<Option<String>> {
        let state = work.state()?;
        let is_first = decisions::entries(&work.plan.read_or_seed(DECISIONS)?).is_empty();
        let (phase, context) = match (state, work.current_step()?) {
            (State::Explore | State::Plan, _) if is_first => ("EXPLORE → PLAN", "See findings.md.".into()),
            (State::Execute, Some(step)) => (state.name(), format!("Step {}: {}", step.id, clip(&step.title, 200))),
            // An entry whose phase is PIVOT would be taken for a second pivot.
            (State::Pivot, _) => ("PLAN", "After the pivot above.".into()),
            _ => (state.name(), "See findings.md.".into()),
        };
        entries::add_decisions(work, &[(phase, entries::fields(decision, context))]).map(Some)
    }

    fn select(&self, work: &Work) -> Result<()> {
        work.project.workspace.write(&work.project.shared(shared::POINTER), work.plan.name.clone())
    }

    fn close(&self, work: &mut Work, why: Option<&str>) -> Result<()> {
        let (project, plan) = (&work.project, &work.plan);
        let glance = Glance::of(plan)?;
        let reason = format!("abandoned, not verified{}", why.map(|why| format!(": {why}")).unwrap_or_default());
        if !glance.is_closed() && plan.read(SUMMARY)?.is_none() {
            let (goal, state) = (inline_text(glance.goal()), inline_text(glance.state_text()));
            let outcome = format!("Closed in {state}: {}.", inline_text(&reason));
            plan.write(
                SUMMARY,
                format!("# Summary: {goal}\n*Plan: {}*\n\n## Outcome\n{outcome}\n", plan.name).into_bytes(),
            )?;
        }
        lifecycle::close(project, plan, &state::remark(&reason))?;
        let how = if glance.is_closed() { "Closed" } else { "Abandoned" };
        say!(work.reply, "{how} {}. Its findings and decisions are kept for later plans.", plan.name);
        Ok(())
    }
}
