//! The worktrees of a repository, found without starting git.

use bstr::ByteSlice;

use super::repository::git_dir;
use crate::base::path;
use crate::world::error::{Result, tolerate};
use crate::world::project::Project;
use crate::world::workspace::plan_file;

/// In git's own folder, it stands in for a main worktree that is not beside that folder, as in a bare repository.
const STAND_IN: &str = "plankeep";

/// The top of the main worktree or its stand-in, when the project is in a linked one.
pub fn main_worktree(project: &Project) -> Result<Option<String>> {
    let Some(own) = git_dir(project)? else { return Ok(None) };
    Ok(common_dir(project, &own)?.map(|common| main_of(&common)))
}

/// The top of every worktree but the project's own, the main one first.
pub fn other_worktrees(project: &Project) -> Result<Vec<String>> {
    let workspace = project.workspace;
    let Some(own) = git_dir(project)? else { return Ok(Vec::new()) };
    let common = common_dir(project, &own)?.unwrap_or(own);
    let registry = path::join(&common, "worktrees");
    let linked = tolerate(workspace.entries(&registry))?.ok().flatten().unwrap_or_default();
    let links: Vec<String> = linked.iter().map(|entry| format!("{registry}/{}/gitdir", entry.name)).collect();
    links.iter().for_each(|link| workspace.want(plan_file(link)));
    let mut tops = vec![main_of(&common)];
    if !common.ends_with("/.git") && !workspace.is_dir(&tops[0])? {
        tops.clear();
    }
    for link in &links {
        let target = tolerate(workspace.bytes(link))?.ok().flatten();
        let dir = path::parent(link).unwrap_or_default();
        tops.extend(target.map(|target| path::resolve(dir, &path::join(target.to_str_lossy().trim(), ".."))));
    }
    tops.retain(|top| Some(top) != project.repository.as_ref());
    Ok(tops)
}

/// The folder that all worktrees share, if `own` is a linked one's.
fn common_dir(project: &Project, own: &str) -> Result<Option<String>> {
    if path::parent(own).is_none_or(|registry| path::name(registry) != "worktrees") || own.ends_with("/.git") {
        return Ok(None);
    }
    let named = project.workspace.text(&path::join(own, "commondir"))?;
    Ok(named.map(|name| project.workspace.resolve_from(own, &name)))
}

fn main_of(common: &str) -> String {
    common.strip_suffix("/.git").map_or_else(|| path::join(common, STAND_IN), String::from)
}
