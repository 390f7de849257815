//! A plan closed in a linked worktree is copied to the main one, so that removing the worktree loses nothing.

use crate::boundary::Answer;
use crate::error::Result;
use crate::links::{self, Bounds, Origin};
use crate::path;
use crate::project::{PLANS, Plan, Project};
use crate::workspace::plan_file;

pub fn copy_to_main(project: &Project, plan: &Plan) -> Result<()> {
    let Some(main) = crate::tree::main_worktree(project)? else { return Ok(()) };
    let workspace = project.workspace;
    let top = project.repository.as_deref().unwrap_or(&project.root);
    let copy = path::resolve(&main, &path::relative(top, &plan.dir));
    // The main worktree may be on another branch, with links of its own.
    let root = path::resolve(&main, &path::relative(top, &project.root));
    let there = Bounds { plans: path::join(&root, PLANS), root, origin: Origin::AskGit };
    let real = links::real_of(workspace, &there.plans)?;
    let leaves = real != there.plans && !links::is_within(&there.root, &real);
    if leaves && links::is_committed(workspace, &there.root, PLANS)? == Some(true) {
        return Ok(());
    }
    let mut names = std::collections::BTreeSet::new();
    names.extend(super::files_in(workspace, &plan.dir)?);
    names.extend(workspace.touched_files().iter().filter_map(|(file, ..)| Some(path::below(&plan.dir, file)?.into())));
    for name in &names {
        [&plan.dir, &copy].iter().for_each(|dir| workspace.want(plan_file(&path::join(dir, name))));
    }
    for name in &names {
        let Some(bytes) = workspace.bytes(&plan.path(name))? else { continue };
        let target = path::join(&copy, name);
        match &*workspace.ask(plan_file(&target))? {
            Answer::File { real: Some(real), .. } => there.check(workspace, &target, real, true)?,
            _ => there.check_new(workspace, &target)?,
        }
        // A sandbox often cannot write there, and that must not keep the plan open.
        workspace.write_optional(&target, bytes)?;
    }
    Ok(())
}
