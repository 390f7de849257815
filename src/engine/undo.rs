//! Taking back the last command's changes to plan files.

use serde::{Deserialize, Serialize};

use super::record;
use crate::base::path;
use crate::base::text::digest;
use crate::formats::{KEY_PREFIX, locate, shared};
use crate::world::boundary::Change;
use crate::world::error::{Result, refused};
use crate::world::project::Project;
use crate::world::workspace::{Workspace, plan_file};

pub const FILE: &str = "undo";

/// The first line of the file. What each entry held before follows it, as raw bytes.
#[derive(Default, Deserialize, Serialize)]
struct Header {
    /// Tells the later phases of a command from the next command.
    run: u64,
    command: String,
    /// Why it cannot be taken back, if so.
    refusal: Option<String>,
    /// The plan folder that it made.
    created: Option<String>,
    files: Vec<ReplacedFile>,
}

#[derive(Deserialize, Serialize)]
struct ReplacedFile {
    /// From `plans/`, and so with `../` for a plan that lies elsewhere.
    path: String,
    /// The length of what it held, if it existed.
    before: Option<usize>,
    /// The digest of what it was left holding.
    after: Option<String>,
}

fn load(workspace: &Workspace, location: &str) -> Result<Option<(Header, Vec<u8>)>> {
    let Some(bytes) = workspace.source(location)? else { return Ok(None) };
    let (header, images) = bytes.split_at(memchr::memchr(b'\n', &bytes).map_or(0, |end| end + 1));
    Ok(serde_json::from_slice(header).ok().map(|header| (header, images.to_vec())))
}

/// Adds to a command's changes what is needed to take them back.
pub fn remember(workspace: &Workspace, command: &str) -> Result<()> {
    let changes = workspace.changes();
    if changes.is_empty() {
        return Ok(());
    }
    let project = Project::find(workspace)?;
    let location = project.local(FILE);
    let run = workspace.request.seed;
    let earlier = if workspace.request.resumed.is_some() { load(workspace, &location)? } else { None };
    let (mut header, mut images) = earlier.filter(|(header, _)| header.run == run).unwrap_or_default();
    (header.run, header.command) = (run, command.into());
    header.refusal = header.refusal.or(workspace.no_undo_because.get().map(String::from));
    header.created = changes.iter().find_map(|change| match change {
        Change::MakeDir { path } => Some(path::below(&project.plans, path)?.split('/').next()?.to_string()),
        _ => None,
    });

    // Trees, copies and logs of checks only accumulate, and do no harm when they stay.
    let is_kept = |name: &String| match path::below(shared::LOCAL_DIR, name) {
        Some(local) => {
            let is_state = local.starts_with(KEY_PREFIX) && path::folders(local).count() == 1;
            let is_pointer = !local.contains('/') && !local.starts_with('.');
            is_state
                || is_pointer
                || [record::FILE, record::EVENTS].contains(&path::name(local)) && !local.starts_with("run/")
        }
        None => true,
    };
    let mut has_news = header.refusal.is_some() || !header.files.is_empty();
    for (file, before, after) in workspace.touched_files() {
        let name = Some(path::relative(&project.plans, &file)).filter(|_| is_plan_file(&project, &file));
        let Some(name) = name.filter(is_kept) else { continue };
        let after = after.map(|bytes| digest(&bytes));
        has_news = true;
        match header.files.iter_mut().find(|entry| entry.path == name) {
            Some(entry) => entry.after = after,
            None => {
                header.files.push(ReplacedFile { path: name, before: before.as_ref().map(|bytes| bytes.len()), after });
                images.extend(before.iter().flat_map(|bytes| bytes.iter()));
            }
        }
    }
    if has_news {
        workspace.overwrite(&location, [&record::to_json(&header)[..], b"\n", &images].concat())?;
        project.hide_local_files()?;
    }
    Ok(())
}

/// The last command that changed a plan.
pub fn last_command(project: &Project) -> Result<Option<String>> {
    Ok(load(project.workspace, &project.local(FILE))?.map(|(header, _)| header.command))
}

/// Any Markdown file can be given as a plan.
pub fn is_plan_file(project: &Project, file: &str) -> bool {
    let is_plan = |name: &str| {
        (locate::is_plan_file(name) || name.ends_with(".md")) && !path::folders(name).any(|folder| folder == ".git")
    };
    path::below(&project.plans, file).is_some() || path::below(&project.root, file).is_some_and(is_plan)
}

/// Gives the command, and the names of the files that it had changed.
pub fn undo(project: &Project) -> Result<(String, Vec<String>)> {
    let workspace = project.workspace;
    let location = project.local(FILE);
    let nothing = || refused("there is nothing to undo", "Only the last command can be taken back, once.");
    let (header, images) = load(workspace, &location)?.ok_or_else(nothing)?;
    project.require_own_local_files()?;
    if let Some(why) = header.refusal {
        return Err(refused(format!("`{}` cannot be undone: {why}", header.command), "`next` says how to go on."));
    }
    // The file may have come with a clone, so it can name nothing but plan files.
    let inside = |name: &str| {
        Some(path::resolve(&project.plans, name)).filter(|file| !name.contains('\\') && is_plan_file(project, file))
    };
    let files: Vec<String> =
        header.files.iter().map(|entry| inside(&entry.path).ok_or_else(nothing)).collect::<Result<_>>()?;
    files.iter().for_each(|file| workspace.want(plan_file(file)));
    let mut rest = &images[..];
    for (entry, file) in header.files.iter().zip(&files) {
        workspace.confine(file)?;
        if workspace.bytes(file)?.map(|bytes| digest(&bytes)) != entry.after {
            let message = format!("{} has changed since `{}`", workspace.shown(file), header.command);
            return Err(refused(message, "Undoing would lose that, so edit the files by hand."));
        }
        match entry.before {
            Some(length) => workspace.write(file, rest.split_off(..length).ok_or_else(nothing)?.to_vec())?,
            None if header.created.as_ref().is_some_and(|plan| path::below(plan, &entry.path).is_some()) => {}
            None => workspace.remove(file)?,
        }
    }
    workspace.remove(&location)?;

    let restored = header.files.iter().filter(|entry| !entry.path.starts_with(shared::LOCAL_DIR));
    let names = restored.map(|entry| path::name(&entry.path).into()).collect();
    if let Some(plan) = header.created.as_deref().filter(|plan| crate::formats::shared::PlanId::is_valid(plan)) {
        // Moved, since something may have been added to it.
        workspace.move_dir(&project.shared(plan), &project.local(&format!("undone/{plan}")));
    }
    Ok((header.command, names))
}
