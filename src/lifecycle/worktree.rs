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
    if links::real_of(workspace, &there.plans)? != there.plans
        && links::is_committed(workspace, &there.root, PLANS)? == Some(true)
        && !links::is_within(&there.root, &links::real_of(workspace, &there.plans)?)
    {
        return Ok(());
    }
    let mut files = std::collections::BTreeSet::new();
    files.extend(super::files_in(workspace, &plan.dir)?.iter().map(|name| plan.path(name)));
    files.iter().for_each(|file| workspace.want(plan_file(file)));
    files.extend(workspace.touched_files().into_iter().map(|(file, ..)| file));
    files
        .iter()
        .filter_map(|file| path::below(&plan.dir, file))
        .for_each(|name| workspace.want(plan_file(&path::join(&copy, name))));
    for file in &files {
        if let (Some(name), Some(bytes)) = (path::below(&plan.dir, file), workspace.bytes(file)?) {
            let target = path::join(&copy, name);
            there.check_new(workspace, &target)?;
            if let Answer::File { real: Some(real), .. } = &*workspace.ask(plan_file(&target))? {
                there.check(workspace, &target, real, true)?;
            }
            // A sandbox often cannot write there, and that must not keep the plan open.
            workspace.write_optional(&target, bytes)?;
        }
    }
    Ok(())
}
