//! The one thing to do next.

use super::approval::{self, Approval};
use super::{Work, comments, evidence, failure, readiness};
use crate::base::text::clip;
use crate::formats::iterative::{FINDINGS, PLAN, findings};
use crate::formats::shared::PlansFolder;
use crate::model::limits::{Brake, ITERATION_CAP};
use crate::model::{State, Step};
use crate::world::error::Result;
use crate::world::project::Project;

pub struct Next {
    /// What to do before the command.
    pub task: String,
    /// The arguments of `plankeep`.
    pub command: String,
}

impl Next {
    pub fn text(&self, project: &Project) -> String {
        format!("Next: {}\n  {}", self.task, project.command(&self.command))
    }
}

pub fn next(task: impl Into<String>, command: impl Into<String>) -> Result<Next> {
    Ok(Next { task: task.into(), command: command.into() })
}

pub fn of(work: &Work) -> Result<Next> {
    let mut next = match work.is_paused() {
        true => next("the plan is paused; when the user wants to go on with it,", "resume")?,
        false if comments::wants_changes(work)? => next(
            "the user asks for changes in the viewer. Read them in full with `comments`, make them, then:",
            comments::answer_command(&comments::open(work)?),
        )?,
        false => work.view().next(work)?,
    };
    // A plan that is not the active one has to be named each time.
    let takes_plan = work.is_iterative()
        || next.command.starts_with("comments ")
        || work.plan.format.is_light() && !next.command.starts_with("use ") && next.command != "list";
    if takes_plan && !crate::formats::locate::is_active(&work.project, &work.plan)? {
        next.command = work.naming_plan(&next.command);
    }
    Ok(next)
}

pub fn for_state(work: &Work) -> Result<Next> {
    match work.any_state_file()?.and_then(|file| file.state()) {
        Some(State::Explore) => match findings::MINIMUM
            .saturating_sub(findings::indexed(&work.plan.read_or_seed(FINDINGS)?).len())
        {
            0 => next(
                "rate the scope (shallow, adequate, deep), solutions (narrow, open, constrained) and risks (blind, partial, clear).",
                "go plan --confidence <scope>,<solutions>,<risks>",
            ),
            left => next(format!("explore, and record {left} more finding(s)."), "finding \"<title>\" -m \"<text>\""),
        },
        Some(State::Plan) => in_plan(work),
        Some(State::Execute) => in_execute(work),
        Some(State::Reflect) => in_reflect(work),
        Some(State::Pivot) => {
            next("ask the user for a direction, and whether to keep the work.", "go plan -m \"<the direction>\"")
        }
        Some(_) if work.project.pointer()?.as_ref() == Some(&work.plan.name) => {
            next("finish the interrupted close.", "close")
        }
        Some(_) => next("nothing; the plan is closed.", "list"),
        None => next("mend state.md.", "validate"),
    }
}

fn too_many_iterations() -> Result<Next> {
    next(
        "stop: the plan has used up its iterations or rounds. Agree smaller goals with the user, and abandon it.",
        "close",
    )
}

fn in_plan(work: &Work) -> Result<Next> {
    let iteration = work.iteration()? + 1;
    if iteration >= ITERATION_CAP {
        return too_many_iterations();
    }
    let is_written = readiness::gaps_in_plan(work)?.is_empty();
    let write = format!("write {}", work.shown(PLAN));
    match readiness::missing_decision(work, iteration)? {
        Some((why, command)) if is_written => next(format!("{why}."), command),
        Some((why, command)) => next(format!("{write}, then {why}."), command),
        None if is_written => next("show the user the plan, and wait. Only after their yes:", "approve"),
        None => next(format!("{write}, then print it for the user."), "report"),
    }
}

fn approval_first(work: &Work) -> Result<Option<Next>> {
    let why = match approval::of(work)? {
        Approval::Holds(_) => return Ok(None),
        Approval::Never => "no approval is on record. Show the user the plan",
        Approval::Void(_) => "plan.md has changed since its approval. Show the user the change",
    };
    next(format!("{why}, and only after their yes:"), "approve").map(Some)
}

fn in_execute(work: &Work) -> Result<Next> {
    let step = work.current_step()?;
    match (work.state_file()?.counts().brake(), approval_first(work)?, step) {
        (Some(Brake::Iterations | Brake::Rounds), ..) => too_many_iterations(),
        (_, Some(approval), _) => Ok(approval),
        (_, _, None) => next("every step is done.", "go reflect"),
        (Some(Brake::Leash), ..) => next(
            "stop and ask the user. To rethink, `go reflect`; to drop the work, `rollback --uncommitted`. If they say to go on:",
            "step start --retry -m \"<the user's words>\"",
        ),
        (_, _, Some(step)) => for_step(work, &step),
    }
}

pub fn for_step(work: &Work, step: &Step) -> Result<Next> {
    let (id, subject) = (&step.id, format!("step {}", step.id));
    if failure::lacks_consent(work, step)? {
        let task = format!(
            "step {id} cannot be undone: {}. Ask the user before you begin, and after their yes:",
            clip(&step.title, 400)
        );
        return next(task, format!("step start {id} --consent \"<the user's words>\""));
    }
    match work.record.jobs.iter().chain(&work.record.failures).find(|run| run.subject == subject) {
        Some(run) if !run.token.is_empty() => next(
            format!("collect the check of step {id} by repeating it: {}", clip(&run.command, 200)),
            format!("step done {id} --background -- <check>"),
        ),
        _ => next(format!("do step {id}: {}", clip(&step.title, 600)), format!("step done {id} -- <check>")),
    }
}

fn in_reflect(work: &Work) -> Result<Next> {
    if let Some(approval) = approval_first(work)? {
        return Ok(approval);
    }
    if let Some(step) = work.current_step()? {
        return next(
            format!(
                "step {} is not done. Ask the user: `go pivot -m \"<why>\"` for another approach, or to go on:",
                step.id
            ),
            "go execute",
        );
    }
    let criteria = evidence::criteria(work)?;
    let unchecked = criteria.iter().find(|criterion| !criterion.is_met() && !criterion.has_failed());
    match (unchecked, criteria.iter().find(|criterion| criterion.has_failed())) {
        (Some(criterion), _) => {
            let again = if criterion.evidence.is_some() { " again, since files have changed" } else { "" };
            next(
                format!("check criterion {}{again}: {}", criterion.number, clip(&criterion.text, 400)),
                format!("verify {} -- <check>", criterion.number),
            )
        }
        (None, Some(failed)) => next(
            format!(
                "criterion {} fails. For another approach, `go pivot -m \"<why>\"`. For a small fix, before you edit:",
                failed.number
            ),
            "go execute -m \"<the fix>\"",
        ),
        (None, None) => next("show the user the report. When they agree:", "go close -m \"<the outcome>\""),
    }
}
