//! Tells the plan's changes from the user's, by noting the tree whenever work is taken up or put down.

use std::collections::BTreeSet;

use super::Work;
use super::record::{Rest, Touch};
use crate::app::reply::say;
use crate::base::path;
use crate::base::text::some_of;
use crate::formats::iterative::state::BRANCH;
use crate::world::boundary::Bytes;
use crate::world::error::{Result, refused, tolerate};
use crate::world::tree;
use crate::world::tree::{ABSENT, Commit, FOLDER, Tree};
use crate::world::workspace::plan_file;

/// Matches no digest, so the file counts as changed, and as the user's.
const MIXED: &str = "mixed";
const COPIES: &str = "copies";

/// What has changed since the current step began.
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
}

pub fn changes(work: &Work) -> Result<Changes> {
    let now = work.tree()?;
    let stored = work.record.baseline.as_ref().map(|id| work.stored_tree(id)).transpose()?.flatten();
    // With nothing to compare with, whatever is uncommitted may be the user's.
    let (listed, scope) = (work.listed()?, work.scope()?);
    let baseline = stored.unwrap_or_else(|| {
        let mut unknown = now.clone();
        let planned = unknown.dirty.iter_mut().filter(|(file, _)| now.in_git && listed.holds(file));
        planned.for_each(|(_, digest)| *digest = MIXED.into());
        unknown
    });
    let mut commits = tree::commits_between(&work.project, baseline.head.as_deref(), now.head.as_deref())?;
    let others = commits.extract_if(.., |commit| is_foreign(work, commit));
    let mut foreign = BTreeSet::new();
    foreign.extend(others.flat_map(|commit| commit.files));
    let committed: Vec<String> = commits.iter().flat_map(|commit| commit.files.clone()).collect();
    let mut ours = now.changed_since(&work.project, &baseline, &committed)?;
    ours.retain(|file| (listed.holds(file) || scope.holds(file)) && !work.is_check_output(file, &listed, &now));
    let mut ignored = BTreeSet::new();
    ignored.extend(now.listed_changes(&work.project, &baseline).filter(|file| !now.dirty.contains_key(*file)).cloned());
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
    let mut mixed = BTreeSet::new();
    mixed.extend(ours.iter().filter(is_mixed).cloned());
    ours.retain(|file| !mixed.contains(file));
    Ok(Changes { baseline, now, ours, mixed, commits, foreign, ignored })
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

/// Notes the tree when the engine first works on a light plan, so that a commit leaves the user's changes out.
pub fn begin(work: &mut Work) -> Result<()> {
    note_branch(work)?;
    if work.record.baseline.is_some() || work.project.repository.is_none() {
        return Ok(());
    }
    take_up(work)
}

/// From here until the work is taken up again, changes are the user's.
pub fn put_down(work: &mut Work) -> Result<BTreeSet<String>> {
    if let Some(rest) = &work.record.rest {
        return Ok(rest.ours.clone());
    }
    let Changes { now, mut ours, mixed, foreign, ignored, .. } = changes(work)?;
    note_theirs(work, foreign);
    ours.extend(mixed);
    ours.retain(|file| !now.in_git || now.dirty.contains_key(file) || ignored.contains(file));
    work.record.rest = Some(Rest { tree: work.store_tree(&now)?, ours: ours.clone() });
    Ok(ours)
}

/// Keeps these files out of any rollback to an earlier point.
pub fn note_theirs(work: &mut Work, files: BTreeSet<String>) {
    work.record.touches.extend(files.into_iter().map(|path| Touch { path, by_user: true }));
}

/// Notes the tree as the start of the current step. Work that was put down unfinished stays the step's.
pub fn take_up(work: &mut Work) -> Result<()> {
    let rest = work.record.rest.clone();
    let since = rest.as_ref().map(|rest| &rest.tree).or(work.record.baseline.as_ref());
    let now = tree_for_baseline(work)?;
    let theirs = match since.map(|id| work.stored_tree(id)).transpose()?.flatten() {
        Some(then) => now.differences_from(&work.project, &then)?,
        None => BTreeSet::new(),
    };
    let listed = work.listed()?;
    let ours = rest.map(|rest| rest.ours).unwrap_or_default();
    set(work, now.clone(), &ours, &theirs)?;
    work.record.rest = None;

    let is_users =
        |file: &&String| !work.record.carried.contains(*file) && (!ours.contains(*file) || theirs.contains(*file));
    let shared: Vec<&String> =
        now.dirty.keys().filter(|file| now.in_git && listed.holds(file)).filter(is_users).collect();
    if !shared.is_empty() {
        let advice = "they count as the user's, so these files will not be committed unless `step done` is given `--adopt <path> -m \"<why>\"`";
        say!(work.reply, "Planned files with changes from outside a step: {}; {advice}.", some_of(shared));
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
    let old = work.record.baseline.as_ref().map(|id| work.stored_tree(id)).transpose()?.flatten().unwrap_or_default();
    work.record.carried.retain(|file| !theirs.contains(file) && now.dirty.contains_key(file));
    keep_copies(work, &now)?;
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

/// Saves the uncommitted and ignored files that the plan may change, since no commit holds what they were.
pub fn keep_copies(work: &Work, tree: &Tree) -> Result<()> {
    const MOST: usize = 500;
    let workspace = work.project.workspace;
    let listed = work.listed()?;
    let may_change = |(file, digest): &(&String, &String)| {
        *digest != ABSENT && *digest != FOLDER && (listed.holds(file) || work.record.carried.contains(*file))
    };
    let ignored = tree::ignored(&work.project, &listed, tree.in_git)?;
    let ignored = tree.listed.iter().filter(|(file, _)| ignored.contains(*file));
    let files: Vec<(&String, &String)> = ignored.chain(&tree.dirty).filter(may_change).take(MOST).collect();
    for (file, digest) in &files {
        workspace.want(plan_file(&path::join(&work.project.root, file)));
        workspace.want(crate::world::workspace::stat(&copy_of(work, digest)));
    }
    for (file, digest) in files {
        if let Ok(Some(bytes)) = tolerate(work.project.own_file(file))? {
            store_copy(work, digest, bytes)?;
        }
    }
    Ok(())
}

/// What a file held in some tree.
pub enum Held {
    Unknown,
    Nothing,
    Committed(Bytes),
    /// No commit has it. `digest` also names the copy.
    Copied {
        bytes: Bytes,
        digest: String,
    },
}

impl Held {
    pub fn bytes(&self) -> Option<&Bytes> {
        match self {
            Self::Committed(bytes) | Self::Copied { bytes, .. } => Some(bytes),
            Self::Unknown | Self::Nothing => None,
        }
    }
}

pub fn copy_of(work: &Work, digest: &str) -> String {
    work.local(&path::join(COPIES, path::name(digest)))
}

pub fn store_copy(work: &Work, digest: &str, bytes: impl Into<Bytes>) -> Result<()> {
    work.project.workspace.make_private(work.local(COPIES));
    work.store(&path::join(COPIES, digest), bytes)
}

pub fn contents_in(work: &Work, tree: &Tree, files: &[&String]) -> Result<Vec<Held>> {
    let workspace = work.project.workspace;
    let digests = files.iter().filter_map(|file| tree.dirty.get(*file));
    digests.for_each(|digest| workspace.want(plan_file(&copy_of(work, digest))));
    let committed = tree::contents_at(&work.project, tree.head.as_deref(), files)?;
    let held = |(file, committed): (&&String, Option<Bytes>)| {
        let digest = match (tree.dirty.get(*file), committed) {
            (None, Some(bytes)) => return Ok(Held::Committed(bytes)),
            (digest, _) => digest.or(tree.listed.get(*file)),
        };
        let Some(digest) = digest.filter(|digest| *digest != ABSENT && *digest != FOLDER) else {
            return Ok(Held::Nothing);
        };
        let copy = workspace.bytes(&copy_of(work, digest))?;
        Ok(copy.map_or(Held::Unknown, |bytes| Held::Copied { bytes, digest: digest.clone() }))
    };
    files.iter().zip(committed).map(held).collect()
}

/// For a plan that may go on anywhere: a light one, or one that is not approved yet.
pub fn note_branch(work: &mut Work) -> Result<()> {
    work.record.branch = tree::branch_on_disk(&work.project)?;
    Ok(())
}

/// Such a plan moves to the branch that it is worked on from.
pub fn follow_branch(work: &mut Work) -> Result<()> {
    if work.record.branch.is_some() { note_branch(work) } else { Ok(()) }
}

/// Whether such a plan was last worked on from another branch. It reads the record, so hooks ask it last.
pub fn has_left_branch(work: &Work) -> Result<bool> {
    let own = Work::read(work.project.clone(), work.plan.clone())?.record.branch;
    Ok(own.zip(tree::branch_on_disk(&work.project)?).is_some_and(|(own, current)| own != current))
}

pub fn record_branch(work: &mut Work) -> Result<()> {
    let Some(branch) = work.tree()?.branch else { return Ok(()) };
    work.record.branch = None;
    work.edit_state(|file, edit| file.set_setting(edit, BRANCH, &branch))
}

/// Refuses on another branch than the plan's, and in the middle of a merge or rebase.
pub fn require_own_branch(work: &Work) -> Result<()> {
    work.project.require_own_local_files().inspect_err(|_| {
        if work.is_iterative() {
            tree::start(&work.project);
        }
    })?;
    if let Some(operation) = tree::operation_under_way(&work.project)? {
        return Err(refused(format!("a git {operation} is under way"), "Finish or abort it, then run this again."));
    }
    if !work.is_iterative() {
        return Ok(());
    }
    match (work.state_file()?.setting(BRANCH), work.tree()?.branch) {
        (Some(own), Some(current)) if own != current => {
            let hint = format!("Switch back, or adopt the plan here with {}.", work.command("resume --here"));
            Err(refused(format!("the plan belongs to branch {own}, and this is {current}"), hint))
        }
        _ => Ok(()),
    }
}

/// Whether [`require_own_branch`] would refuse, found without starting git.
pub fn is_away(work: &Work) -> Result<bool> {
    let current = tree::branch_on_disk(&work.project)?;
    let file = work.is_iterative().then(|| work.state_file()).transpose()?;
    let own = file.as_ref().and_then(|file| file.setting(BRANCH));
    Ok(own.zip(current).is_some_and(|(own, current)| own != current)
        || tree::operation_under_way(&work.project)?.is_some())
}

pub fn adopt_branch(work: &mut Work) -> Result<()> {
    let now = work.tree()?;
    let file = work.state_file()?;
    let Some((own, current)) = file.setting(BRANCH).zip(now.branch.as_deref()).filter(|(own, current)| own != current)
    else {
        return Ok(());
    };
    work.note(&format!("moved from branch {own} to {current}"))?;
    record_branch(work)?;
    say!(work.reply, "The plan now belongs to branch {current}.");
    // What the branches differ by is not the step's work, but what is uncommitted came along.
    if let Some(old) = work.record.baseline.clone().map(|id| work.stored_tree(&id)).transpose()?.flatten() {
        let clean = |tree: &Tree| Tree { head: tree.head.clone(), ..Tree::default() };
        let theirs = clean(&now).differences_from(&work.project, &clean(&old))?;
        note_theirs(work, theirs);
        work.record.baseline = Some(work.store_tree(&Tree { head: now.head, branch: now.branch, ..old })?);
    }
    Ok(())
}

pub fn pause(work: &mut Work) -> Result<()> {
    super::strays::catch(work)?;
    if work.record.baseline.is_some() {
        put_down(work)?;
    }
    work.record.paused = true;
    Ok(())
}

pub fn unpause(work: &mut Work) -> Result<()> {
    follow_branch(work)?;
    let was_paused = std::mem::take(&mut work.record.paused);
    if was_paused {
        super::strays::watch(work)?;
    }
    if work.is_iterative() && work.any_state_file()?.and_then(|file| file.state()) != Some(crate::model::State::Execute)
    {
        return Ok(());
    }
    if was_paused {
        require_own_branch(work)?;
        take_up(work)?;
    } else if work.is_iterative() && work.record.baseline.is_none() && super::approval::of(work)?.obstacle().is_none() {
        // The plan was approved on another machine.
        take_up(work)?;
    }
    Ok(())
}

/// On starting a step by name: what changed outside the plan's files meanwhile is the user's.
pub fn start_step(work: &mut Work) -> Result<()> {
    let Changes { now, mut ours, mixed, commits, foreign, .. } = changes(work)?;
    if commits.is_empty() {
        note_theirs(work, foreign);
        let listed = work.listed()?;
        ours.extend(mixed);
        let mut theirs = ours.clone();
        theirs.retain(|file| !listed.holds(file));
        ours.retain(|file| listed.holds(file));
        set(work, now, &ours, &theirs)?;
        if !theirs.is_empty() {
            let advice = "they count as the user's, unless `step done` is given `--adopt <path> -m \"<why>\"`";
            say!(work.reply, "Changes outside the plan's files: {}; {advice}.", some_of(theirs));
        }
    }
    Ok(())
}

/// The tree at the first approval, if that was given on this machine.
pub fn first_tree(work: &Work) -> Result<Option<Tree>> {
    Ok(work.record.checkpoints.first().map(|first| work.stored_tree(&first.tree)).transpose()?.flatten())
}
