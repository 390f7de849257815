//! Which plan a conversation works on. A file for each conversation names it, in `plans/.local/conversations/`.

use bstr::ByteSlice;

use super::signpost;
use crate::base::path;
use crate::engine::Work;
use crate::formats::shared::{PlanId, PlansFolder};
use crate::formats::{Plan, locate, shared};
use crate::model::{Format, State};
use crate::world::boundary::{EntryKind, Query};
use crate::world::error::{Result, tolerate};
use crate::world::project::{PLANS, Project};
use crate::world::workspace::{Workspace, plan_file};

const DIR: &str = "conversations";
/// Where hosts name the conversation to the model's shell. Our OpenCode module sets the first.
const SESSIONS: [&str; 5] =
    ["PLANKEEP_SESSION", "PI_SESSION_ID", "CODEX_THREAD_ID", "COPILOT_AGENT_SESSION_ID", "CLAUDE_CODE_SESSION_ID"];
/// Where the project is when the model has left it.
pub const ROOTS: [&str; 2] = ["PWF_PLAN_ROOT", "CLAUDE_PROJECT_DIR"];
/// The commands that create, resume or advance a plan.
pub const COMMANDS: [&str; 17] = [
    "new",
    "resume",
    "use",
    "finding",
    "decide",
    "go",
    "approve",
    "step",
    "verify",
    "checkpoint",
    "rollback",
    "attest",
    "ledger",
    "revise",
    "review",
    "import",
    "promote",
];

/// The file of this conversation in the project at `root`. Any id makes a harmless name.
pub fn file(root: &str, id: &str) -> String {
    let is_plain = id.len() <= 100 && id.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_".contains(&byte));
    let name = if is_plain { id.into() } else { crate::base::text::digest(id.as_bytes()) };
    path::join(&folder(root), &name)
}

pub fn folder(root: &str) -> String {
    path::join(root, &[PLANS, shared::LOCAL_DIR, DIR].join("/"))
}

/// What a binding says.
pub fn label(project: &Project, plan: &Plan) -> String {
    if plan.format == Format::Iterative { plan.name.clone() } else { project.relative(&plan.file) }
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
pub fn plan_of<'w>(project: &Project<'w>, ids: &[String]) -> Result<Option<Plan<'w>>> {
    for id in ids {
        if let Some(label) = read(project.workspace, &file(&project.root, id))?
            && let Some(plan) = open_plan(project, &label)?
        {
            return Ok(Some(plan));
        }
    }
    Ok(None)
}

/// The file that the label of a light plan or a review names.
fn file_of(project: &Project, label: &str) -> Option<String> {
    project.inside(label).filter(|file| crate::world::links::is_markdown(file))
}

pub fn open_plan<'w>(project: &Project<'w>, label: &str) -> Result<Option<Plan<'w>>> {
    let workspace = project.workspace;
    let plan = match file_of(project, label) {
        _ if PlanId::is_valid(label) => project.plan(label),
        Some(file) if workspace.kind(&file)? == Some(EntryKind::File) => locate::of_file(project, &file)?,
        _ => return Ok(None),
    };
    // A light plan moves when it is closed.
    let is_open = plan.format.is_light()
        || workspace.is_dir(&plan.dir)?
            && !matches!(tolerate(Work::glimpse(project.clone(), plan.clone()).state())?, Ok(State::Close));
    Ok(is_open.then_some(plan))
}

/// The plan that a conversation's binding names, before anything has shown that it is there.
pub fn presumed_plan<'w>(project: &Project<'w>, id: &str) -> Result<Option<Plan<'w>>> {
    Ok(read(project.workspace, &file(&project.root, id))?.and_then(|label| match PlanId::is_valid(&label) {
        true => Some(project.plan(&label)),
        false => file_of(project, &label).map(|file| locate::presumed(project, &file)),
    }))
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
pub fn meant<'w>(project: &Project<'w>) -> Result<Option<Plan<'w>>> {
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
    keep(workspace, &file(root, id), label.into(), true)
}

/// Writes one of a conversation's files, where git does not see it.
pub fn keep(workspace: &Workspace, file: &str, text: String, optional: bool) -> Result<()> {
    let rules = path::resolve(file, "../../.gitignore");
    if workspace.kind(&rules)?.is_none() {
        workspace.overwrite_as(&rules, "*\n".to_string(), optional)?;
    }
    workspace.overwrite_as(file, text, optional)
}

/// Binds the calling conversation to the plan that a command has worked on, or lets all go when that `ends` the plan.
pub fn after_command(workspace: &Workspace, command: &str, ends: bool) -> Result<()> {
    let Some((root, label)) = workspace.last_plan.take() else { return Ok(()) };
    if !ends && !COMMANDS.contains(&command) {
        return Ok(());
    }
    // A command that only read must still work where nothing can be written.
    let only_read = workspace.changes().is_empty();
    if only_read && ["attest", "ledger"].contains(&command) {
        return Ok(());
    }
    // `new` clears up after the plans that another tool or the user has ended.
    if !only_read && (ends || command == "new") {
        super::prune::conversations(workspace, &root, ends.then_some(&label))?;
    }
    if !ends {
        for id in sessions(workspace)? {
            bind(workspace, &root, &id, &label)?;
            signpost::leave(workspace, &root, &id)?;
        }
    }
    if only_read {
        workspace.loosen();
    }
    Ok(())
}
