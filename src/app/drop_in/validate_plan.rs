//! `validate-plan.mjs`.

use super::state::StateFile;
use super::{STATE, is_help};
use crate::app::reply::{Reply, say};
use crate::formats::Location;
use crate::formats::shared::PlansFolder;
use crate::knowledge::rules;
use crate::model::limits::{Brake, ITERATION_CAP, LEASH, ROUND_CAP};
use crate::model::{Severity, State};
use crate::world::error::{ErrorKind, Result, tolerate, usage};
use crate::world::project::Project;
use crate::world::workspace::Workspace;

const USAGE: &str = "\
Usage: node validate-plan.mjs [--pre-step] [<plan>]

Checks a plan's files and the project's decision anchors. <plan> is a path, or a name under plans/;
the default is the active plan. Exit 1 if there is an ERROR.

  --pre-step    Only check that a step may be tried now. Prints GATE:PASS, or GATE:FAIL with exit 2.";

pub fn run(workspace: &Workspace) -> Result<Reply> {
    let args = &workspace.request.args;
    if args.iter().any(|argument| is_help(argument)) {
        return Ok(Reply::of(USAGE));
    }
    let mut others = args.iter().filter(|argument| *argument != "--pre-step");
    if let Some(flag) = others.clone().find(|argument| argument.starts_with('-')) {
        return Err(usage(format!("Unknown flag \"{flag}\""), "See `validate-plan.mjs --help`."));
    }
    let argument = others.next().map(String::as_str);
    if args.iter().any(|argument| argument == "--pre-step") {
        return gate(workspace, argument);
    }

    let project = Project::find(workspace)?;
    rules::start(&project);
    let plan = select(&project, argument)?.ok_or_else(|| {
        ErrorKind::NoPlan.stop("No active plan and no plan directory given", "Name one: validate-plan.mjs <plan>.")
    })?;
    let shown = argument.filter(|argument| is_path(argument)).unwrap_or(&plan.dir);
    if !workspace.is_dir(&plan.dir)? {
        return Err(ErrorKind::NoPlan.stop(format!("Plan directory not found: {shown}"), "See `bootstrap.mjs list`."));
    }
    let diagnostics = rules::run_rules(&project, &plan)?;
    if diagnostics.is_empty() {
        return Ok(Reply::of(&format!("PASS: {shown} — no issues found.")));
    }
    let mut reply = Reply::of(&format!("Validation: {shown}"));
    let counts = Severity::ALL.map(|severity| {
        let label = ["  ERROR [", "  WARN  [", "  INFO  ["][severity as usize];
        let group = diagnostics.iter().filter(|diagnostic| diagnostic.severity == severity);
        group.inspect(|found| reply.text.extend([label, found.slug, "]: ", &found.lead, &found.message, "\n"])).count()
    });
    say!(reply, "\nSummary: {} error(s), {} warning(s), {} info(s)", counts[0], counts[1], counts[2]);
    Ok(reply.exit(u8::from(counts[0] > 0)))
}

fn is_path(argument: &str) -> bool {
    argument.contains(['/', '\\']) || argument.starts_with('.')
}

fn select<'w>(project: &Project<'w>, argument: Option<&str>) -> Result<Option<Location<'w>>> {
    match argument {
        Some(path) if is_path(path) => Ok(Some(super::in_folder(project, &project.workspace.resolve(path)))),
        Some(name) => Ok(Some(project.plan(name))),
        None => project.active(),
    }
}

fn gate(workspace: &Workspace, argument: Option<&str>) -> Result<Reply> {
    let read = || {
        let plan = select(&Project::find(workspace)?, argument)?;
        Ok(plan.map(|plan| plan.read(STATE)).transpose()?.flatten().map(StateFile::new))
    };
    let fail = |why: &str| Reply::of(&format!("GATE:FAIL {why}")).exit(2);
    let file = match tolerate(read())? {
        Ok(Some(file)) => file,
        Ok(None) => return Ok(fail("[no-plan]")),
        // Callers stop on exit 2 alone, so a state that cannot be read must close the gate, not crash it.
        Err(error) => return Ok(Reply { stderr: error.into_output(false).stderr, ..fail("[no-plan]") }),
    };
    if file.state() != Some(State::Execute) {
        return Ok(fail(&format!(
            "[wrong-state] expected=EXECUTE actual={}",
            file.state_text().unwrap_or("<missing>")
        )));
    }
    let counts = file.counts();
    Ok(match counts.brake() {
        Some(Brake::Leash) => fail(&format!("[leash-cap] attempts={} cap={LEASH}", counts.attempts)),
        Some(Brake::Iterations) => {
            fail(&format!("[iteration-cap] iteration={} hard-cap={ITERATION_CAP}", counts.iteration()))
        }
        Some(Brake::Rounds) => fail(&format!("[round-cap] rounds={} hard-cap={ROUND_CAP}", counts.rounds)),
        None => Reply::of("GATE:PASS"),
    })
}
