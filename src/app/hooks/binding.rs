//! Which plan a conversation works on. A file for each conversation names it, in `plans/.local/conversations/`.

use bstr::ByteSlice;

use super::signpost;
use crate::app::commands::Effect;
use crate::app::open;
use crate::base::path;
use crate::formats::{Location, locate, shared};
use crate::model::State;
use crate::world::boundary::Query;
use crate::world::error::{Result, tolerate};
use crate::world::project::{PLANS, Project};
use crate::world::workspace::{Workspace, plan_file};

const DIR: &str = "conversations";
/// Where hosts name the conversation to the model's shell. Our OpenCode module sets the first.
const SESSIONS: [&str; 5] =
    ["PLANKEEP_SESSION", "PI_SESSION_ID", "CODEX_THREAD_ID", "COPILOT_AGENT_SESSION_ID", "CLAUDE_CODE_SESSION_ID"];
/// Where the project is when the model has left it.
pub const ROOTS: [&str; 2] = ["PWF_PLAN_ROOT", "CLAUDE_PROJECT_DIR"];

/// The file of this conversation in the project at `root`. Any id makes a harmless name.
pub fn file(root: &str, id: &str) -> String {
    let is_plain = id.len() <= 100 && id.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_".contains(&byte));
    let name = if is_plain { id.into() } else { crate::base::text::digest(id.as_bytes()) };
    path::join(&folder(root), &name)
}

pub fn folder(root: &str) -> String {
    path::join(root, &[PLANS, shared::LOCAL_DIR, DIR].join("/"))
}

pub fn read(workspace: &Workspace, file: &str) -> Result<Option<String>> {
    Ok(tolerate(workspace.bytes(file))?.ok().flatten().map(|bytes| bytes.to_str_lossy().trim().into()))
}

/// The nearest folder at or above one of `starts` where one of these conversations has a binding, or else the one that
/// a signpost there leads to, and whether it is the latter.
pub fn root_of(workspace: &Workspace, starts: &[&str], ids: &[String]) -> Result<Option<(String, bool)>> {
    let places =
        || starts.iter().flat_map(|start| path::ancestors(start)).flat_map(|root| ids.iter().map(move |id| (root, id)));
    places().for_each(|(root, id)| workspace.want(plan_file(&file(root, id))));
    let mut far = None;
    for (root, id) in places() {
        let Some(text) = read(workspace, &file(root, id))? else { continue };
        match signpost::target(&text) {
            None => return Ok(Some((root.into(), false))),
            Some(root) if far.is_none() && signpost::holds(workspace, root, id)? => far = Some((root.into(), true)),
            Some(_) => {}
        }
    }
    Ok(far)
}

/// The plan of the first of these conversations that has one, unless it has gone or been closed since.
pub fn plan_of<'w>(project: &Project<'w>, ids: &[String]) -> Result<Option<Location<'w>>> {
    for id in ids {
        if let Some(label) = label_of(project, id)?
            && let Some(plan) = open_plan(project, &label)?
        {
            return Ok(Some(plan));
        }
    }
    Ok(None)
}

pub fn label_of(project: &Project, id: &str) -> Result<Option<String>> {
    read(project.workspace, &file(&project.root, id))
}

/// What hooks remember of a conversation.
pub fn notes_file(root: &str, id: &str) -> String {
    file(root, id) + ".notes"
}

pub fn open_plan<'w>(project: &Project<'w>, label: &str) -> Result<Option<Location<'w>>> {
    let Some(plan) = locate::labelled(project, label)? else { return Ok(None) };
    // Opening it must not make it the plan that this command worked on.
    let worked_on = project.workspace.last_plan.take();
    let state = tolerate(open::leniently(plan.clone()).and_then(|work| work.state()));
    project.workspace.last_plan.set(worked_on);
    Ok((state?.ok() != Some(State::Close)).then_some(plan))
}

/// The conversations that this command runs in: several, where one host has started another.
pub fn sessions(workspace: &Workspace) -> Result<Vec<String>> {
    want_sessions(workspace);
    SESSIONS.into_iter().filter_map(|name| workspace.env(name).transpose()).collect()
}

pub fn want_sessions(workspace: &Workspace) {
    SESSIONS.into_iter().for_each(|name| workspace.want(Query::Env { name }));
}

/// The plan that a command means when it names none.
pub fn meant<'w>(project: &Project<'w>) -> Result<Option<Location<'w>>> {
    let ids = sessions(project.workspace)?;
    if project.workspace.env("PLAN_ID")?.is_none()
        && let Some(plan) = plan_of(project, &ids)?
    {
        return Ok(Some(plan));
    }
    locate::active(project)
}

pub fn bind(workspace: &Workspace, root: &str, id: &str, label: &str) -> Result<()> {
    if read(workspace, &file(root, id))?.as_deref() == Some(label) {
        return Ok(());
    }
    write_hidden(workspace, &file(root, id), label.into(), true)
}

/// Writes one of a conversation's files, where git does not see it.
pub fn write_hidden(workspace: &Workspace, file: &str, text: String, optional: bool) -> Result<()> {
    let rules = path::resolve(file, "../../.gitignore");
    if workspace.kind(&rules)?.is_none() {
        workspace.overwrite_as(&rules, "*\n".to_string(), optional)?;
    }
    workspace.overwrite_as(file, text, optional)
}

/// Binds the calling conversation to the plan that a command has worked on, or lets all go when that ends the plan.
pub fn after_command(workspace: &Workspace, effect: Effect) -> Result<()> {
    let Some((root, label)) = workspace.last_plan.take().filter(|_| effect.binds() || effect == Effect::Ends) else {
        return Ok(());
    };
    // A command that only read must still work where nothing can be written.
    let only_read = workspace.changes().is_empty();
    // A new plan is the time to clear up after those that another tool or the user has ended.
    if !only_read && matches!(effect, Effect::Ends | Effect::Creates) {
        super::prune::conversations(workspace, &root, (effect == Effect::Ends).then_some(&label))?;
    }
    for id in sessions(workspace)?.iter().filter(|_| effect.binds()) {
        bind(workspace, &root, id, &label)?;
        signpost::leave(workspace, &root, id)?;
    }
    if only_read {
        workspace.loosen();
    }
    Ok(())
}
