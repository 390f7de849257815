use super::prelude::*;
use super::run::{AGENT, PLANNER, REVIEWER, RUN_TIMEOUT, SHELL, TIMEOUT};
use crate::app::runner;
use crate::formats::locate;
use crate::formats::review::Review;

const ACTIVE: Flag = Flag { name: "active", value: "", help: "Review the active plan where it lies" };
const VERBS: [&str; 6] = ["run", "next", "fail", "retry", "skip", "abort"];

pub(super) const COMMAND: Command = Command {
    name: "review",
    forms: &[
        "review \"<task>\"",
        "review --active",
        "review run [\"<task>\"] --agent <host or command>",
        "review next",
        "review fail [planner|reviewer] -m \"<why>\"",
        "review retry|skip|abort",
    ],
    about: "Have a planner and a reviewer take turns on a plan, until a line says `Verdict: APPROVE` or five rounds are over",
    flags: &[ACTIVE, MESSAGE, AGENT, PLANNER, REVIEWER, SHELL, TIMEOUT, RUN_TIMEOUT, PLAN],
    effect: Effect::WorksAside,
    in_run: InRun::IsRunner,
    run,
    ..Command::READER
};

fn run(call: &Call) -> Result<Reply> {
    let project = Project::find(call.workspace)?;
    let words: Vec<&str> = call.words.iter().map(String::as_str).collect();
    if let ["run", task @ ..] = &words[..]
        && (task.is_empty() || [AGENT, PLANNER, REVIEWER].iter().any(|flag| call.has(flag)))
    {
        return run_unattended(call, project, &task.join(" "));
    }
    let why = || call.value(&MESSAGE).ok_or_else(|| call.misuse("-m must say what went wrong"));
    let review = match words[..] {
        _ if call.has(&ACTIVE) => of_plan(call, &project, &words.join(" "))?,
        [] | ["next"] => current(call, &project)?.advanced()?,
        ["fail"] => current(call, &project)?.failed(None, why()?)?,
        ["fail", agent @ ("planner" | "reviewer")] => current(call, &project)?.failed(Some(agent), why()?)?,
        ["retry"] => current(call, &project)?.retried()?,
        ["skip"] => current(call, &project)?.skipped()?,
        ["abort"] => current(call, &project)?.aborted()?,
        // A mistyped verb must not start a review.
        [word]
            if word.len() < 8 && crate::base::text::nearest(word, VERBS).is_some()
                || ["status", "start"].contains(&word) =>
        {
            return Err(call.misuse(&format!("\"{word}\" is not a task or one of {}", VERBS.join(", "))));
        }
        ["start", task] if !task.trim().is_empty() => Review::start(&project, task, None)?,
        _ => Review::start(&project, &call.text("the task")?, None)?,
    };
    let work = open::read(review.location())?;
    let mut reply = Reply::default().exit(super::step::code_of_turn(&work)?);
    if call.workspace.json.get() {
        reply.data = render::brief::data(&work)?;
    }
    render::conclude(work, reply)
}

fn run_unattended<'w>(call: &Call<'w>, project: Project<'w>, task: &str) -> Result<Reply> {
    runner::run(project, &super::run::options(call, "review run")?, &|project| {
        let review = match task.trim() {
            _ if call.has(&ACTIVE) => of_plan(call, project, task)?,
            "" => current(call, project)?,
            task => Review::start(project, task, None)?,
        };
        Ok((review.location(), false))
    })
}

fn current<'w>(call: &Call<'w>, project: &Project<'w>) -> Result<Review<'w>> {
    let review = match call.value(&PLAN) {
        Some(name) => Review::at(&locate::named(project, name)?)?,
        None => Review::current(project)?,
    };
    review.ok_or_else(|| refused("no such review is open", "Start one with `review \"<task>\"`, or see `list`."))
}

fn of_plan<'w>(call: &Call<'w>, project: &Project<'w>, remark: &str) -> Result<Review<'w>> {
    let work = call.open_work()?;
    let plan = work.plan()?;
    if !work.can().changes_project || plan.steps.is_empty() {
        return Err(refused(
            format!("{} has no steps of its own to review", work.location.name),
            "Write the plan first, or see `next`.",
        ));
    }
    Review::start(
        project,
        &format!("{}\n\n{remark}", plan.goal.as_deref().unwrap_or_default()),
        Some(&work.location.file),
    )
}
