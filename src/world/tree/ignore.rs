//! `.gitignore` rules, with git or without it.

use std::collections::BTreeSet;

use bstr::ByteSlice;
use gix_ignore::glob::pattern::Case;
use gix_ignore::search::Ignore;

use crate::base::path;
use crate::world::boundary::Answer;
use crate::world::error::{Result, tolerate};
use crate::world::git::Git;
use crate::world::links;
use crate::world::project::Project;
use crate::world::workspace::{plan_file, source_file};

/// Those of the names that a plan lists which the rules ignore.
pub fn ignored(project: &Project, listed: &PathSet, in_git: bool) -> Result<BTreeSet<String>> {
    if !in_git {
        let seen = BTreeSet::from_iter(without_ignored(project, plain_names(listed).collect())?);
        return Ok(plain_names(listed).filter(|name| !seen.contains(*name)).cloned().collect());
    }
    let exit = check_listed(project, listed).map(|git| git.exit(project.workspace)).transpose()?.flatten();
    Ok(exit.map(|exit| ignored_in(&exit.stdout.to_str_lossy())).unwrap_or_default())
}

/// Lets git answer [`ignored`] while it looks at the tree.
pub fn start_ignored(project: &Project, listed: &PathSet) {
    check_listed(project, listed).inspect(|git| git.start(project.workspace));
}

/// Those of these paths from the root that git tracks or does not ignore. None if git cannot say.
pub fn seen_by_git(project: &Project, files: &[String]) -> Result<Option<Vec<String>>> {
    if project.repository.is_none() {
        return Ok(None);
    }
    Ok(check_ignore(project, &[], files).matches(project.workspace)?.map(|output| {
        let ignored = ignored_in(&output);
        files.iter().filter(|file| !ignored.contains(*file)).cloned().collect()
    }))
}

fn check_listed(project: &Project, listed: &PathSet) -> Option<Git> {
    // With the index, git would stop at a path in a submodule.
    (project.repository.is_some() && plain_names(listed).next().is_some())
        .then(|| check_ignore(project, &["--no-index"], plain_names(listed)))
}

fn check_ignore<'a>(project: &Project, options: &[&str], files: impl IntoIterator<Item = &'a String>) -> Git {
    // Git would read a name that starts with a colon as a pattern.
    let names = files.into_iter().map(|file| format!("./{file}\0")).collect();
    Git::new(&project.root, &["check-ignore", "--stdin", "-z"]).args(options).input(names)
}

fn ignored_in(output: &str) -> BTreeSet<String> {
    output.split('\0').filter_map(|name| Some(name.strip_prefix("./")?.into())).collect()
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

    /// How closely it names this path: the length of its longest entry that holds it, up to any star.
    pub fn nearness(&self, path: &str) -> Option<usize> {
        let ends = path.match_indices('/').map(|(at, _)| at).chain([path.len()]);
        let plain = ends.filter(|end| self.plain.contains(&path[..*end])).chain(self.plain.contains(".").then_some(0));
        let globs = self.globs.iter().filter(|glob| matches(glob, path)).filter_map(|glob| glob.find('*'));
        plain.chain(globs).max()
    }

    pub fn holds(&self, path: &str) -> bool {
        self.nearness(path).is_some()
    }
}

/// As in `.gitignore`, a star stops at a slash, and a pattern with no slash is for a name at any depth.
fn matches(glob: &str, path: &str) -> bool {
    let subject = if glob.contains('/') { path } else { path::name(path) };
    gix_ignore::glob::wildmatch(glob.into(), subject.into(), gix_ignore::glob::wildmatch::Mode::NO_MATCH_SLASH_LITERAL)
}

/// Whether these files stay out of git, now or once there is a repository.
pub fn are_private(project: &Project, files: &[String]) -> Result<bool> {
    let names: Vec<String> = files.iter().map(|file| project.relative(file)).collect();
    if project.repository.is_none() {
        return Ok(without_ignored(project, names.iter().collect())?.is_empty());
    }
    // Git looks through no link, so what counts is where the files really are.
    let root = links::real_of(project.workspace, &project.root)?;
    files.iter().for_each(|file| project.workspace.want(plan_file(file)));
    let mut real_names = Vec::new();
    for file in files {
        let folder = links::real_of(project.workspace, path::parent(file).unwrap_or_default())?;
        let real = match &*project.workspace.ask(plan_file(file))? {
            Answer::File { real: Some(real), .. } => real.clone(),
            _ => path::join(&folder, path::name(file)),
        };
        match path::below(&root, &real) {
            Some(name) => real_names.push(name.into()),
            None => return Ok(false),
        }
    }
    Ok(seen_by_git(project, &real_names)?.is_some_and(|seen| seen.is_empty()))
}
