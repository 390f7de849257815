use super::new::{self, FORMAT, KEEP};
use super::prelude::*;
use crate::app::runner;
use crate::app::runner::{Line, MOST_STEPS, Options, RUN_SECONDS, TRY_SECONDS};
use crate::base::text::shell_word;
use crate::formats::import::Draft;

pub(super) const AGENT: Flag = Flag {
    name: "agent",
    value: "<host or command>",
    help: "claude, codex, gemini, copilot, opencode or pi, with any options; or a command that reads the prompt",
};
pub(super) const PLANNER: Flag =
    Flag { name: "planner", value: "<host or command>", help: "In a review, in place of --agent" };
pub(super) const REVIEWER: Flag =
    Flag { name: "reviewer", value: "<host or command>", help: "The same, for the reviewer" };
pub(super) const SHELL: Flag = Flag { name: "shell", value: "", help: "Run the commands in a shell, for pipes and &&" };
pub(super) const TIMEOUT: Flag =
    Flag { name: "timeout", value: "<seconds>", help: "Stop an agent or a check after this long: 1800 by default" };
pub(super) const RUN_TIMEOUT: Flag =
    Flag { name: "run-timeout", value: "<seconds>", help: "Stop the run after this long: 14400 by default" };
const CHECK: Flag = Flag { name: "check", value: "<command>", help: "What must pass after each step" };
const PLAN_CHECKS: Flag =
    Flag { name: "plan-checks", value: "", help: "Where a step of an approved plan has Check: `<command>`, run that" };
const TRUST: Flag =
    Flag { name: "trust-agent", value: "", help: "Where there is no check, take the agent's word; the record says so" };
const COMMIT: Flag =
    Flag { name: "commit", value: "", help: "Commit each step, also where the format does not by itself" };
const MAX_STEPS: Flag = Flag { name: "max-steps", value: "<n>", help: "Stop after this many steps: 20 by default" };
/// The flags that the command which continues a run repeats.
const LASTING: [&Flag; 11] =
    [&AGENT, &PLANNER, &REVIEWER, &CHECK, &PLAN_CHECKS, &TRUST, &SHELL, &COMMIT, &MAX_STEPS, &TIMEOUT, &RUN_TIMEOUT];

pub(super) const COMMAND: Command = Command {
    name: "run",
    forms: &["run --agent <host or command> --check \"<command>\"", "run --agent <host or command> \"<goal>\""],
    about: "Have fresh agents do an approved plan's steps unattended, or draft a plan for a goal",
    flags: &[AGENT, CHECK, PLAN_CHECKS, TRUST, SHELL, COMMIT, MAX_STEPS, TIMEOUT, RUN_TIMEOUT, FORMAT, KEEP, PLAN],
    effect: Effect::Writes,
    in_run: InRun::IsRunner,
    run,
    ..Command::READER
};

fn run(call: &Call) -> Result<Reply> {
    let options = options(call, "run")?;
    let has_goal = !call.words.is_empty();
    if has_goal && call.has(&PLAN) {
        return Err(call.misuse("a goal starts a new plan, so --plan does not go with it"));
    } else if !has_goal && (call.has(&FORMAT) || call.has(&KEEP)) {
        return Err(call.misuse("--format and --keep are for a new plan, and the goal is missing"));
    }
    runner::run(Project::find(call.workspace)?, &options, &|project| {
        if !has_goal {
            return Ok((call.plan(project)?, false));
        }
        let draft = Draft::new(&call.text("the goal")?, &[]);
        let (mut work, _) = new::start(call, project, new::format(call, crate::formats::DEFAULT)?, draft, None)?;
        work.save()?;
        Ok((work.location, true))
    })
}

/// `verb` is the words that start the command.
pub(super) fn options(call: &Call, verb: &str) -> Result<Options> {
    let shell = call.has(&SHELL);
    let agent = |role: &Flag| {
        let text = call.value(role).or(call.value(&AGENT)).ok_or_else(|| call.misuse("--agent is missing"))?;
        Line::of_agent(call.workspace, text, shell)
    };
    let number = |flag: &Flag, usual: u32| match call.value(flag) {
        None => Ok(usual),
        Some(text) => (text.parse().ok().filter(|number| *number > 0))
            .ok_or_else(|| call.misuse(&format!("--{} takes a whole number from 1", flag.name))),
    };
    let mut again = verb.to_string();
    for flag in LASTING.into_iter().filter(|flag| call.has(flag)) {
        again += &format!(" --{}", flag.name);
        again.extend(call.value(flag).map(|value| format!(" {}", shell_word(value))));
    }
    Ok(Options {
        agent: agent(&PLANNER)?,
        reviewer: agent(&REVIEWER)?,
        check: call.value(&CHECK).map(|text| Line::parse(call.workspace, text, shell)).transpose()?,
        shell,
        plan_checks: call.has(&PLAN_CHECKS),
        trust_agent: call.has(&TRUST),
        commit: call.has(&COMMIT),
        most_steps: number(&MAX_STEPS, MOST_STEPS)?,
        try_seconds: number(&TIMEOUT, TRY_SECONDS)?,
        run_seconds: number(&RUN_TIMEOUT, RUN_SECONDS)?,
        again,
    })
}
