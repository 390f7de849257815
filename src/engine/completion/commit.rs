//! Commits a step. The intent is on disk before the commit, so a kill in between loses nothing.

use std::collections::BTreeSet;

use bstr::ByteSlice;

use super::finish::finish;
use super::{CommitOutcome, Completion, Fate};
use crate::base::text::some_of;
use crate::engine::settings::Commits;
use crate::engine::work::Phase;
use crate::engine::{Outcome, Work, settings};
use crate::world::boundary::{Action, Answer};
use crate::world::error::Result;
use crate::world::git::Git;
use crate::world::tree;

/// Hooks may run a whole test suite.
const COMMIT_TIMEOUT_MS: u32 = 600_000;
const MANIFEST_FILE: &str = "plans/ANCHORS.md";

impl Completion {
    pub fn with_fate(&self, fate: Fate) -> Vec<String> {
        self.files.iter().filter(|file| file.fate == fate).map(|file| file.path.clone()).collect()
    }

    fn tag(&self, work: &Work) -> Result<String> {
        let plan = work.tag();
        // A rollback must not look like the step's own commit to whoever searches the log for it.
        let step = if self.keep_finished.is_some() { "rollback".into() } else { format!("step-{}", self.step) };
        Ok(format!("[{plan}/iter-{}/{step}]", work.iteration()?))
    }

    /// The files of the commit, with the manifest if git does not ignore it.
    fn paths(&self, work: &Work) -> Result<Vec<String>> {
        let mut paths = self.with_fate(Fate::Commit);
        if self.has_anchors
            && work.project.workspace.kind(&crate::base::path::join(&work.project.root, MANIFEST_FILE))?.is_some()
        {
            paths.extend(tree::seen_by_git(&work.project, &[MANIFEST_FILE.into()])?.unwrap_or_default());
        }
        Ok(paths)
    }
}

pub fn commit(work: &mut Work, completion: Completion) -> Result<()> {
    if !completion.is_commit_wanted {
        return finish(work, completion, CommitOutcome::NotWanted);
    }
    let commits = settings::commits(&work.project)?;
    let manifest = crate::base::path::join(&work.project.root, MANIFEST_FILE);
    // The agent's own commit cannot hold the line that was only now written for its anchor.
    let lists_anchor = work.project.workspace.touched_files().iter().any(|(file, ..)| *file == manifest);
    if completion.with_fate(Fate::Commit).is_empty() && (!lists_anchor || completion.paths(work)?.is_empty()) {
        return finish(work, completion, CommitOutcome::NothingToCommit);
    } else if !work.tree()?.in_git {
        let why = tree::why_no_git(&work.project)?;
        return finish(work, completion, CommitOutcome::Impossible(why));
    }
    let message = match commits {
        Commits::None => return finish(work, completion, CommitOutcome::Impossible("commits are turned off".into())),
        Commits::Subject => format!("{} {}", completion.tag(work)?, completion.subject),
        // This setting is for projects whose hooks want a conventional subject.
        Commits::Trailer if completion.keep_finished.is_some() => {
            format!("revert: {}\n\nPlan-Step: {}", completion.subject.to_lowercase(), completion.tag(work)?)
        }
        Commits::Trailer => format!("{}\n\nPlan-Step: {}", completion.subject, completion.tag(work)?),
    };
    let paths = completion.paths(work)?;
    let commit = Git::new(&work.project.root, &["commit", "--quiet", "--cleanup=whitespace", "-m", &message]);
    let commit = commit.timeout(COMMIT_TIMEOUT_MS);
    let mut steps = Vec::new();
    if completion.files.iter().any(|file| file.is_dropped) {
        steps = with_own_index(work, &completion, &paths, commit);
    } else {
        let known: BTreeSet<_> =
            completion.files.iter().filter(|file| !file.is_untracked).map(|file| &file.path).collect();
        let new: Vec<&String> = paths.iter().filter(|path| !known.contains(path)).collect();
        steps
            .extend((!new.is_empty()).then(|| Git::new(&work.project.root, &["add", "--intent-to-add"]).on_files(new)));
        // With --only, what the user has staged stays staged, and out of the commit.
        steps.push(commit.args(["--only"]).on_files(&paths));
    }
    work.record.pending = Some(completion);
    Err(work.act(Action::Run { processes: steps.into_iter().map(Git::into_process).collect() }, Phase::Committed))
}

/// `--only` commits whatever is on disk, so it cannot remove a path that is still there.
fn with_own_index(work: &Work, completion: &Completion, paths: &[String], commit: Git) -> Vec<Git> {
    let dropped: BTreeSet<_> = completion.files.iter().filter(|file| file.is_dropped).map(|file| &file.path).collect();
    let git = |args: &[&str]| Git::new(&work.project.root, args);
    let update = |options: &[&str], is_dropped: bool| {
        let names = paths.iter().filter(|path| dropped.contains(path) == is_dropped).map(|path| format!("{path}\0"));
        git(&["update-index"]).args(options).args(["-z", "--stdin"]).input(names.collect())
    };
    let steps = [
        git(&["read-tree", "HEAD"]),
        update(&["--force-remove"], true),
        update(&["--add", "--remove", "--replace"], false),
        commit,
    ];
    steps.map(|step| step.env("GIT_INDEX_FILE", &work.local("commit-index"))).into()
}

/// Takes a pending commit to its end, whether this run began it or one that was killed.
pub fn settle(work: &mut Work) -> Result<()> {
    let resumed = work.resumed.clone();
    let is_ours = matches!(resumed, Some((Phase::Committed | Phase::Tidied { .. } | Phase::Unstaged { .. }, _)));
    work.finished_commit = is_ours;
    if let Some((Phase::Unstaged { step, output }, _)) = &resumed {
        work.record.pending = None;
        work.tell(Outcome::CommitRejected { step: step.clone(), output: output.clone() });
        return Ok(());
    }
    let Some(completion) = work.record.pending.clone() else { return Ok(()) };
    if !is_ours {
        work.project.require_own_local_files()?;
    }
    if let Some((Phase::Tidied { commit }, _)) = &resumed {
        work.resumed = None;
        return finish(work, completion, commit.clone().map_or(CommitOutcome::NothingToCommit, CommitOutcome::Made));
    }
    let tag = completion.tag(work)?;
    let mut made = tree::commits_between(&work.project, completion.head.as_deref(), work.tree()?.head.as_deref())?;
    let exit = match &resumed {
        Some((Phase::Committed, Answer::Exited(exit))) => Some(exit),
        _ => None,
    };
    // A hook may have rewritten the message of a commit that we saw succeed.
    made.retain(|commit| commit.message.contains(&tag) || exit.is_some_and(|exit| exit.code == Some(0)));
    let reset = |files: &[String]| {
        let process = Git::new(&work.project.root, &["reset", "--quiet"]).on_files(files).into_process();
        Action::Run { processes: if files.is_empty() { Vec::new() } else { vec![process] } }
    };
    if let Some(commit) = made.pop() {
        // A hook that formats and re-adds files leaves the real index behind the commit.
        let mut paths = BTreeSet::from_iter(completion.paths(work)?);
        let added = some_of(commit.files.iter().filter(|file| paths.insert(file.to_string())));
        let action = reset(&paths.into_iter().collect::<Vec<_>>());
        if let Some(pending) = &mut work.record.pending {
            pending.was_killed = !is_ours;
            pending
                .warnings
                .extend((is_ours && !added.is_empty()).then(|| format!("a git hook added {added} to the commit")));
        }
        return Err(work.act(action, Phase::Tidied { commit: Some(commit.short().into()) }));
    }
    if !is_ours {
        return Ok(());
    }

    // Only the index differed from HEAD. Hooks write to the other stream.
    let is_empty = |line: &[u8]| line.starts_with(b"nothing ") || line.starts_with(b"no changes added");
    if exit.is_some_and(|exit| exit.code == Some(1) && exit.stdout.lines().any(is_empty)) {
        let action = reset(&completion.paths(work)?);
        return Err(work.act(action, Phase::Tidied { commit: None }));
    }

    let output = exit.map_or("git could not be started".into(), |exit| {
        [&exit.stdout[..], &exit.stderr].concat().to_str_lossy().into_owned()
    });
    let lock_refused = output.contains("index.lock") && !output.contains("File exists");
    if lock_refused || output.contains("insufficient permission") || output.contains("Read-only file system") {
        return finish(work, completion, CommitOutcome::Impossible(".git is read-only".into()));
    }
    // The files are back already, so the steps must open too.
    if completion.keep_finished.is_some() {
        let why = format!("git refused the commit ({})", crate::base::output::last_line(&output));
        return finish(work, completion, CommitOutcome::Impossible(why));
    }
    let new: Vec<String> = completion
        .files
        .iter()
        .filter(|file| file.is_untracked && !file.is_dropped)
        .map(|file| file.path.clone())
        .collect();
    let action = reset(&new);
    Err(work.act(action, Phase::Unstaged { step: completion.step, output }))
}
