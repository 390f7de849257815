//! `.gitignore` rules, for where git is not there to apply them.

use gix_ignore::glob::pattern::Case;
use gix_ignore::search::Ignore;

use crate::error::{Result, tolerate};
use crate::path;
use crate::project::Project;
use crate::workspace::source_file;

pub fn without_ignored(project: &Project, paths: Vec<&String>) -> Result<Vec<String>> {
    let workspace = project.workspace;
    let mut folders = std::collections::BTreeSet::from([""]);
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
    plain: std::collections::BTreeSet<String>,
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
