//! Drives the core as `js/node/driver.ts` does, but with no lock or journal, since a case has one writer.

use std::io::{self, Write};
use std::time::{SystemTime, UNIX_EPOCH};
use std::{fs, panic};

use plankeep::{Action, Answer, Change, Guard, Output, Program, Query, Request, Response};

use super::{make_parent, processes, queries, real_path};
use crate::support::{Command, REPOSITORY, Result};

/// Far more than any command takes, so that a loop fails and does not hang.
const MAX_ROUNDS: usize = 1000;

pub fn run(command: &Command) -> Result<Output> {
    // A panic is printed where it happens. As an error, it is also reported with the line of the case.
    panic::catch_unwind(|| drive(command)).unwrap_or_else(|_| Err(format!("{} panicked", command.program).into()))
}

fn drive(command: &Command) -> Result<Output> {
    let mut request = Request {
        program: program(command),
        args: command.args.clone(),
        cwd: command.cwd.clone(),
        invocation: vec!["node".into(), format!("{}/skill/scripts/plankeep.cjs", real_path(REPOSITORY)?)],
        windows: cfg!(windows),
        unix_seconds: now()?,
        seed: fastrand::u64(..),
        ..Request::default()
    };
    for _ in 0..MAX_ROUNDS {
        match plankeep::run(&request) {
            Response::Need { mut queries } => {
                // Programs wait until nothing else is asked, as in the shim, since the core may not ask again.
                let is_program = |query: &Query| matches!(query, Query::Read { .. });
                if !queries.iter().all(is_program) {
                    queries.retain(|query| !is_program(query));
                }
                for query in queries {
                    let answer = queries::answer(&query, command);
                    request.snapshot.insert(query, answer);
                }
            }
            Response::Act { changes, guard, action, resume, .. } => {
                write(&changes, &guard)?;
                request.resumed = Some((resume, perform(action, command)));
                request.snapshot.forget();
                request.unix_seconds = now()?;
            }
            Response::Done { changes, guard, output, .. } => {
                write(&changes, &guard)?;
                return Ok(output);
            }
        }
    }
    Err(format!("the command has not ended after {MAX_ROUNDS} rounds").into())
}

fn program(command: &Command) -> Program {
    // As in `js/node/main.ts`: with any other option a person is asking, and gets the usual help and errors.
    let is_hook = command.args.first().is_some_and(|name| name == "hook")
        && command.args.iter().all(|word| !word.starts_with('-') || word.starts_with("--host"));
    match command.program.as_str() {
        "plankeep" if is_hook => Program::Hook,
        "plankeep" => Program::Plankeep,
        "bootstrap" => Program::Bootstrap,
        "validate-plan" => Program::ValidatePlan,
        "blast-radius" => Program::BlastRadius,
        "scar-scan" => Program::ScarScan,
        "emit-state" => Program::EmitState,
        "emit-template" => Program::EmitTemplate,
        other => panic!("no program is called {other}"),
    }
}

fn now() -> Result<i64> {
    Ok(SystemTime::now().duration_since(UNIX_EPOCH)?.as_secs().try_into()?)
}

fn perform(action: Action, command: &Command) -> Answer {
    match action {
        Action::Run { processes } => {
            let mut answer = Answer::Absent;
            for process in &processes {
                answer = queries::or_failure(processes::run(process, command));
                if !matches!(&answer, Answer::Exited(exit) if exit.code == Some(0)) {
                    break;
                }
            }
            answer
        }
        Action::Check { process, watch, job: None } => queries::or_failure(processes::check(&process, &watch, command)),
        other => panic!("the native driver cannot perform {other:?}"),
    }
}

fn write(changes: &[Change], guard: &Guard) -> Result {
    if changes.is_empty() {
        return Ok(());
    }
    let is_new = |dir: &&String| !std::path::Path::new(dir).exists();
    let private: Vec<&String> = guard.private.iter().filter(is_new).collect();
    for change in changes {
        apply(change).map_err(|why| format!("cannot apply {change:?}: {why}"))?;
    }
    // Each of these folders may be absent, and one to prune may be in use.
    private.into_iter().for_each(|dir| drop(make_private(dir)));
    guard.sweep.iter().for_each(|dir| drop(fs::remove_dir_all(dir)));
    let mut prune = guard.prune.clone();
    prune.sort();
    prune.iter().rev().for_each(|dir| drop(fs::remove_dir(dir)));
    Ok(())
}

fn apply(change: &Change) -> io::Result<()> {
    match change {
        Change::Write { path, bytes, .. } => make_parent(path).and_then(|()| fs::write(path, &**bytes)),
        Change::Append { path, bytes, .. } => {
            fs::File::options().append(true).create(true).open(path)?.write_all(bytes)
        }
        Change::Remove { path } => fs::remove_file(path),
        Change::MakeDir { path } => fs::create_dir_all(path),
        Change::Move { path, to } => make_parent(to).and_then(|()| fs::rename(path, to)),
    }
}

#[cfg(unix)]
fn make_private(dir: &str) -> io::Result<()> {
    fs::set_permissions(dir, std::os::unix::fs::PermissionsExt::from_mode(0o700))
}

#[cfg(not(unix))]
fn make_private(_dir: &str) -> io::Result<()> {
    Ok(())
}
