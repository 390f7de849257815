//! The state of a project's own files at one moment, and what changed between two such moments.

mod ignore;
mod index;
mod repository;
pub mod skipped;
mod worktrees;

use std::collections::{BTreeMap, BTreeSet};

use bstr::ByteSlice;
pub use ignore::{PathSet, are_private, ignored, seen_by_git, start_ignored, without_ignored};
pub use index::index_holds;
pub use repository::{
    Commit, branch_on_disk, commits_between, contents_at, files_between, operation_under_way, want_branch,
};
use serde::{Deserialize, Serialize};
use skipped::{SKIPPED_ANYWHERE, is_skipped, not_walked};
pub use worktrees::{main_worktree, other_worktrees};

use crate::base::path;
use crate::base::text::clip;
use crate::world::boundary::{Answer, Bytes, Query};
use crate::world::digest::PREFIXES;
pub use crate::world::digest::{ABSENT, FOLDER, is_digest_of};
use crate::world::error::Result;
use crate::world::git::Git;
use crate::world::project::{PLANS, Project};

/// The project's settings, which like its plans are no part of the work.
pub const SETTINGS: &str = ".plankeep.json";

/// Paths are from the project's root.
#[derive(Clone, Default, Deserialize, PartialEq, Serialize)]
pub struct Tree {
    pub in_git: bool,
    pub head: Option<String>,
    pub branch: Option<String>,
    /// The digest of each file that differs from `head`. Without git that is every file.
    pub dirty: BTreeMap<String, String>,
    pub untracked: BTreeSet<String>,
    /// The digests of the files that the plan lists, which git may ignore.
    pub listed: BTreeMap<String, String>,
    /// Files that are deleted to git although something is there: they were untracked, or a folder has their place.
    #[serde(default)]
    pub dropped: BTreeSet<String>,
    /// Files with a conflict.
    #[serde(skip)]
    pub unmerged: Vec<String>,
}

fn status(project: &Project) -> Git {
    let args = ["status", "--porcelain=v2", "--branch", "--no-ahead-behind", "-z", "-uall", "--no-renames"];
    Git::new(&project.root, &args).args(["--ignore-submodules=dirty", "--", "."])
}

/// Why a [`Tree`] is not in git.
pub fn why_no_git(project: &Project) -> Result<String> {
    if project.repository.is_none() {
        return Ok("there is no git repository".into());
    }
    Ok(status(project).exit(project.workspace)?.map_or("git cannot be started".into(), |exit| {
        let said = exit.stderr.to_str_lossy();
        format!("git cannot read the repository ({})", clip(said.lines().next().unwrap_or("no answer in time"), 200))
    }))
}

/// Lets git look at the tree while something else is waited for.
pub fn start(project: &Project) {
    if project.repository.is_some() {
        status(project).start(project.workspace);
    }
}

fn is_work(project: &Project, file: &str) -> bool {
    let in_plans = path::below(PLANS, file).and_then(|rest| rest.split('/').next());
    file != SETTINGS && !in_plans.is_some_and(project.workspace.layout.keeps_in_plans)
}

impl Tree {
    pub fn now(project: &Project, listed: &PathSet) -> Result<Self> {
        let mut tree = Self::default();
        let output = if project.repository.is_some() { status(project).output(project.workspace)? } else { None };
        let mut files = match &output {
            Some(output) => tree.read_status(project, output),
            None => {
                let skip = not_walked();
                let walked = project.workspace.ask(Query::Walk { root: project.root.clone(), skip })?;
                let all = if let Answer::Paths(paths) = &*walked { &paths[..] } else { &[] };
                let files = without_ignored(
                    project,
                    all.iter().filter(|file| !is_skipped(file) || listed.holds(file)).collect(),
                )?;
                tree.untracked.extend(files.iter().cloned());
                files
            }
        };
        // What this command writes, such as ignore rules, is there before any step begins.
        for (file, is_new, _) in staged(project) {
            tree.untracked.extend((is_new || !tree.in_git).then(|| file.clone()));
            files.push(file);
        }
        // Dependencies and agents' folders are not the work, even where nobody told git to ignore them.
        let is_skippable = |folder: &&str| SKIPPED_ANYWHERE.contains(folder);
        let wanted = listed.names().filter(|name| name.split('/').any(|part| is_skippable(&part)));
        let wanted = PathSet::of(wanted.cloned());
        let is_clutter = |file: &str| path::folders(file).any(|folder| is_skippable(&folder)) && !wanted.holds(file);
        files.retain(|file| is_work(project, file) && !(tree.untracked.contains(file) && is_clutter(file)));
        let named: Vec<String> =
            listed.names().filter(|name| is_work(project, name) && project.inside(name).is_some()).cloned().collect();
        let (dirty, named) = (digests(project, files), digests(project, named));
        (tree.dirty, tree.listed) = (dirty?, named?);
        tree.untracked.retain(|file| tree.dirty.contains_key(file));
        if let Some(output) = output.filter(|_| !tree.dropped.is_empty()) {
            tree.sift_dropped(project, &output);
        }
        Ok(tree)
    }

    fn read_status(&mut self, project: &Project, output: &str) -> Vec<String> {
        self.in_git = true;
        let mut files = Vec::new();
        for entry in output.split('\0') {
            let fields_before_path = match entry.split_at_checked(2) {
                Some(("# ", header)) => {
                    match header.split_once(' ') {
                        Some(("branch.oid", commit)) if commit != "(initial)" => self.head = Some(commit.into()),
                        Some(("branch.head", branch)) => self.branch = Some(branch.into()),
                        _ => {}
                    }
                    continue;
                }
                // Added and then deleted again: no change at all.
                Some(("1 ", rest)) if !rest.starts_with("AD") => 8,
                Some(("u ", _)) => 10,
                Some(("? ", _)) => 1,
                _ => continue,
            };
            let file = entry.splitn(fields_before_path + 1, ' ').last().unwrap_or_default();
            // A name that ends in a slash is another repository.
            if let Some(file) = repository::in_project(project, file).filter(|file| !file.ends_with('/')) {
                self.untracked.extend(entry.starts_with('?').then(|| file.clone()));
                self.unmerged.extend(entry.starts_with('u').then(|| file.clone()));
                self.dropped.extend(
                    matches!(entry.as_bytes(), [b'1', _, b'D', ..] | [b'1', _, _, b'D', ..]).then(|| file.clone()),
                );
                files.push(file);
            }
        }
        files
    }

    /// Leaves out the files that are really gone, and new ones in the place of a file that `git mv` took away.
    fn sift_dropped(&mut self, project: &Project, status: &str) {
        self.dropped.retain(|file| self.dirty.get(file).is_some_and(|digest| digest != ABSENT));
        let entries = |start: &'static str| status.split('\0').filter(move |entry| entry.starts_with(start));
        let added: BTreeSet<_> = entries("1 A").filter_map(|entry| entry.split(' ').nth(7)).collect();
        for entry in entries("1 D").filter(|entry| entry.split(' ').nth(6).is_some_and(|blob| added.contains(blob))) {
            let file = repository::in_project(project, entry.splitn(9, ' ').last().unwrap_or_default());
            if let Some(file) = file.filter(|file| self.untracked.contains(file)) {
                self.dropped.remove(&file);
            }
        }
    }

    /// The listed files whose digest is not what it was in `then`.
    pub fn listed_changes<'a>(&'a self, project: &'a Project, then: &'a Tree) -> impl Iterator<Item = &'a String> {
        let differs = |(file, digest): &(&String, &String)| {
            self.listed.get(*file).is_some_and(|now| !is_same_digest(project, file, digest, now))
        };
        then.listed.iter().filter(differs).map(|(file, _)| file)
    }

    /// The files whose contents are not what they were in `then`. `committed` are those changed by commits since.
    pub fn changed_since(&self, project: &Project, then: &Tree, committed: &[String]) -> Result<BTreeSet<String>> {
        let settled = then.dirty.keys().filter(|file| !self.dirty.contains_key(*file)).cloned().collect();
        let settled = digests(project, settled)?;
        let is_changed = |file: &&String| match then.dirty.get(*file) {
            Some(before) => {
                let now = self.dirty.get(*file).or(settled.get(*file));
                !now.is_some_and(|now| is_same_digest(project, file, before, now))
            }
            None => is_work(project, file),
        };
        let mut changed: BTreeSet<_> =
            then.dirty.keys().chain(self.dirty.keys()).chain(committed).filter(is_changed).cloned().collect();
        changed.extend(self.dropped.iter().filter(|file| !then.dropped.contains(*file)).cloned());
        Ok(changed)
    }

    /// Like [`Self::changed_since`], whoever committed what.
    pub fn differences_from(&self, project: &Project, then: &Tree) -> Result<BTreeSet<String>> {
        let committed = repository::files_between(project, then.head.as_deref(), self.head.as_deref())?;
        let mut changed = self.changed_since(project, then, &committed)?;
        changed.extend(self.listed_changes(project, then).cloned());
        Ok(changed)
    }
}

/// The project's own files that this command has written: each, whether it is new, and what it holds.
fn staged(project: &Project) -> Vec<(String, bool, Bytes)> {
    let own = |(file, before, after): (String, Option<Bytes>, Option<Bytes>)| {
        let file = path::below(&project.root, &file)
            .filter(|file| is_work(project, file) && !(project.workspace.layout.keeps)(file))?;
        Some((file.into(), before.is_none(), after?))
    };
    project.workspace.touched_files().into_iter().filter_map(own).collect()
}

pub fn digests(project: &Project, paths: Vec<String>) -> Result<BTreeMap<String, String>> {
    let mut found = BTreeMap::new();
    if paths.is_empty() {
        return Ok(found);
    }
    let staged = staged(project).into_iter().filter(|(file, ..)| paths.contains(file));
    let staged = staged.map(|(file, _, bytes)| (file, bytes)).collect();
    let query = Query::Digests { root: project.root.clone(), paths: paths.clone(), staged, prefixes: PREFIXES };
    if let Answer::Paths(digests) = &*project.workspace.ask(query)? {
        let or_absent = |digest: &String| if digest.is_empty() { ABSENT.into() } else { digest.clone() };
        found.extend(paths.into_iter().zip(digests.iter().map(or_absent)));
    }
    Ok(found)
}

/// Whether two digests of a file say the same. A file in memory has no mode, so there only its contents count.
fn is_same_digest(project: &Project, file: &str, before: &str, now: &str) -> bool {
    let in_memory = || project.workspace.request.snapshot.file_in_memory(&path::join(&project.root, file));
    before == now || in_memory().is_some_and(|bytes| is_digest_of(before, bytes) && is_digest_of(now, bytes))
}
