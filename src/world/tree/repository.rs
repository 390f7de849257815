//! What git knows of commits.

use bstr::ByteSlice;

use crate::base::path;
use crate::base::text::is_hex;
use crate::world::boundary::Bytes;
use crate::world::error::Result;
use crate::world::git::Git;
use crate::world::project::Project;
use crate::world::workspace::stat;

pub struct Commit {
    pub hash: String,
    pub message: String,
    /// Whether it was made here: by whoever would commit here, and not brought in by a merge or a rebase.
    pub is_own: bool,
    pub files: Vec<String>,
}

impl Commit {
    pub fn short(&self) -> &str {
        &self.hash[..self.hash.len().min(7)]
    }
}

/// Git's path from the top of the repository, as a path from the project's root.
pub(super) fn in_project(project: &Project, file: &str) -> Option<String> {
    path::below(&project.root, &[project.repository.as_deref()?.trim_end_matches('/'), "/", file].concat())
        .map(String::from)
}

/// A stored commit goes on a command line only if it cannot be an option.
pub(super) fn checked(commit: Option<&str>) -> Option<&str> {
    commit.filter(|hash| !hash.is_empty() && hash.bytes().all(is_hex))
}

/// The commits after `from` up to `to` on the branch itself, oldest first.
pub fn commits_between(project: &Project, from: Option<&str>, to: Option<&str>) -> Result<Vec<Commit>> {
    let Some(to) = checked(to).filter(|to| Some(*to) != from) else { return Ok(Vec::new()) };
    let range = checked(from).map_or(to.into(), |from| format!("{from}..{to}"));
    let shape = ["--format=%x01%H%x02%P%x02%ae%x02%B%x02", "--name-only", "--no-renames", "-z"];
    let log = Git::new(&project.root, &["log", "--first-parent", "-m", "--reverse"]);
    let identity = Git::new(&project.root, &["var", "GIT_AUTHOR_IDENT"]);
    identity.start(project.workspace);
    let reflog = Git::new(&project.root, &["log", "-g", "--max-count=1000", "--format=%H %gs", "HEAD", "--"]);
    reflog.start(project.workspace);
    let output =
        log.args(shape).args(["--max-count=1000", &range, "--"]).output(project.workspace)?.unwrap_or_default();
    let identity = identity.output(project.workspace)?;
    let reflog = reflog.output(project.workspace)?.unwrap_or_default();
    // A pull can bring in a commit of the same author. Where git keeps no reflog, the author has to do.
    let is_made =
        |entry: &(&str, &str)| ["commit", "cherry-pick", "revert", "am"].iter().any(|verb| entry.1.starts_with(verb));
    let made_here: std::collections::BTreeSet<&str> =
        reflog.lines().filter_map(|line| line.split_once(' ')).filter(is_made).map(|(hash, _)| hash).collect();
    let mut continues = None;
    let commit = |record: &str| {
        let [hash, parents, email, message, files] = record.splitn(5, '\x02').collect::<Vec<_>>()[..] else {
            return None;
        };
        let continues = *continues.get_or_insert(parents.starts_with(from.unwrap_or_default()));
        let files = files.split('\0').filter_map(|file| in_project(project, file.trim_start_matches('\n'))).collect();
        let is_author = identity.as_ref().is_none_or(|identity| identity.contains(&format!("<{email}>")));
        let is_own =
            is_author && (reflog.is_empty() || made_here.contains(hash)) && continues && !parents.contains(' ');
        Some(Commit { hash: hash.into(), message: message.into(), is_own, files })
    };
    Ok(output.split('\x01').filter_map(commit).collect())
}

/// The files that differ between two commits. Where the first is gone, every file does.
pub fn files_between(project: &Project, from: Option<&str>, to: Option<&str>) -> Result<Vec<String>> {
    let Some(to) = checked(to).filter(|to| Some(*to) != from) else { return Ok(Vec::new()) };
    let names = |args: &[&str]| Git::new(&project.root, args).output(project.workspace);
    let compared = match checked(from) {
        Some(from) => names(&["diff-tree", "-r", "-z", "--name-only", "--no-renames", from, to])?,
        None => None,
    };
    let output = match compared {
        Some(output) => output,
        None => names(&["ls-tree", "-r", "-z", "--name-only", "--full-tree", to])?.unwrap_or_default(),
    };
    Ok(output.split('\0').filter_map(|file| in_project(project, file)).collect())
}

/// The files in `.git` that tell of an operation under way.
const SIGNS: [(&str, &str); 5] = [
    ("MERGE_HEAD", "merge"),
    ("rebase-merge", "rebase"),
    ("rebase-apply", "rebase"),
    ("CHERRY_PICK_HEAD", "cherry-pick"),
    ("REVERT_HEAD", "revert"),
];

/// Asks early for what tells the branch and any operation, where `.git` is a folder.
pub fn want_branch(project: &Project) {
    let Some(dir) = project.repository.as_ref().map(|top| path::join(top, ".git")) else { return };
    project.workspace.want(crate::world::workspace::plan_file(&path::join(&dir, "HEAD")));
    SIGNS.iter().for_each(|(name, _)| project.workspace.want(stat(&path::join(&dir, name))));
}

/// The git operation that has stopped half way, if one has.
pub fn operation_under_way(project: &Project) -> Result<Option<&'static str>> {
    let workspace = project.workspace;
    let Some(dir) = git_dir(project)? else { return Ok(None) };
    SIGNS.iter().for_each(|(name, _)| workspace.want(stat(&path::join(&dir, name))));
    for (name, operation) in SIGNS {
        if workspace.kind(&path::join(&dir, name))?.is_some() {
            return Ok(Some(operation));
        }
    }
    Ok(None)
}

/// The branch that is checked out, read without starting git. None where only git could tell.
pub fn branch_on_disk(project: &Project) -> Result<Option<String>> {
    let Some(dir) = git_dir(project)? else { return Ok(None) };
    let Some(head) = project.workspace.document(&path::join(&dir, "HEAD"))? else { return Ok(None) };
    // The first is what `git status` calls no branch, and the second is all that a reftable leaves there.
    let name = head.text().trim().strip_prefix("ref: refs/heads/").unwrap_or("(detached)");
    Ok((name != ".invalid").then(|| name.into()))
}

/// In a linked worktree or a submodule, `.git` is a file that names the folder.
pub(super) fn git_dir(project: &Project) -> Result<Option<String>> {
    let workspace = project.workspace;
    let Some(top) = &project.repository else { return Ok(None) };
    let mut dir = path::join(top, ".git");
    if !workspace.is_dir(&dir)? {
        let link = workspace.document(&dir)?;
        dir = workspace
            .resolve_from(top, link.as_ref().map_or("", |link| link.text()).trim_start_matches("gitdir:").trim());
    }
    Ok(Some(dir))
}

/// Each file as it is in a commit, or None where no file is there.
pub fn contents_at(project: &Project, commit: Option<&str>, files: &[&String]) -> Result<Vec<Option<Bytes>>> {
    let Some(commit) = checked(commit).filter(|_| !files.is_empty()) else { return Ok(vec![None; files.len()]) };
    let names = files.iter().map(|file| format!("{commit}:./{}\n", file.replace('\n', "?"))).collect();
    let exit = Git::new(&project.root, &["cat-file", "--batch"]).input(names).exit(project.workspace)?;
    let output = exit.map(|exit| exit.stdout).unwrap_or_default();
    let mut rest = &output[..];
    let mut next = || {
        let (header, body) = rest.split_at(memchr::memchr(b'\n', rest)? + 1);
        rest = body;
        let header = header.to_str_lossy();
        let (name, size) = header.trim_end().rsplit_once(' ')?;
        let size: usize = size.parse().ok()?;
        rest = body.get(size + 1..)?;
        name.ends_with(" blob").then(|| body[..size].to_vec().into())
    };
    Ok(files.iter().map(|_| next()).collect())
}
