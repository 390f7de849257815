//! Starts programs, away from the machine's settings. Time limits are the shim's job, and are not kept here.

use std::io::{self, Read, Write};
use std::process::{self, Stdio};
use std::{env, thread};

use plankeep::{Answer, Exit, Output, Process};

use crate::support::{Command, Result};

const TAIL_BYTES: usize = 64 << 10;

/// The starts of the names of variables that would change what git, Node or plankeep does.
const UNWANTED: &str = "GIT_ PLANKEEP_ PLAN_ID PLANNING_ PWF_ CLAUDE CODEX_ COPILOT_ CURSOR_ GEMINI_ OPENCODE PI_ XDG_ \
                        NODE_OPTIONS NODE_EXTRA_CA_CERTS";

pub fn isolated_env(home: &str) -> Vec<(String, String)> {
    let own = [
        ("HOME", home),
        ("USERPROFILE", home),
        ("GIT_CEILING_DIRECTORIES", home),
        ("GIT_CONFIG_NOSYSTEM", "1"),
        ("GIT_AUTHOR_NAME", "Test"),
        ("GIT_AUTHOR_EMAIL", "test@example.invalid"),
        ("GIT_COMMITTER_NAME", "Test"),
        ("GIT_COMMITTER_EMAIL", "test@example.invalid"),
    ];
    let is_wanted = |name: &str| !UNWANTED.split(' ').any(|start| name.to_uppercase().starts_with(start));
    let inherited = env::vars_os().filter_map(|(name, value)| name.into_string().ok().zip(value.into_string().ok()));
    inherited.filter(|(name, _)| is_wanted(name)).chain(own.map(|(name, value)| (name.into(), value.into()))).collect()
}

/// Runs a case's command as a process that starts with the words in `program`.
pub fn output(program: &[&str], command: &Command) -> Result<Output> {
    let mut child = prepare(program[0], &command.cwd, command);
    child.args(&program[1..]).args(&command.args);
    let process::Output { status, stdout, stderr } = collect(child, &command.input)?;
    let code = status.code().ok_or_else(|| format!("{} ended with {status}", command.program))?;
    let text = |bytes| String::from_utf8_lossy(bytes).into_owned();
    Ok(Output { stdout: text(&stdout), stderr: text(&stderr), code: code.try_into()?, value: None })
}

/// Runs a program of the core's own choosing.
pub fn run(process: &Process, caller: &Command) -> io::Result<Answer> {
    let mut child = prepare(&process.argv[0], &process.cwd, caller);
    child.args(&process.argv[1..]);
    for (name, value) in &process.env {
        match value.is_empty() {
            true => child.env_remove(name),
            false => child.env(name, value),
        };
    }
    let process::Output { status, stdout, stderr } = collect(child, &process.input)?;
    Ok(Answer::Exited(Exit { code: status.code(), timed_out: false, stdout: stdout.into(), stderr: stderr.into() }))
}

/// Runs a user's check, with both its streams in one pipe.
pub fn check(process: &Process, watch: &str, caller: &Command) -> io::Result<Answer> {
    assert!(process.input.is_empty(), "the native driver gives a check no input");
    let (mut reader, writer) = io::pipe()?;
    let mut child = prepare(&process.argv[0], &process.cwd, caller)
        .args(&process.argv[1..])
        .envs(process.env.iter().cloned())
        .stdin(Stdio::null())
        .stdout(writer.try_clone()?)
        .stderr(writer)
        .spawn()?;
    let mut printed = Vec::new();
    reader.read_to_end(&mut printed)?;
    let saw = !printed.is_empty() && String::from_utf8_lossy(&printed).contains(watch);
    let tail = printed.split_off(printed.len().saturating_sub(TAIL_BYTES)).into();
    Ok(Answer::Checked { code: child.wait()?.code(), timed_out: false, tail, saw })
}

fn prepare(program: &str, cwd: &str, caller: &Command) -> process::Command {
    let mut child = process::Command::new(program);
    child.current_dir(cwd).env_clear().envs(caller.env.iter().cloned());
    child
}

fn collect(mut child: process::Command, input: &str) -> io::Result<process::Output> {
    let mut child = child.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn()?;
    let stdin = child.stdin.take().filter(|_| !input.is_empty());
    thread::scope(|scope| {
        // On its own thread, or a child that prints while it reads would block us both.
        if let Some(mut stdin) = stdin {
            scope.spawn(move || stdin.write_all(input.as_bytes()));
        }
        child.wait_with_output()
    })
}
