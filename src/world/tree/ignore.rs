//! `.gitignore` rules, with git or without it.

use std::collections::BTreeSet;

use bstr::ByteSlice;
use gix_ignore::glob::pattern::Case;
use gix_ignore::search::Ignore;

use crate::base::path;
use crate::world::error::{Result, tolerate};
use crate::world::git::Git;
use crate::world::project::Project;
use crate::world::workspace::source_file;

/// Those of the names that a plan lists which the rules ignore.
pub fn ignored(project: &Project, listed: &PathSet, in_git: bool) -> Result<BTreeSet<String>> {
    let mut found = BTreeSet::new();
    if !in_git {
        found.extend(plain_names(listed).cloned());
        for name in without_ignored(project, plain_names(listed).collect())? {
            found.remove(&name);
        }
    } else if let Some(exit) =
        check_ignore(project, listed).map(|git| git.exit(project.workspace)).transpose()?.flatten()
    {
        found.extend(exit.stdout.to_str_lossy().split('\0').filter_map(|name| Some(name.strip_prefix("./")?.into())));
    }
    Ok(found)
}

/// Lets git answer [`ignored`] while it looks at the tree.
pub fn start_ignored(project: &Project, listed: &PathSet) {
    check_ignore(project, listed).inspect(|git| git.start(project.workspace));
}

fn check_ignore(project: &Project, listed: &PathSet) -> Option<Git> {
    let names: String = plain_names(listed).map(|name| format!("./{name}\0")).collect();
    // With the index, git would stop at a path in a submodule.
    let git = Git::new(&project.root, &["check-ignore", "--no-index", "--stdin", "-z"]);
    (project.repository.is_some() && !names.is_empty()).then(|| git.input(names))
}

fn plain_names(listed: &PathSet) -> impl Iterator<Item = &String> {
    listed.names().filter(|name| !name.contains('*') && name.split('/').all(|part| !matches!(part, "" | "." | "..")))
}

pub fn without_ignored(project: &Project, paths: Vec<&String>) -> Result<Vec<String>> {
    let workspace = project.workspace;
    let mut folders = BTreeSet::from([""]);
    folders.extend(paths.iter().flat_map(|path| path.match_indices('/').map(|(at, _)| &path[..=at])));
    let rules_file = |folder: &str| path::join(&project.root, &format!("{folder}.gitignore"));
    folders.iter().for_each(|folder| workspace.want(source_file(&rules_file(folder))));
    let mut rules = gix_ignore::Search::default();
    for folder in folders {
        if let Ok(Some(bytes)) = tolerate(workspace.source(&rules_file(folder)))? {
            // As with git, a rules file that cannot be used ignores nothing.
            rules.add_patterns_buffer(&bytes, format!("{folder}.gitignore"), Some("".as_ref()), Ignore::default()).ok();
        }
    }
    let is_ignored = |path: &str| {
        path.match_indices('/').map(|(at, _)| at).chain([path.len()]).any(|end| {
            let rule =
                rules.pattern_matching_relative_path(path[..end].into(), Some(end < path.len()), Case::Sensitive);
            rule.is_some_and(|rule| !rule.pattern.is_negative())
        })
    };
    Ok(paths.into_iter().filter(|path| !is_ignored(path)).cloned().collect())
}

/// Paths, folders and globs, as a plan lists them.
#[derive(Default)]
pub struct PathSet {
    plain: BTreeSet<String>,
    globs: Vec<String>,
}

impl PathSet {
    pub fn of(patterns: impl IntoIterator<Item = String>) -> Self {
        let mut set = Self::default();
        for pattern in patterns {
            set.globs.extend(pattern.contains('*').then(|| pattern.clone()));
            set.plain.insert(pattern);
        }
        set
    }

    pub fn names(&self) -> impl Iterator<Item = &String> {
        self.plain.iter()
    }

    /// Whether it lists this very path, and not only a folder or a glob around it.
    pub fn spells_out(&self, path: &str) -> bool {
        self.plain.contains(path)
    }

    pub fn holds(&self, path: &str) -> bool {
        let mut ends = path.match_indices('/').map(|(at, _)| at).chain([path.len()]);
        let matches = |glob: &str| gix_ignore::glob::wildmatch(glob.into(), path.into(), Default::default());
        self.plain.contains(".")
            || ends.any(|end| self.plain.contains(&path[..end]))
            || self.globs.iter().any(|glob| matches(glob) || matches(&glob.replace("**/", "")))
    }
}
