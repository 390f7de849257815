//! Blast radius: how far the uncommitted change to a file may reach.

mod imports;
mod signals;

use std::collections::BTreeSet;
use std::fmt;

use bstr::ByteSlice;
use signals::Facts;
pub use signals::{Signals, is_shared};

use crate::base::path;
use crate::formats::iterative::{CHECKPOINTS_DIR, STATE};
use crate::formats::shared::PlansFolder;
use crate::world::boundary::{Answer, EntryKind, Query};
use crate::world::error::{Result, tolerate};
use crate::world::git;
use crate::world::git::Git;
use crate::world::project::Project;
use crate::world::workspace::{Workspace, source_file, stat};

/// A signal that takes longer scores nothing.
const GIT_TIMEOUT_MS: u32 = 1500;
/// A NUL among this many first bytes makes a file binary, as it does for git.
const BINARY_PROBE: usize = 8000;

pub enum Radius {
    Scored(Signals),
    Unknown(&'static str),
}

impl fmt::Display for Radius {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Scored(signals) => write!(formatter, "radius:{}({})", signals.tier(), signals.score()),
            Self::Unknown(reason) => write!(formatter, "radius:UNKNOWN({reason})"),
        }
    }
}

/// Scores each of these absolute paths against the commit `base`. All the git calls run side by side.
pub fn of_changes(
    workspace: &Workspace,
    project: Option<&Project>,
    paths: &[String],
    base: &str,
) -> Result<Vec<Radius>> {
    let root = project.and_then(|project| project.repository.as_deref()).unwrap_or(&workspace.request.cwd);
    let repository = Repository { workspace, root, base };
    let inside: Vec<&str> = paths.iter().filter_map(|path| path::below(root, path)).collect();
    if !inside.is_empty() {
        repository.search(&inside).start(workspace);
    }
    repository.status().start(workspace);
    for file in &inside {
        repository.diff(file).start(workspace);
        workspace.want(source_file(&path::join(root, file)));
    }
    paths.iter().for_each(|path| workspace.want(stat(path)));
    let history = tolerate(project.map_or(Ok(String::new()), history))?.unwrap_or_default();
    workspace.ready()?;

    let status = repository.status().exit(workspace)?;
    let Some(status) = status.filter(|exit| exit.code == Some(0) || exit.timed_out) else {
        return Ok(paths.iter().map(|_| Radius::Unknown("no-git")).collect());
    };
    let status = status.stdout.to_str_lossy();
    let changed: Vec<(&str, &str)> = status.split('\0').filter_map(|entry| entry.split_at_checked(3)).collect();
    let tests: Vec<&str> = changed.iter().map(|(_, file)| *file).filter(|file| signals::is_test(file)).collect();
    tests.iter().for_each(|file| workspace.want(source_file(&path::join(root, file))));
    let mentions = if inside.is_empty() { String::new() } else { repository.mentions(&inside)? };
    workspace.ready()?;

    let tree = Tree { repository, changed, tests, mentions: &mentions, history: &history };
    paths.iter().map(|path| tree.score(path)).collect()
}

/// The text of the active plan that names files already touched.
fn history(project: &Project) -> Result<String> {
    let Some(plan) = project.active()? else { return Ok(String::new()) };
    let mut files = vec![STATE.to_string()];
    files.extend(plan.markdown_in(CHECKPOINTS_DIR)?.iter().map(|name| path::join(CHECKPOINTS_DIR, name)));
    files.iter().for_each(|file| plan.want(&[file]));
    let mut text = String::new();
    for file in &files {
        text.extend(plan.workspace.bytes(&plan.path(file))?.iter().map(|bytes| bytes.to_str_lossy() + "\n"));
    }
    Ok(text)
}

#[derive(Clone, Copy)]
struct Repository<'a> {
    workspace: &'a Workspace<'a>,
    root: &'a str,
    base: &'a str,
}

impl Repository<'_> {
    fn status(&self) -> Git {
        let args = ["status", "--porcelain", "-z", "--untracked-files=all", "--no-renames", "--ignore-submodules"];
        Git::new(self.root, &args).timeout(GIT_TIMEOUT_MS)
    }

    fn diff(&self, file: &str) -> Git {
        let args =
            ["diff-index", "-p", "-U0", "--no-color", "--no-ext-diff", "--no-textconv", "--text", self.base, "--"];
        Git::new(self.root, &args).args([git::literal(file)]).timeout(GIT_TIMEOUT_MS)
    }

    fn search(&self, files: &[&str]) -> Git {
        let words = files.iter().flat_map(|file| ["-e", path::split_name(file).0]);
        Git::grep(self.root, &["--untracked", "-w"])
            .args(words)
            .args(["--", ":(exclude)plans/"])
            .timeout(GIT_TIMEOUT_MS)
    }

    /// The lines that hold one of these files' stems, in the form of [`Git::grep`].
    fn mentions(&self, files: &[&str]) -> Result<String> {
        let search = self.search(files);
        if let Some(output) = search.matches(self.workspace)? {
            return Ok(output);
        }
        let mut output = String::new();
        if search.exit(self.workspace)?.is_some_and(|exit| exit.timed_out) {
            return Ok(output);
        }
        for stem in files.iter().map(|file| path::split_name(file).0) {
            let skip = [".git", "node_modules", "plans", "dist"].map(String::from).to_vec();
            let found = self.workspace.ask(Query::Scan { root: self.root.into(), word: stem.into(), skip })?;
            let Answer::Paths(paths) = &*found else { continue };
            paths.iter().for_each(|file| self.workspace.want(source_file(&path::join(self.root, file))));
            for file in paths {
                let text = self.text(file)?.unwrap_or_default();
                output.extend(text.lines().filter(|line| line.contains(stem)).map(|l| format!("{file}\00\0{l}\n")));
            }
        }
        Ok(output)
    }

    /// None for a file that is missing, unreadable or binary.
    fn text(&self, file: &str) -> Result<Option<String>> {
        let bytes = tolerate(self.workspace.source(&path::join(self.root, file)))?.ok().flatten();
        let text = bytes.filter(|bytes| !bytes[..bytes.len().min(BINARY_PROBE)].contains(&0));
        Ok(text.map(|bytes| bytes.to_str_lossy().into_owned()))
    }
}

struct Tree<'a> {
    repository: Repository<'a>,
    /// Git's status code and the path of each changed file.
    changed: Vec<(&'a str, &'a str)>,
    tests: Vec<&'a str>,
    mentions: &'a str,
    history: &'a str,
}

impl Tree<'_> {
    fn score(&self, absolute: &str) -> Result<Radius> {
        let Repository { workspace, root, .. } = self.repository;
        let kind = tolerate(workspace.kind(absolute))?.unwrap_or(Some(EntryKind::Other));
        let file = match path::below(root, absolute) {
            _ if kind == Some(EntryKind::Dir) => return Ok(Radius::Unknown("is-directory")),
            Some(file) => file,
            None => return Ok(Radius::Unknown("not-tracked")),
        };
        let diff = self.repository.diff(file).output(workspace)?;
        let text = self.repository.text(file)?;
        if kind.is_none() && diff.as_ref().is_none_or(String::is_empty) {
            return Ok(Radius::Unknown("not-tracked"));
        } else if kind.is_some() && text.is_none() {
            return Ok(Radius::Unknown("unreadable"));
        }

        let is_new = self.changed.iter().any(|(code, path)| *path == file && code.starts_with(['?', 'A']));
        let (diff, text) = (diff.unwrap_or_default(), text.unwrap_or_default());
        let hunks = diff.lines().skip_while(|line| !line.starts_with("@@"));
        let added =
            if is_new { text.lines().collect() } else { hunks.clone().filter_map(|l| l.strip_prefix('+')).collect() };
        let removed = if is_new { 0 } else { hunks.filter(|line| line.starts_with('-')).count() };

        let stem = path::split_name(file).0;
        let mut tests_changed_too = false;
        for test in self.tests.iter().filter(|test| **test != file) {
            tests_changed_too |= self.repository.text(test)?.is_some_and(|text| text.contains(stem));
        }
        let touched_before = self.history.match_indices(file).any(|(at, _)| {
            let is_edge = |c: Option<char>| c.is_none_or(|c| c == '`' || c.is_whitespace());
            is_edge(self.history[..at].chars().next_back()) && is_edge(self.history[at + file.len()..].chars().next())
        });
        let dependents = self.dependents(file, stem);
        Ok(Radius::Scored(Signals::of(&Facts {
            path: file,
            added,
            removed,
            dependents,
            tests_changed_too,
            touched_before,
        })))
    }

    fn dependents(&self, file: &str, stem: &str) -> usize {
        let mut importers = BTreeSet::new();
        let mut settled = "";
        for hit in git::hits(self.mentions) {
            if hit.path != settled && imports::imports(hit.text, stem) {
                settled = hit.path;
                importers.extend((hit.path != file && imports::is_code(hit.path)).then_some(hit.path));
            }
        }
        importers.len()
    }
}
