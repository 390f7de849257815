//! Host hooks: one decision for every host and plan format. See `docs/hosts.md`.

pub mod binding;
pub mod choice;
mod decision;
mod edits;
mod gate;
pub mod hosts;
mod notes;
mod payload;
mod prune;
mod recovery;
mod shell;
mod signpost;

use hosts::{CLAUDE, COPILOT, Host};
use payload::Payload;

use crate::app::reply::Reply;
use crate::base::path;
use crate::world::boundary::{Answer, Query};
use crate::world::error::{Result, Stop, tolerate, usage};
use crate::world::limits;
use crate::world::limits::PLAN_FILE_LIMIT;
use crate::world::project::Project;
use crate::world::workspace::Workspace;

pub const DISABLED: &str = "PLANNING_DISABLED";
/// Set by `doctor`. The hook decides as for a bound conversation, writes nothing, and reports on standard error.
pub const PROBE: &str = "PLANKEEP_PROBE";
pub const PROBE_FAULT: &str = "met a fault";

#[derive(Clone, Copy, PartialEq)]
pub enum Event {
    /// A conversation begins, is resumed, or goes on after compaction.
    Start,
    Prompt,
    BeforeTool,
    AfterTool,
    BeforeCompaction,
    SubagentStart,
    Stop,
}

pub enum Verdict {
    /// For the model.
    Context(String),
    Deny(String),
    /// The agent may not stop yet.
    Hold(String),
    /// For the user.
    Notice(String),
}

/// The shim turns any failure of this into exit 0.
pub fn run(workspace: &Workspace) -> Result<Reply> {
    let (mut host, name, inline) = arguments(&workspace.request.args)?;
    // Other hosts take Claude Code's names too.
    let hook = host.hooks.iter().chain(CLAUDE.hooks).find(|hook| hook.name.eq_ignore_ascii_case(name));
    [DISABLED, PROBE].into_iter().chain(binding::ROOTS).for_each(|name| workspace.want(Query::Env { name }));
    let payload = match tolerate(read_payload(workspace, inline))? {
        Ok(payload) => payload,
        Err(_) if crate::formats::locate::active(&Project::find(workspace)?)?.is_none() => return Ok(Reply::default()),
        Err(error) => return Err(Stop::Fail(error)),
    };
    let is_probe = workspace.env(PROBE)?.is_some();
    let is_on = is_probe || workspace.env(DISABLED)?.as_deref() != Some("1");
    let Some(hook) = hook.filter(|_| is_on) else { return Ok(Reply::default()) };
    match payload.guest.filter(|_| host.name == CLAUDE.name) {
        Some(guest) if guest == COPILOT.name && !has_own_hooks(workspace, &payload, &COPILOT)? => host = &COPILOT,
        Some(_) => return Ok(Reply::default()),
        None => {}
    }
    workspace.show_from(&payload.cwd);
    workspace.loosen();
    workspace.dry_run.set(workspace.dry_run.get() || is_probe);

    let verdict = decision::decide(workspace, host, hook.event, &payload, is_probe)?;
    let mut reply = Reply::default();
    if is_probe {
        reply.stderr = format!("{PROBE} {} {}\n", crate::VERSION, outcome(verdict.as_ref()));
    }
    if let Some(verdict) = verdict {
        reply.line(&(host.answer)(hook.name, verdict));
    }
    Ok(reply)
}

/// The host, its name for the event, and the input where a module gives that as an argument.
fn arguments(args: &[String]) -> Result<(&'static Host, &str, Option<&str>)> {
    let (mut host, mut words) = (None, Vec::new());
    let mut rest = args.iter().skip(1).map(String::as_str);
    while let Some(word) = rest.next() {
        match word.strip_prefix("--host") {
            Some("") => host = rest.next(),
            Some(value) => host = value.strip_prefix('='),
            None => words.extend(Some(word).filter(|word| !word.starts_with("--"))),
        }
    }
    match (host, words.first()) {
        (Some(host), Some(event)) => Ok((hosts::named(host)?, event, words.get(1).copied())),
        _ => Err(usage("the host or the event is missing", "Use `hook --host <host> <event>`.")),
    }
}

fn read_payload(workspace: &Workspace, inline: Option<&str>) -> Result<Payload> {
    if let Some(text) = inline {
        return Payload::parse(workspace, text.as_bytes());
    }
    match &*workspace.ask(Query::Stdin { limit: PLAN_FILE_LIMIT })? {
        Answer::File { bytes, .. } => Payload::parse(workspace, bytes),
        _ => Err(usage(
            format!("the hook's input is unreadable, or over {}", limits::of_size(PLAN_FILE_LIMIT)),
            "Run `plankeep doctor`.",
        )),
    }
}

fn has_own_hooks(workspace: &Workspace, payload: &Payload, host: &'static Host) -> Result<bool> {
    let in_project = |folder| path::join(folder, &path::join(host.places.project, host.places.hooks));
    for file in path::ancestors(&payload.cwd)
        .map(in_project)
        .chain([crate::app::install::Place::of_user(workspace, host)?.hooks_file()])
    {
        if workspace.kind(&file)?.is_some() {
            return Ok(true);
        }
    }
    Ok(false)
}

fn outcome(verdict: Option<&Verdict>) -> String {
    match verdict {
        None => "has nothing to say now".into(),
        Some(Verdict::Context(text)) => format!("would give the model {} bytes", text.len()),
        Some(Verdict::Deny(_)) => "would deny an edit now".into(),
        Some(Verdict::Hold(_)) => "would keep the agent going".into(),
        Some(Verdict::Notice(text)) => format!("{PROBE_FAULT}: {text}"),
    }
}
