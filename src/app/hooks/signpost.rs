//! Leads from the main worktree to a conversation's plan in a linked one, since a host may tell hooks only where the
//! session began. A signpost stands in the place of a binding, so a hook reads nothing more to find it.

use super::binding;
use crate::base::path;
use crate::world::error::{Result, tolerate};
use crate::world::project::Project;
use crate::world::tree;
use crate::world::workspace::Workspace;

const ARROW: &str = "-> ";

/// The root that a binding's text leads to, if it is a signpost.
pub fn target(text: &str) -> Option<&str> {
    text.strip_prefix(ARROW)
}

/// Whether the conversation is still bound there.
pub fn holds(workspace: &Workspace, root: &str, id: &str) -> Result<bool> {
    Ok(binding::read(workspace, &binding::file(root, id))?.is_some_and(|text| target(&text).is_none()))
}

/// For a conversation that is bound at `root`.
pub fn leave(workspace: &Workspace, root: &str, id: &str) -> Result<()> {
    if tolerate(workspace.is_dir(&path::join(root, ".git")))?.unwrap_or(true) {
        return Ok(());
    }
    tolerate(leave_in_main(workspace, root, id)).map(drop)
}

fn leave_in_main(workspace: &Workspace, root: &str, id: &str) -> Result<()> {
    let project = Project::around(workspace, root)?;
    let (Some(own), Some(top)) = (&project.repository, tree::main_worktree(&project)?) else { return Ok(()) };
    let main = path::resolve(&workspace.real(&top)?, &path::relative(own, root));
    let (file, text) = (binding::file(&main, id), [ARROW, root].concat());
    // The main worktree may be on another branch, with links of its own.
    for written in [&file, &path::resolve(&file, "../../.gitignore")] {
        if workspace.real(written)? != *written {
            return Ok(());
        }
    }
    let is_free = binding::read(workspace, &file)?.is_none_or(|old| old != text && target(&old).is_some());
    if is_free && workspace.is_dir(&path::join(&top, ".git"))? && workspace.is_dir(&main)? {
        binding::write_hidden(workspace, &file, text, true)?;
    }
    Ok(())
}
