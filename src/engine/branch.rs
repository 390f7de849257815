//! Which git branch a plan belongs to.
//! An approval that starts an iteration pins it; any other plan goes where it is worked on.

use super::{Outcome, Refusal, Work, baseline};
use crate::model::Edit;
use crate::world::error::{Result, refused};
use crate::world::tree::{self, Tree};

/// Notes the branch of a plan that is not pinned to one.
pub fn note_current(work: &mut Work) -> Result<()> {
    work.record.branch = tree::branch_on_disk(&work.project)?;
    Ok(())
}

/// Updates that note, if there is one.
pub fn follow(work: &mut Work) -> Result<()> {
    if work.record.branch.is_some() { note_current(work) } else { Ok(()) }
}

/// Whether a plan that is not pinned was last worked on from another branch.
pub fn has_left(work: &Work) -> Result<bool> {
    Ok(differs(work.record.branch.as_ref(), tree::branch_on_disk(&work.project)?))
}

/// The branch that the plan is pinned to, if another is checked out.
pub fn own_if_left(work: &Work) -> Result<Option<String>> {
    let Some(own) = work.plan()?.branch.clone() else { return Ok(None) };
    Ok(differs(Some(&own), tree::branch_on_disk(&work.project)?).then_some(own))
}

fn differs(own: Option<&String>, current: Option<String>) -> bool {
    own.zip(current).is_some_and(|(own, current)| *own != current)
}

pub fn pin(work: &mut Work) -> Result<()> {
    let Some(branch) = work.tree()?.branch else { return Ok(()) };
    work.record.branch = None;
    work.offer(Edit::SetBranch(&branch)).map(drop)
}

/// Refuses on another branch than the plan's, and in the middle of a merge or rebase.
pub fn require_own(work: &Work) -> Result<()> {
    tree::start(&work.project);
    work.project.require_own_local_files()?;
    if let Some(operation) = tree::operation_under_way(&work.project)? {
        return Err(refused(format!("a git {operation} is under way"), "Finish or abort it, then run this again."));
    }
    let tree = work.tree()?;
    if !tree.unmerged.is_empty() {
        return Err(refused(
            format!("git has a conflict in {}", crate::base::text::some_of(&tree.unmerged)),
            "Resolve it and `git add` the file, then run this again.",
        ));
    }
    match work.plan()?.branch.clone().zip(tree.branch) {
        Some((own, current)) if own != current => Err(work.refuse(Refusal::WrongBranch { own, current })),
        _ => Ok(()),
    }
}

/// Whether [`require_own`] would refuse, found without starting git.
pub fn is_away(work: &Work) -> Result<bool> {
    let (current, operation) = (tree::branch_on_disk(&work.project), tree::operation_under_way(&work.project));
    Ok(differs(work.plan()?.branch.as_ref(), current?) || operation?.is_some())
}

/// Pins the plan to the branch that is checked out.
pub fn adopt(work: &mut Work) -> Result<()> {
    let now = work.tree()?;
    let Some((own, current)) =
        work.plan()?.branch.clone().zip(now.branch.clone()).filter(|(own, current)| own != current)
    else {
        return Ok(());
    };
    work.note(&format!("moved from branch {own} to {current}"))?;
    pin(work)?;
    work.tell(Outcome::BranchAdopted(current));
    // What the branches differ by is not the step's work, but what is uncommitted came along.
    if let Some(old) = work.baseline()? {
        let clean = |tree: &Tree| Tree { head: tree.head.clone(), ..Tree::default() };
        let theirs = clean(&now).differences_from(&work.project, &clean(&old))?;
        baseline::note_theirs(work, theirs);
        work.record.baseline = Some(work.store_tree(&Tree { head: now.head, branch: now.branch, ..old })?);
    }
    Ok(())
}
