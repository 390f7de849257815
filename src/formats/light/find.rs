//! Which light plan is meant. Each is given by its file.

use super::{LightPlan, name_of};
use crate::base::path;
use crate::base::text::{clip, some_of};
use crate::formats::locate::{SELECTED, pointed, select_file, unpoint};
use crate::formats::phases::{ARCHIVE, HOME, PLAN, POINTER, naming};
use crate::formats::{Detachment, Location, phases, review, shared, steps};
use crate::world::boundary::{Answer, EntryKind};
use crate::world::error::{ErrorKind, Result, refused, tolerate};
use crate::world::project::{PLANS, Project};
use crate::world::workspace::{Workspace, listing, plan_file, stat};

/// The plan that `PLAN_ID` names. A mistyped id must not fall back to another plan.
pub fn pinned(project: &Project) -> Result<Option<String>> {
    let Some(id) = project.workspace.env("PLAN_ID")? else { return Ok(None) };
    for folder in folders(project) {
        if let Some(file) = named_in(project, folder, id.trim())? {
            return Ok(Some(file));
        }
    }
    Err(ErrorKind::NoPlan
        .stop(format!("PLAN_ID is \"{id}\", and {HOME}/ has no such plan"), "Correct it from `list`, or unset it."))
}

/// The nearest plan that is pointed to, or else the only one that is unfinished.
pub fn nearest(project: &Project) -> Result<Option<String>> {
    let workspace = project.workspace;
    want_pointers(project);
    let selected = pointed(project, SELECTED)?;
    for folder in folders(project) {
        let pointer = read(workspace, &pointer_in(folder))?;
        if let Some(file) = pointer.as_ref().map(|id| named_in(project, folder, id)).transpose()?.flatten() {
            return Ok(Some(file));
        }
        let files =
            if folder == project.root && selected.is_some() { Vec::new() } else { files_in(workspace, folder)? };
        let is_here = |file: &&String| folder == project.root || files.contains(file);
        if let Some(file) = selected.as_ref().filter(is_here) {
            return Ok(Some(file.clone()));
        }
        match (pointer, &files[..]) {
            (_, []) => {}
            (None, [file]) => return Ok(Some(file.clone())),
            (None, _) => return only_unfinished(project, &files).map(Some),
            (Some(id), _) => {
                // Hooks pass this on to the model, so it quotes nothing but an id.
                let id = if naming::is_valid(&id) { format!("\"{}\"", clip(&id, 100)) } else { "something".into() };
                let message = format!("{} names {id}, which is no plan", workspace.shown(&pointer_in(folder)));
                return Err(refused(
                    message,
                    format!("Choose one of {} with `{}`.", names(project, &files), project.command("use <id>")),
                ));
            }
        }
    }
    Ok(None)
}

pub fn want_pointers(project: &Project) {
    project.workspace.want(plan_file(&project.local(SELECTED)));
    folders(project).for_each(|folder| project.workspace.want(plan_file(&pointer_in(folder))));
}

/// Whether there is such a file. While that is not known, what opening the plan needs is asked for too.
pub fn exists(project: &Project, file: &str) -> Result<bool> {
    let bytes = project.workspace.bytes(file);
    if bytes.is_err() && path::name(file) != review::LOG {
        super::want(&Location::new(project, &phases::FORMAT, file));
    }
    Ok(bytes?.is_some())
}

fn only_unfinished(project: &Project, files: &[String]) -> Result<String> {
    files.iter().for_each(|file| project.workspace.want(plan_file(file)));
    project.workspace.ready()?;
    let mut open = Vec::new();
    for file in files {
        if !tolerate(LightPlan::open(project, file))?
            .is_ok_and(|plan| plan.is_finished() || steps::parent(&plan.document).is_some())
        {
            open.push(file.clone());
        }
    }
    match &open[..] {
        [file] => Ok(file.clone()),
        _ => {
            Err(crate::formats::locate::several(project, &names(project, if open.is_empty() { files } else { &open })))
        }
    }
}

fn names(project: &Project, files: &[String]) -> String {
    some_of(files.iter().map(|file| name_of(project, file)))
}

/// The file of every light plan within reach, oldest first in each place.
pub fn all(project: &Project, with_closed: bool) -> Result<Vec<String>> {
    let workspace = project.workspace;
    let mut files = Vec::new();
    if with_closed {
        let homes = [path::join(&project.root, HOME), project.plans.clone()].map(|home| path::join(&home, ARCHIVE));
        homes.iter().for_each(|home| workspace.want(listing(home)));
        files = named_plans(workspace, &homes[0])?;
        let entries = workspace.entries(&homes[1])?.unwrap_or_default();
        files.extend(
            entries.iter().filter(|entry| entry.name.ends_with(".md")).map(|entry| path::join(&homes[1], &entry.name)),
        );
    }
    for folder in folders(project) {
        files.extend(files_in(workspace, folder)?);
    }
    Ok(files)
}

/// Whether a folder has light plans, and so is a project even without git.
pub fn is_home(workspace: &Workspace, folder: &str) -> Result<bool> {
    want_files(workspace, folder);
    // What is on disk, so that a command which removes the plan keeps its project.
    let has = |name: &str| Ok(matches!(*workspace.ask(stat(&path::join(folder, name)))?, Answer::Stat { .. }));
    let is_step_plan = || {
        let answer = tolerate(workspace.ask(plan_file(&path::join(folder, steps::ROOT_FILE))))?.ok();
        Ok(matches!(answer.as_deref(), Some(Answer::File { bytes, .. }) if steps::may_be_plan(bytes)))
    };
    Ok(has(PLAN)? || has(HOME)? || has(steps::ROOT_FILE)? && is_step_plan()?)
}

fn want_files(workspace: &Workspace, folder: &str) {
    [HOME, PLANS].iter().for_each(|name| workspace.want(listing(&path::join(folder, name))));
    [HOME, PLAN, steps::ROOT_FILE].iter().for_each(|name| workspace.want(stat(&path::join(folder, name))));
}

fn files_in(workspace: &Workspace, folder: &str) -> Result<Vec<String>> {
    want_files(workspace, folder);
    let mut files = named_plans(workspace, &path::join(folder, HOME))?;
    let (root_plan, single) = (path::join(folder, PLAN), path::join(folder, steps::ROOT_FILE));
    if workspace.kind(&root_plan)? == Some(EntryKind::File) {
        files.push(root_plan);
    }
    if workspace.kind(&single)? == Some(EntryKind::File)
        && tolerate(workspace.bytes(&single))?.ok().flatten().is_some_and(|bytes| steps::may_be_plan(&bytes))
    {
        files.push(single);
    }
    let plans = path::join(folder, PLANS);
    let entries = workspace.entries(&plans)?.unwrap_or_default();
    files.extend(
        entries.iter().filter(|entry| steps::is_file_name(&entry.name)).map(|entry| path::join(&plans, &entry.name)),
    );
    Ok(files)
}

fn named_plans(workspace: &Workspace, home: &str) -> Result<Vec<String>> {
    let entries = workspace.entries(home)?.unwrap_or_default();
    let named = entries.iter().filter(|entry| entry.kind == EntryKind::Dir && naming::is_valid(&entry.name));
    let candidates: Vec<String> = named.map(|entry| format!("{home}/{}/{PLAN}", entry.name)).collect();
    candidates.iter().for_each(|file| workspace.want(stat(file)));
    let mut files = Vec::new();
    for file in candidates {
        files.extend(tolerate(workspace.kind(&file))?.map_or(true, |kind| kind.is_some()).then_some(file));
    }
    Ok(files)
}

fn named_in(project: &Project, folder: &str, id: &str) -> Result<Option<String>> {
    let file = path::join(folder, &format!("{HOME}/{id}/{PLAN}"));
    Ok((naming::is_valid(id) && exists(project, &file)?).then_some(file))
}

/// From the working folder up to the project's root.
fn folders<'a>(project: &'a Project) -> impl Iterator<Item = &'a str> {
    let inside = path::ancestors(&project.start).take_while(|folder| path::below(&project.root, folder).is_some());
    inside.chain([project.root.as_str()])
}

pub fn pointer_in(folder: &str) -> String {
    path::join(folder, &format!("{HOME}/{POINTER}"))
}

fn read(workspace: &Workspace, file: &str) -> Result<Option<String>> {
    Ok(workspace.text(file)?.filter(|text| !text.is_empty()))
}

impl LightPlan<'_> {
    /// The `.active_plan` that names it, or that would hide it.
    fn pointer(&self) -> String {
        let home = if self.is_named() { path::resolve(self.dir(), "../..") } else { self.dir().into() };
        pointer_in(if self.has_companions() { &home } else { &self.project.root })
    }

    /// Makes it the active plan.
    pub fn select(&self) -> Result<()> {
        let workspace = self.project.workspace;
        if self.is_named() && self.pointer() == pointer_in(&self.project.root) {
            workspace.remove(&self.project.shared(shared::POINTER))?;
            workspace.remove(&self.project.local(SELECTED))?;
        } else {
            select_file(&self.project, &self.file)?;
        }
        match self.is_named() {
            true if read(workspace, &self.pointer())?.as_deref() == Some(path::name(self.dir())) => Ok(()),
            true => self.write(&self.pointer(), format!("{}\n", path::name(self.dir()))),
            false => workspace.remove(&self.pointer()),
        }
    }

    pub(super) fn deselect(&self) -> Result<()> {
        let workspace = self.project.workspace;
        if self.is_named() && read(workspace, &self.pointer())?.as_deref() == Some(path::name(self.dir())) {
            workspace.remove(&self.pointer())?;
        }
        unpoint(&self.project, SELECTED, &self.file)
    }

    /// Why this session is to be left alone, if it is.
    pub fn detachment(&self) -> Result<Option<Detachment>> {
        let workspace = self.project.workspace;
        workspace.want(crate::world::boundary::Query::Env { name: "PWF_SESSION_ID" });
        if workspace.env("PLANNING_DISABLED")?.is_some_and(|value| value == "1") {
            return Ok(Some(Detachment::Disabled));
        }
        let Some(marker) = self.session_marker()? else { return Ok(None) };
        Ok(workspace.kind(&marker)?.is_none().then_some(Detachment::NotAttached))
    }

    /// The file that admits this session, in a project that admits them one by one.
    pub fn session_marker(&self) -> Result<Option<String>> {
        let workspace = self.project.workspace;
        let Some(id) = workspace.env("PWF_SESSION_ID")?.filter(|id| naming::is_valid(id)) else { return Ok(None) };
        let sessions = path::resolve(&self.pointer(), "../sessions");
        Ok(workspace.is_dir(&sessions)?.then(|| format!("{sessions}/{id}.attached")))
    }
}
