//! Whose plan an event is about, and what follows from that.

use super::hosts::Host;
use super::notes::Notes;
use super::payload::Payload;
use super::{Event, Verdict, binding, choice, edits, gate, recovery};
use crate::app::{open, prefetch};
use crate::base::text::{clip, digest, one_line};
use crate::engine::{Work, branch};
use crate::formats::locate;
use crate::model::State;
use crate::world::error::{Result, tolerate};
use crate::world::project::Project;
use crate::world::workspace::Workspace;

pub fn decide(
    workspace: &Workspace,
    host: &Host,
    event: Event,
    payload: &Payload,
    is_probe: bool,
) -> Result<Option<Verdict>> {
    let roots = binding::ROOTS.into_iter().filter_map(|name| workspace.env(name).transpose());
    let roots: Vec<String> = roots.map(|root| Ok(workspace.resolve(&root?))).collect::<Result<_>>()?;
    let folders = payload.files.iter().filter_map(|file| crate::base::path::parent(file));
    let starts: Vec<&str> = [&payload.cwd].into_iter().chain(&roots).map(String::as_str).chain(folders).collect();
    let may_be_news = is_probe || matches!(event, Event::Start | Event::Prompt) || may_bind(event, payload);
    let root = binding::root_of(workspace, &starts, &payload.ids)
        .inspect_err(|_| prefetch::for_hook_place(workspace, &payload.cwd, &payload.files, may_be_news))?;
    let is_far = matches!(root, Some((_, true)));
    let project = match root {
        Some((root, _)) if !is_taking_up(event, payload) => Project::around(workspace, &workspace.real(&root)?)
            .inspect_err(|_| prefetch::for_bound_hook(&Project::presumed(workspace, &root), event, &payload.ids[0]))?,
        _ if !may_be_news => return Ok(None),
        _ => match (&payload.shell, workspace.real(&payload.cwd)?) {
            // A command may name a plan that no search would find.
            (Some(shell), cwd) if event == Event::AfterTool => {
                Project::find_from(workspace, &workspace.real(&shell.folder(workspace, &cwd)?)?)?
            }
            (_, cwd) if locate::may_find_any(workspace, &cwd)? => Project::find_from(workspace, &cwd)?,
            _ => return Ok(None),
        },
    };
    let mut verdict = for_conversation(&project, host, event, payload, is_probe)?;
    if is_far
        && matches!(event, Event::Start | Event::SubagentStart)
        && let Some(Verdict::Context(text)) = &mut verdict
    {
        recovery::add_worktree(text, &project);
    }
    Ok(verdict)
}

fn for_conversation(
    project: &Project,
    host: &Host,
    event: Event,
    payload: &Payload,
    is_probe: bool,
) -> Result<Option<Verdict>> {
    let id = &payload.ids[0];
    let before = Notes::load(project, id).inspect_err(|_| drop(locate::active(project)))?;
    let mut notes = before.clone();
    let verdict = match tolerate(in_project(project, host, event, payload, is_probe, &mut notes))? {
        Ok(verdict) => verdict,
        Err(error) => {
            let fault = clip(&one_line(&format!("{}. {}", error.message, error.hint)), 600);
            let text = format!("plankeep cannot follow the plan, and its hooks let everything through: {fault}");
            let is_news = std::mem::replace(&mut notes.fault, digest(fault.as_bytes())) != notes.fault;
            let reaches_model = !is_probe && matches!(event, Event::Start | Event::Prompt | Event::AfterTool);
            is_news.then_some(if reaches_model { Verdict::Context(text) } else { Verdict::Notice(text) })
        }
    };
    if notes != before {
        // A hold that could not be counted would never end.
        notes.save(project, id, !matches!(verdict, Some(Verdict::Hold(_))))?;
    }
    Ok(verdict)
}

fn is_taking_up(event: Event, payload: &Payload) -> bool {
    event == Event::AfterTool && payload.shell.is_some()
}

fn may_bind(event: Event, payload: &Payload) -> bool {
    let is_markdown = |file: &String| crate::base::path::split_name(file).1.eq_ignore_ascii_case("md");
    is_taking_up(event, payload) || event == Event::AfterTool && payload.files.iter().any(is_markdown)
}

fn in_project(
    project: &Project,
    host: &Host,
    event: Event,
    payload: &Payload,
    is_probe: bool,
    notes: &mut Notes,
) -> Result<Option<Verdict>> {
    let bound = binding::plan_of(project, &payload.ids)?;
    if may_bind(event, payload) {
        if let Some(shell) = &payload.shell {
            return shell.follow(project, &payload.ids[0], bound.as_ref());
        }
        if bound.is_none()
            && let Some(plan) = locate::active(project)?.filter(|plan| payload.files.contains(&plan.file))
        {
            binding::bind(project.workspace, &project.root, &payload.ids[0], &plan.label())?;
            return Ok(None);
        }
    }
    let is_bound = bound.is_some() || is_probe;
    let plan = match bound {
        None if is_probe || matches!(event, Event::Start | Event::Prompt) => locate::active(project)?,
        bound => bound,
    };
    let Some(plan) = plan else { return Ok(None) };
    let label = plan.label();
    notes.turn_to(label.clone());
    let is_cleared = event == Event::Start && payload.is_cleared;
    if !is_bound && !is_cleared && notes.knows {
        return Ok(None);
    }
    if !is_bound
        && is_cleared
        && let Some(choice) = choice::among_open(project, &plan)?
    {
        notes.knows = true;
        return Ok(Some(Verdict::Context(["plankeep: several plans are open here. ", &choice].concat())));
    }
    let mut work = open::read(plan)?;
    work.needs_naming = !host.names_session;
    let state = work.state()?;
    if stands_down(&work, state)? {
        return Ok(None);
    }
    let text = match event {
        _ if !is_bound => {
            notes.knows = true;
            if is_cleared { recovery::after_clear(&work)? } else { recovery::for_bystander(&work)? }
        }
        Event::Start => recovery::brief(&work)?,
        Event::SubagentStart => {
            // Its shell may carry its own id, and not the conversation's.
            payload.ids[1..].iter().try_for_each(|id| binding::bind(project.workspace, &project.root, id, &label))?;
            recovery::for_subagent(&work)?
        }
        Event::Prompt => recovery::on_prompt(&work, host)?,
        Event::BeforeCompaction => recovery::before_compaction(&work),
        Event::BeforeTool => return Ok(edits::denial(&work, &payload.files)?.map(Verdict::Deny)),
        Event::AfterTool => return Ok(edits::reminder(&work, &payload.files, notes)?.map(Verdict::Context)),
        Event::Stop if payload.is_interrupted => return Ok(None),
        Event::Stop => return gate::at_stop(&work, payload.is_first_stop, notes),
    };
    Ok(Some(Verdict::Context(text)))
}

fn stands_down(work: &Work, state: State) -> Result<bool> {
    Ok(state == State::Close
        || work.record.paused
        || branch::is_away(work)?
        || work.format().detachment(&work.location)?.is_some())
}
