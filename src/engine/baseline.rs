//! Tells the plan's changes from the user's, by noting the tree whenever tracking starts or is suspended.

use std::collections::BTreeSet;

use super::record::{Suspended, Touch};
use super::{Outcome, Work, approval, branch, checkpoint, copies, forbidden_edits};
use crate::base::path;
use crate::model::{Edit, State, Status, Step};
use crate::world::error::Result;
use crate::world::tree;
use crate::world::tree::{ABSENT, Commit, FOLDER, Tree};

/// Matches no digest, so the file counts as changed, and as the user's.
const MIXED: &str = "mixed";

/// What has changed since the plan's baseline.
pub struct Changes {
    pub baseline: Tree,
    pub now: Tree,
    /// Files that hold only the step's work.
    pub ours: BTreeSet<String>,
    /// Files that the user had changed before the step did.
    pub mixed: BTreeSet<String>,
    /// Commits that were made by hand during the step.
    pub commits: Vec<Commit>,
    /// Files changed by other commits: a colleague's, another plan's, or those of a merge or a rebase.
    pub foreign: BTreeSet<String>,
    /// Those of `ours` that git ignores.
    pub ignored: BTreeSet<String>,
    /// Those of `mixed` that are new, and may be where a file with the user's changes has moved to.
    pub moved: BTreeSet<String>,
}

pub fn changes(work: &Work) -> Result<Changes> {
    let now = work.tree()?;
    let stored = work.baseline()?;
    // With nothing to compare with, whatever is uncommitted may be the user's.
    let (listed, scope) = (work.listed()?, work.scope()?);
    let baseline = stored.unwrap_or_else(|| {
        let mut unknown = now.clone();
        let planned =
            unknown.dirty.iter_mut().filter(|(file, _)| now.in_git && (listed.holds(file) || !work.can().lists_files));
        planned.for_each(|(_, digest)| *digest = MIXED.into());
        unknown
    });
    let mut commits = tree::commits_between(&work.project, baseline.head.as_deref(), now.head.as_deref())?;
    let others = commits.extract_if(.., |commit| is_foreign(work, commit));
    let foreign: BTreeSet<_> = others.flat_map(|commit| commit.files).collect();
    let committed: Vec<String> = commits.iter().flat_map(|commit| commit.files.clone()).collect();
    let mut ours = now.changed_since(&work.project, &baseline, &committed)?;
    ours.retain(|file| (listed.holds(file) || scope.holds(file)) && !work.is_check_output(file, &listed, &now));
    let mut ignored: BTreeSet<_> =
        now.listed_changes(&work.project, &baseline).filter(|file| !now.dirty.contains_key(*file)).cloned().collect();
    for file in committed.iter().chain(&foreign) {
        ignored.remove(file);
    }
    if !ignored.is_empty() {
        keep_ignored_files(work, &mut ignored, &baseline, &now)?;
        ours.extend(ignored.iter().cloned());
    }
    let is_mixed = |file: &&String| {
        // To untrack a file commits nothing that it holds.
        let is_untracked =
            now.dropped.contains(*file) && now.dirty[*file] != FOLDER && !baseline.dropped.contains(*file);
        let is_users = baseline.dirty.contains_key(*file) && !work.record.carried.contains(*file);
        now.in_git && is_users && !is_untracked && !ignored.contains(*file)
    };
    let mut mixed: BTreeSet<_> = ours.iter().filter(is_mixed).cloned().collect();
    let moved = moved(work, &ours, &mixed, &baseline, &now)?;
    mixed.extend(moved.iter().cloned());
    ours.retain(|file| !mixed.contains(file));
    Ok(Changes { baseline, now, ours, mixed, commits, foreign, ignored, moved })
}

/// Where the user's uncommitted work may be, now that a file which held it is gone.
/// It is in a new file of that name or those contents, or else in any new one.
fn moved(
    work: &Work,
    ours: &BTreeSet<String>,
    mixed: &BTreeSet<String>,
    then: &Tree,
    now: &Tree,
) -> Result<BTreeSet<String>> {
    let is_gone = |file: &&String| {
        then.dirty[*file] != ABSENT
            && now
                .dirty
                .get(*file)
                .map_or(then.untracked.contains(*file) && then.head == now.head, |digest| digest == ABSENT)
    };
    let gone: Vec<&String> = mixed.iter().filter(is_gone).collect();
    if gone.is_empty() {
        return Ok(BTreeSet::new());
    }
    let changed: Vec<&String> =
        ours.iter().filter(|file| now.dirty.contains_key(*file) && !then.dirty.contains_key(*file)).collect();
    let before = tree::contents_at(&work.project, then.head.as_deref(), &changed)?;
    let new: Vec<&String> =
        changed.into_iter().zip(before).filter(|(_, bytes)| bytes.is_none()).map(|(file, _)| file).collect();
    let mut moved = BTreeSet::new();
    for old in gone {
        let is_like = |file: &&&String| path::name(file) == path::name(old) || now.dirty[**file] == then.dirty[old];
        let is_any = !new.iter().any(|file| is_like(&file));
        moved.extend(new.iter().filter(|file| is_any || is_like(file)).map(|file| file.to_string()));
    }
    Ok(moved)
}

fn keep_ignored_files(work: &Work, names: &mut BTreeSet<String>, then: &Tree, now: &Tree) -> Result<()> {
    let ignored = tree::ignored(&work.project, &work.listed()?, now.in_git)?;
    names.retain(|name| ignored.contains(name) && then.listed[name] != FOLDER && now.listed[name] != FOLDER);
    Ok(())
}

/// Whether it is a colleague's or another plan's, or came with a merge or a rebase.
pub fn is_foreign(work: &Work, commit: &Commit) -> bool {
    let text = &commit.message;
    !commit.is_own || text.contains("[plan") && text.contains("/iter-") && !text.contains(&format!("[{}/", work.tag()))
}

/// Starts tracking a plan that has no move to EXECUTE, when the engine first works on it.
pub fn begin(work: &mut Work) -> Result<()> {
    if work.can().stores_state || !work.can().changes_project {
        return Ok(());
    }
    branch::note_current(work)?;
    // Without git, only files that a plan lists could be put back, and every file would have to be read.
    if work.record.baseline.is_none() && work.project.repository.is_some() {
        start_tracking(work)?;
        checkpoint::take(work, "when the plan began")?;
    }
    Ok(())
}

/// What changed before the user's first yes is theirs, unless a step had begun by then.
pub fn begin_again(work: &mut Work) -> Result<()> {
    let is_unbegun = work.plan()?.steps.iter().all(|step| step.status == Status::Pending);
    let Some(then) = work.baseline()?.filter(|_| is_unbegun) else { return Ok(()) };
    let now = work.tree()?;
    if now.head != then.head || now.dirty != then.dirty {
        start_tracking(work)?;
    }
    if !now.differences_from(&work.project, &then)?.is_empty() {
        checkpoint::take(work, "before the first step")?;
    }
    Ok(())
}

/// From here until tracking starts again, changes are the user's.
pub fn suspend_tracking(work: &mut Work) -> Result<BTreeSet<String>> {
    if let Some(rest) = &work.record.suspended {
        return Ok(rest.ours.clone());
    }
    let Changes { now, mut ours, mixed, foreign, ignored, .. } = changes(work)?;
    note_theirs(work, foreign);
    ours.extend(mixed);
    ours.retain(|file| !now.in_git || now.dirty.contains_key(file) || ignored.contains(file));
    work.record.suspended = Some(Suspended { tree: work.store_tree(&now)?, ours: ours.clone() });
    Ok(ours)
}

/// Keeps these files out of any rollback to an earlier point.
pub fn note_theirs(work: &mut Work, files: BTreeSet<String>) {
    work.record.touches.extend(files.into_iter().map(|path| Touch { path, by_user: true }));
}

/// Makes the tree the baseline. Work that was unfinished when tracking was suspended stays the plan's.
pub fn start_tracking(work: &mut Work) -> Result<()> {
    let rest = work.record.suspended.clone();
    let since = rest.as_ref().map(|rest| &rest.tree).or(work.record.baseline.as_ref());
    let now = tree_for_baseline(work)?;
    let theirs = match since.map(|id| work.stored_tree(id)).transpose()?.flatten() {
        Some(then) => now.differences_from(&work.project, &then)?,
        None => BTreeSet::new(),
    };
    let listed = work.listed()?;
    let ours = rest.map(|rest| rest.ours).unwrap_or_default();
    set(work, now.clone(), &ours, &theirs)?;
    work.record.suspended = None;
    if work.record.before_baseline.is_none() {
        work.record.before_baseline = Some(checkpoint::finished_steps(work)?);
    }

    let is_users =
        |file: &&String| !work.record.carried.contains(*file) && (!ours.contains(*file) || theirs.contains(*file));
    let shared: Vec<String> =
        now.dirty.keys().filter(|file| now.in_git && listed.holds(file)).filter(is_users).cloned().collect();
    if !shared.is_empty() {
        work.tell(Outcome::UsersChanges(shared));
    }
    Ok(())
}

/// The tree, with what [`set`] will need asked at the same time.
pub fn tree_for_baseline(work: &Work) -> Result<Tree> {
    tree::start_ignored(&work.project, &work.listed()?);
    work.tree()
}

/// Makes `now` the baseline, except for the files in `ours`, whose changes go on counting from the old one.
pub fn set(work: &mut Work, mut now: Tree, ours: &BTreeSet<String>, theirs: &BTreeSet<String>) -> Result<()> {
    let old = work.baseline()?.unwrap_or_default();
    work.record.carried.retain(|file| !theirs.contains(file) && now.dirty.contains_key(file));
    copies::save(work, &now)?;
    for file in ours {
        if !old.dropped.contains(file) {
            now.dropped.remove(file);
        }
        match old.listed.get(file) {
            Some(digest) => now.listed.insert(file.clone(), digest.clone()),
            None => now.listed.remove(file),
        };
        match old.dirty.get(file) {
            _ if theirs.contains(file) => now.dirty.insert(file.clone(), MIXED.into()),
            Some(digest) => now.dirty.insert(file.clone(), digest.clone()),
            None => now.dirty.remove(file),
        };
    }
    let by_user = theirs.iter().filter(|file| !work.record.check_made.contains(*file));
    work.record.touches.extend(by_user.map(|file| Touch { path: file.clone(), by_user: true }));
    work.record.baseline = Some(work.store_tree(&now)?);
    Ok(())
}

pub fn pause(work: &mut Work) -> Result<()> {
    forbidden_edits::record(work)?;
    if work.record.baseline.is_some() {
        suspend_tracking(work)?;
    }
    work.record.paused = true;
    Ok(())
}

/// Takes the plan up in a fresh context, or after a pause.
pub fn resume(work: &mut Work) -> Result<()> {
    let remarks = work.offer(Edit::Resume)?.remarks;
    work.pass_on(remarks);
    branch::follow(work)?;
    let was_paused = std::mem::take(&mut work.record.paused);
    if was_paused {
        forbidden_edits::watch(work)?;
    }
    if !was_paused && work.state_or_unknown()? != State::Close {
        begin(work)?;
    }
    let is_executing = work.can().stores_state && work.state_or_unknown()? == State::Execute;
    if was_paused && (is_executing || work.record.suspended.is_some() && !work.can().stores_state) {
        branch::require_own(work)?;
        start_tracking(work)?;
    } else if is_executing && work.record.baseline.is_none() && !approval::standing(work)?.is_lacking() {
        // The plan was approved on another machine.
        start_tracking(work)?;
    }
    Ok(())
}

/// On starting a step by name: what has changed so far is the user's, unless the plan or the step names the file.
pub fn leave_out_earlier(work: &mut Work, step: &Step) -> Result<()> {
    // With no list to go by, it may as well be the work of a step that has begun.
    let has_begun = work.plan()?.steps.iter().any(|step| step.status != Status::Pending && !step.is_finished());
    if !work.can().lists_files && (has_begun || !work.record.started.is_empty() || work.record.baseline.is_none()) {
        return Ok(());
    }
    let Changes { now, ours, mixed, commits, foreign, .. } = changes(work)?;
    if commits.is_empty() {
        note_theirs(work, foreign);
        let listed = work.listed()?;
        let (ours, theirs): (BTreeSet<_>, BTreeSet<_>) =
            ours.into_iter().chain(mixed).partition(|file| listed.holds(file) || step.names(file));
        set(work, now, &ours, &theirs)?;
        if !theirs.is_empty() {
            work.tell(Outcome::OutsideChanges(theirs.into_iter().collect()));
        }
    }
    Ok(())
}
