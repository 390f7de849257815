//! A plan closed in a linked worktree is copied to the main one, so that removing the worktree loses nothing.

use bstr::ByteSlice;

use crate::boundary::EntryKind;
use crate::error::Result;
use crate::path;
use crate::project::{Plan, Project};

pub fn copy_to_main(project: &Project, plan: &Plan) -> Result<()> {
    let Some(main) = main_worktree(project)? else { return Ok(()) };
    let workspace = project.workspace;
    let top = project.repository.as_deref().unwrap_or(&project.root);
    let copy = path::resolve(&main, &path::relative(top, &plan.dir));
    let mut files = std::collections::BTreeSet::new();
    let mut folders = vec![plan.dir.clone()];
    while let Some(folder) = folders.pop() {
        for entry in workspace.entries(&folder)?.unwrap_or_default() {
            let inner = path::join(&folder, &entry.name);
            match entry.kind {
                // A link to a folder above could go round for ever.
                EntryKind::Dir if inner.len() < plan.dir.len() + 200 => folders.push(inner),
                EntryKind::File => drop(files.insert(inner)),
                _ => {}
            }
        }
    }
    files.extend(workspace.touched_files().into_iter().map(|(file, ..)| file));
    for file in &files {
        if let (Some(name), Some(bytes)) = (path::below(&plan.dir, file), workspace.bytes(file)?) {
            // A sandbox often cannot write there, and that must not keep the plan open.
            workspace.write_optional(&path::join(&copy, name), bytes)?;
        }
    }
    Ok(())
}

/// The top of the main worktree, when the project is in a linked one.
pub fn main_worktree(project: &Project) -> Result<Option<String>> {
    let Some(top) = &project.repository else { return Ok(None) };
    let link = path::join(top, ".git");
    if project.workspace.kind(&link)? != Some(EntryKind::File) {
        return Ok(None);
    }
    let bytes = project.workspace.bytes(&link)?.unwrap_or_default();
    let own = path::resolve(top, bytes.to_str_lossy().trim_start_matches("gitdir:").trim());
    Ok(own.rsplit_once("/.git/worktrees/").filter(|(_, name)| !name.contains('/')).map(|(main, _)| main.into()))
}
