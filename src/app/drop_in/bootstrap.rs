//! `bootstrap.mjs`.

use super::{Glance, STATE, is_help, resume, state};
use crate::app::render;
use crate::app::reply::{Reply, say};
use crate::base::text::nearest;
use crate::engine::lifecycle;
use crate::formats::NewPlan;
use crate::formats::import::Draft;
use crate::formats::shared::PlansFolder;
use crate::world::error::{Result, Stop, refused, usage};
use crate::world::project::Project;
use crate::world::workspace::Workspace;

const COMMANDS: [&str; 9] = ["new", "resume", "status", "close", "list", "retire", "reset-attempts", "banner", "help"];
const USAGE: &str = "\
Usage: node bootstrap.mjs <command> [arguments]

  new \"<goal>\"            Start a plan
  new --force \"<goal>\"    Close the active plan, then start one
  resume                  Show where the active plan stands, and its files
  status                  The same in one line
  close                   Close the active plan and merge its findings and decisions
  list                    Show every plan
  retire <plan-id>        Mark a plan's anchors [STALE] and put its folder away
  reset-attempts          Clear the Fix Attempts of the active plan
  banner                  Show the name and version
  help                    Show this text

A goal of several words may also be given without `new`.";
pub(super) const NO_PLAN_HINT: &str = "Start one with `bootstrap.mjs new \"<goal>\"`, or see `bootstrap.mjs list`.";

pub fn run(workspace: &Workspace) -> Result<Reply> {
    let args: Vec<&str> = workspace.request.args.iter().map(String::as_str).collect();
    match args[..] {
        [] | ["help", ..] => Ok(Reply::of(USAGE)),
        [first, ..] | ["new", first, ..] | ["new", "--force", first, ..] if is_help(first) => Ok(Reply::of(USAGE)),
        [flag, ..] if flag.starts_with('-') => Err(unknown_flag(flag)),
        ["new", "--force", ref goal @ ..] => new(workspace, goal, true),
        ["new", ref goal @ ..] => new(workspace, goal, false),
        [command, ref rest @ ..] if COMMANDS.contains(&command) => {
            match rest.iter().find(|argument| argument.starts_with('-')) {
                Some(_) if rest.iter().any(|argument| is_help(argument)) => Ok(Reply::of(USAGE)),
                Some(flag) => Err(unknown_flag(flag)),
                None => run_command(workspace, command, rest),
            }
        }
        [first, ref rest @ ..] => {
            guard_bare_goal(first, rest)?;
            new(workspace, &args, false)
        }
    }
}

fn run_command(workspace: &Workspace, command: &str, rest: &[&str]) -> Result<Reply> {
    let project = || Project::find(workspace).inspect_err(|_| drop(crate::app::prefetch::for_pointer(workspace)));
    match (command, rest) {
        ("banner", _) => Ok(Reply::of(&banner())),
        ("status", _) => status(&project()?),
        ("resume", _) => resume::run(&project()?),
        ("list", _) => render::list::folders(&project()?),
        ("close", _) => close(&project()?),
        ("retire", [id, ..]) => Ok(render::retired(&lifecycle::retire(&project()?, id)?)),
        ("retire", []) => Err(usage("usage: node bootstrap.mjs retire <plan-id>", "`list` shows the ids.")),
        _ => reset_attempts(&project()?),
    }
}

pub(super) fn banner() -> String {
    format!("  plankeep v{} — file-based planning for coding agents", crate::VERSION)
}

fn unknown_flag(flag: &str) -> Stop {
    usage(format!("Unknown flag \"{flag}\""), "See `bootstrap.mjs help`.")
}

/// A mistyped command must not become a plan.
fn guard_bare_goal(first: &str, rest: &[&str]) -> Result<()> {
    let goal = [&[first], rest].concat().join(" ");
    let hint = format!("To use it as a goal: bootstrap.mjs new {}", crate::base::text::shell_word(&goal));
    let is_lone_word = rest.is_empty() && first.split_whitespace().count() == 1;
    // Before more words, only a near miss of a long command is a typo: `test the parser` is a goal, `staus now` is not.
    let is_typo = |command: &&str| is_lone_word || (command.len() > 4 && strsim::osa_distance(first, command) <= 1);
    match nearest(first, COMMANDS).filter(is_typo) {
        Some(command) => Err(usage(format!("\"{first}\" is not a command (did you mean \"{command}\"?)"), hint)),
        None if is_lone_word => Err(usage(format!("\"{first}\" is not a command"), hint)),
        None => Ok(()),
    }
}

fn new(workspace: &Workspace, words: &[&str], force: bool) -> Result<Reply> {
    let is_flag = |word: &&&str| word.starts_with('-') && !word.contains(char::is_whitespace) && **word != "--force";
    if let Some(flag) = words.first().filter(is_flag) {
        return Err(unknown_flag(flag));
    }
    let goal = words.join(" ");
    let project = Project::find(workspace)?;
    let mut reply = Reply::default();
    match project.active()? {
        Some(active) if force => {
            lifecycle::close(&active, "bootstrap close")?;
            size_notices(&project, &mut reply)?;
            say!(reply, "  Closed previous plan: plans/{}", active.name);
        }
        Some(active) => {
            let hint =
                "Go on with it (`resume`, `status`), end it (`close`), or replace it (`new --force \"<goal>\"`).";
            return Err(refused(format!("Active plan directory already exists: plans/{}", active.name), hint));
        }
        None if project.pointer()?.is_some() => {
            let folders: String = project.plan_ids()?.iter().map(|id| format!("\n  plans/{id}")).collect();
            if !folders.is_empty() {
                reply.warn(&format!("plans/.current_plan names no plan. These may have been left open:{folders}"));
            }
        }
        None => {}
    }
    let created =
        crate::formats::DEFAULT.create(&project, &NewPlan { draft: Draft::new(&goal, &[]), ..NewPlan::default() })?;
    let id = crate::formats::locate::of_file(&project, &created.file.unwrap_or_default())?.name;
    say!(reply, "Initialized plans/{id}/\n{}", banner());
    say!(reply, "  Pointer: plans/.current_plan → {id}\n  Goal: {goal}\n  State: EXPLORE (iteration 0)");
    say!(reply, "  Cross-plan context: plans/FINDINGS.md, plans/DECISIONS.md, plans/LESSONS.md, plans/SYSTEM.md");
    say!(reply, "  Next: explore the project, and record what you find in findings.md.");
    Ok(reply)
}

fn status(project: &Project) -> Result<Reply> {
    let Some(plan) = project.active()? else { return Ok(Reply::of("No active plan.")) };
    let glance = Glance::of(&plan)?;
    let notice = if glance.is_closed() { " | INCOMPLETE CLOSE: run `bootstrap.mjs close` to finish it" } else { "" };
    Ok(Reply::of(&(glance.line(&plan.name) + notice)))
}

fn close(project: &Project) -> Result<Reply> {
    let plan = project.require_active(NO_PLAN_HINT)?;
    lifecycle::close(&plan, "bootstrap close")?;
    let mut reply = Reply::default();
    size_notices(project, &mut reply)?;
    say!(reply, "Closed plan: plans/{}", plan.name);
    say!(reply, "  Pointer plans/.current_plan removed. The directory is preserved at plans/{}/.", plan.name);
    say!(reply, "  Its findings and decisions are merged into plans/FINDINGS.md and plans/DECISIONS.md.");
    say!(reply, "  Update plans/LESSONS.md with what this plan taught.");
    say!(reply, "  Writing summary.md and auditing the anchors is the agent's job, not this command's.");
    Ok(reply)
}

fn reset_attempts(project: &Project) -> Result<Reply> {
    let plan = project.require_active(NO_PLAN_HINT)?;
    let file = plan.state_file()?.ok_or_else(|| plan.missing(STATE))?;
    let mut edit = file.document.edit();
    if !file.reset_attempts(&mut edit) {
        let message = format!("no '## {}' section found in plans/{}/{STATE}", state::ATTEMPTS, plan.name);
        return Err(refused(message, "Add that heading."));
    }
    plan.write(STATE, edit.apply())?;
    Ok(Reply::of(&format!("Fix Attempts reset in plans/{}/{STATE}.", plan.name)))
}

/// Asks for a summary of each consolidated file that has outgrown what an agent reads.
fn size_notices(project: &Project, reply: &mut Reply) -> Result<()> {
    const MOST_LINES: usize = 500;
    for (name, lines, has_summary) in lifecycle::oversized_notes(project, MOST_LINES)? {
        let task = if has_summary { "Update existing compressed summary" } else { "Create compressed summary" };
        say!(reply, "  ACTION NEEDED: plans/{name} is {lines} lines (>{MOST_LINES}). {task}.");
    }
    Ok(())
}
