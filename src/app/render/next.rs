//! The next action, as a task and the command that follows it.

use super::{naming_plan, shown};
use crate::base::text::{clip, shell_word};
use crate::engine::check::Check;
use crate::engine::{Work, next, planned};
use crate::formats::locate;
use crate::model::{Approval, MissingDecision, NextAction, Turn, TurnOutcome};
use crate::world::error::Result;

const ANSWERED_SHOWN: usize = 8;
pub const ADD_FINDING: &str = "finding \"<title>\" -m \"<text>\"";

pub struct Suggestion {
    /// What to do before the command.
    pub task: String,
    /// A whole command line.
    pub command: String,
}

impl Suggestion {
    pub fn text(&self) -> String {
        format!("Next: {}\n  {}", self.task, self.command)
    }
}

pub fn of(work: &Work) -> Result<Suggestion> {
    let action = next::of(work)?;
    let (task, mut command) = words(work, &action)?;
    // A plan that is not the active one has to be named each time.
    let is_about_plan =
        !matches!(action, NextAction::TakeTurn { .. } | NextAction::EnterSubPlan { .. } | NextAction::Nothing);
    if is_about_plan && !locate::is_active(&work.location)? {
        command = naming_plan(work, &command);
    }
    Ok(Suggestion { task, command: work.project.command(&command) })
}

/// Why a decision is needed, and the command that logs it.
pub fn decision(missing: MissingDecision) -> (&'static str, &'static str) {
    match missing {
        MissingDecision::Approach => {
            ("log the approach that you chose", "decide \"<choice>\" --cost \"<what it costs>\"")
        }
        MissingDecision::Decomposition => (
            "iteration 5 must split the goal into two or three independent sub-goals",
            "decide \"<choice>\" --cost \"<what it costs>\" --split \"<sub-goal>\" --split \"<sub-goal>\"",
        ),
    }
}

/// The command that answers these comments and no later ones, which the agent has not seen.
pub fn answer_command(ids: impl IntoIterator<Item = u32>) -> String {
    format!("comments {} -m \"<your answer>\"", ids.into_iter().map(|id| id.to_string()).collect::<Vec<_>>().join(" "))
}

/// The command that opens the work again for a small fix.
pub fn fix_command(work: &Work) -> &'static str {
    if work.can().stores_state { "go execute -m \"<the fix>\"" } else { "revise add \"<the fix>\"" }
}

fn words(work: &Work, action: &NextAction) -> Result<(String, String)> {
    let said = |task: &str, command: &str| (task.to_string(), command.to_string());
    let (file, stores_state) = (shown(work, &work.location.file), work.can().stores_state);
    Ok(match action {
        NextAction::Resume => said("the plan is paused; when the user wants to go on with it,", "resume"),
        NextAction::AnswerComments(ids) => said(
            "the user asks for changes in the viewer. Read them in full with `comments`, make them, then:",
            &answer_command(ids.iter().copied()),
        ),
        NextAction::Explore { findings_left } => {
            said(&format!("explore, and record {findings_left} more finding(s)."), ADD_FINDING)
        }
        NextAction::RateExploration => said(
            "rate the scope (shallow, adequate, deep), solutions (narrow, open, constrained) and risks (blind, partial, clear).",
            "go plan --confidence <scope>,<solutions>,<risks>",
        ),
        NextAction::WritePlan(None) => said(&format!("write {file}, then print it for the user."), "report"),
        NextAction::WritePlan(Some(missing)) => {
            said(&format!("write {file}, then {}.", decision(*missing).0), decision(*missing).1)
        }
        NextAction::Decide(missing) => said(&format!("{}.", decision(*missing).0), decision(*missing).1),
        NextAction::Approve(None) => said("show the user the plan, and wait. Only after their yes:", "approve"),
        NextAction::Approve(Some(Approval::Void)) => {
            let name = crate::base::path::name(&file);
            said(
                &format!("{name} has changed since its approval. Show the user the change, and only after their yes:"),
                "approve",
            )
        }
        NextAction::Approve(_) => {
            said("no approval is on record. Show the user the plan, and only after their yes:", "approve")
        }
        NextAction::AddSteps => said(
            &format!("to track the work, write its {}s, or add each:", work.location.info().unit),
            "revise add \"<title>\"",
        ),
        NextAction::DoStep(step) => (
            format!("do step {}: {}", step.id, clip(&step.title, 600)),
            format!("step done {}{}", step.id, with_check(work, planned::of_step(work, step)?.as_deref())?),
        ),
        NextAction::CollectCheck { step, command } => (
            format!("collect the check of step {} by repeating it: {}", step.id, clip(command, 200)),
            format!("step done {} --background -- <check>", step.id),
        ),
        NextAction::AskConsent(step) => (
            format!(
                "step {} cannot be undone: {}. Ask the user before you begin, and after their yes:",
                step.id,
                clip(&step.title, 400)
            ),
            format!("step start {} --consent \"<the user's words>\"", step.id),
        ),
        NextAction::AskPastLeash(step) => {
            let rethink = if stores_state { "To rethink, `go reflect`; to" } else { "To" };
            let is_current = work.current_step()?.is_some_and(|current| current.id == step.id);
            let id = if is_current { String::new() } else { format!(" {}", step.id) };
            (
                format!(
                    "stop and ask the user. {rethink} drop the work, `rollback --uncommitted`. If they say to go on:"
                ),
                format!("step start{id} --retry -m \"<the user's words>\""),
            )
        }
        NextAction::Unblock(step) => (
            format!("step {} holds the plan up. Resolve that or `step skip` it; to take it up again:", step.id),
            format!("step start {}", step.id),
        ),
        NextAction::EnterSubPlan { step, name } => {
            (format!("step {} has a sub-plan.", step.id), format!("use {}", shell_word(name)))
        }
        NextAction::Reflect => said("every step is done.", "go reflect"),
        NextAction::ReturnToStep(step) => said(
            &format!(
                "step {} is not done. Ask the user: `go pivot -m \"<why>\"` for another approach, or to go on:",
                step.id
            ),
            "go execute",
        ),
        NextAction::Verify { number, text, is_stale } => {
            let again = if *is_stale { " again, since files have changed" } else { "" };
            (
                format!("check criterion {number}{again}: {}", clip(text, 400)),
                format!("verify {number}{}", with_check(work, planned::in_text(text))?),
            )
        }
        NextAction::FixCriterion(number) => {
            let pivot = if stores_state { " For another approach, `go pivot -m \"<why>\"`." } else { "" };
            said(&format!("criterion {number} fails.{pivot} For a small fix, before you edit:"), fix_command(work))
        }
        NextAction::Close if stores_state => {
            said("show the user the report. When they agree:", "go close -m \"<the outcome>\"")
        }
        NextAction::Close => said(
            &format!(
                "every step is finished. For a further fix, first `{}`. Otherwise show the user the result, then:",
                fix_command(work)
            ),
            "go close -m \"<the outcome>\"",
        ),
        NextAction::ChooseDirection => {
            said("ask the user for a direction, and whether to keep the work.", "go plan -m \"<the direction>\"")
        }
        NextAction::Abandon => said(
            "stop: the plan has used up its iterations or rounds. Agree smaller goals with the user, and abandon it.",
            "close",
        ),
        NextAction::LeaveOtherBranch(own) => said(
            &format!(
                "the plan belongs to the branch {own}. Switch back to it, or if the user wants the plan to go on here:"
            ),
            "resume --here",
        ),
        NextAction::FinishClose => said("finish the interrupted close.", "close"),
        NextAction::MendState => said("mend state.md.", "validate"),
        NextAction::MendDependencies => said("mend the dependencies.", "validate"),
        NextAction::TakeTurn { turn, is_default } => of_turn(work, turn, *is_default),
        NextAction::Nothing => said("nothing; the plan is closed.", "list"),
    })
}

/// What follows a command that runs a check. A plan's own is spelled out unless it may run unnamed.
pub fn with_check(work: &Work, command: Option<&str>) -> Result<String> {
    let Some(command) = command else { return Ok(" -- <check>".into()) };
    Ok(match planned::parse(work, command) {
        _ if planned::may_run(work, command)? => String::new(),
        Check { shell_line: Some(line), .. } => format!(" --shell {}", shell_word(&line)),
        Check { words, .. } => words.iter().fold(" --".into(), |line, word| line + " " + &shell_word(word)),
    })
}

fn of_turn(work: &Work, turn: &Turn, is_default: bool) -> (String, String) {
    const CHOICES: &str = "ask the user, then run `review skip` (which uses up the round), `review abort` or:";
    let (task, verb) = match turn {
        Turn::Write(prompt) => {
            (format!("{prompt}\nIf the agent fails, run `review fail -m \"<why>\"`. When it is done:"), "next")
        }
        Turn::LogVerdict { round, verdict } => (format!("log round {round}, whose verdict is {verdict}."), "next"),
        Turn::NoVerdict(file) => {
            let cause = format!("{} has no clear verdict, which is never approval", shown(work, file));
            (format!("{cause}. Have the reviewer add one, and run `review next`. If it cannot, {CHOICES}"), "retry")
        }
        Turn::Failed(why) => (format!("an agent failed ({}); {CHOICES}", clip(why, 400)), "retry"),
        Turn::Over(outcome) => return of_last_turn(work, outcome),
    };
    let choice = if is_default { String::new() } else { format!(" --plan {}", shell_word(&work.location.name)) };
    (task, format!("review {verb}{choice}"))
}

fn of_last_turn(work: &Work, outcome: &TurnOutcome) -> (String, String) {
    let (name, is_approved) = (shell_word(&work.location.name), outcome.approved.is_some());
    let mut text = format!("the review is over: {}.\nLog: {}\n", clip(&outcome.result, 200), shown(work, &outcome.log));
    let Some(plan) = &outcome.plan else { return (text + "It has no plan.", "list".into()) };
    text += &format!("Plan: {}\n", shown(work, plan));
    text.extend(
        outcome
            .answered
            .iter()
            .take(ANSWERED_SHOWN)
            .filter(|_| is_approved)
            .map(|point| format!("- Answered: {}\n", clip(point, 200))),
    );
    text += if is_approved {
        "Show the user the plan. Only after their yes:"
    } else {
        "Show the user both, and ask how to go on. If they accept the plan as it is:"
    };
    let command = match is_approved {
        _ if outcome.is_in_place => "approve".into(),
        true => format!("import {name} --format {}", crate::formats::ANY_MARKDOWN.info().name),
        false => format!("approve --plan {name}"),
    };
    (text, command)
}
