//! Where history lies: the plans of every worktree, in groups that are indexed together.

use bstr::ByteSlice;

use crate::base::path;
use crate::formats::{FORMATS, Shelf, shared};
use crate::world::boundary::{Entry, EntryKind};
use crate::world::error::{Result, tolerate};
use crate::world::project::{PLANS, Project};
use crate::world::workspace::{listing, stat};

/// Old plans seldom change, so they go in large groups, and the newest in small ones that are quick to redo.
const GROUP_SIZES: [usize; 2] = [64, 8];
const WHOLE: &[&str] = &[""];
const SHARED: [(&str, &[&str]); 2] = [
    ("notes", &[shared::LESSONS, shared::SYSTEM, "LESSONS-archive.md", "SYSTEM-archive.md", shared::ANCHORS]),
    ("closed", &[shared::FINDINGS, shared::DECISIONS, shared::INDEX]),
];

/// One plan, or some of the files that plans share.
#[derive(Clone, Debug)]
pub struct Unit {
    /// Empty for shared files.
    pub plan: String,
    /// From the worktree's root; `files` are appended to it.
    pub prefix: String,
    pub files: &'static [&'static str],
}

impl Unit {
    pub fn holds(&self, file: &str) -> bool {
        let is_folder = self.prefix.is_empty() || self.prefix.ends_with('/');
        file.strip_prefix(&self.prefix).is_some_and(|rest| is_folder || rest.is_empty() || rest.starts_with('/'))
    }
}

#[derive(Debug)]
pub struct Group {
    /// Names its files in the cache.
    pub name: String,
    pub root: String,
    pub units: Vec<Unit>,
}

impl Group {
    /// The files and folders that its units name, each as a prefix and the rest.
    pub fn paths(&self) -> impl Iterator<Item = (&str, &str)> {
        self.units.iter().flat_map(|unit| unit.files.iter().map(|file| (unit.prefix.as_str(), *file)))
    }

    /// Whether a list of paths, each ended by NUL, has all of its own in order. Others may lie between.
    pub fn is_covered_by(&self, mut list: &[u8]) -> bool {
        self.paths().all(|(prefix, file)| {
            while let Some(end) = memchr::memchr(0, list) {
                let path = &list[..end];
                list = &list[end + 1..];
                if end == prefix.len() + file.len() && path.ends_with_str(file) && path.starts_with_str(prefix) {
                    return true;
                }
            }
            false
        })
    }
}

/// In the order that wins a tie: this worktree first, a plan's own files before copies, and the newest first.
/// A folder that cannot be listed is added to `skipped`.
pub fn groups(project: &Project, skipped: &mut Vec<(String, String)>) -> Result<Vec<Group>> {
    let roots = roots(project)?;
    let workspace = project.workspace;
    for root in &roots {
        workspace.want(stat(root));
        workspace.want(stat(&path::join(root, PLANS)));
        homes().iter().for_each(|home| workspace.want(listing(&path::join(root, home))));
        for top in tops(project, root) {
            loose().for_each(|files| workspace.want(stat(&[root, "/", &top, files[0]].concat())));
        }
    }
    workspace.ready()?;
    let (mut groups, mut copies) = (Vec::<Group>::new(), Vec::new());
    for (number, root) in roots.iter().enumerate() {
        // Where a team commits its plans, each worktree has the same ones.
        let mut known = std::collections::BTreeSet::new();
        let earlier = groups.iter().flat_map(|group| &group.units).filter(|unit| !unit.plan.ends_with(".md"));
        known.extend(earlier.map(|unit| unit.plan.as_str()));
        let mut plans = plans(project, root, skipped)?;
        plans.retain(|unit| !known.contains(unit.plan.as_str()));
        let group = |name: &str, units| Group { name: format!("{number}-{name}"), root: root.clone(), units };
        for (depth, top) in tops(project, root).into_iter().enumerate() {
            let mut units = Vec::new();
            for files in loose() {
                let plan = [&top, files[0]].concat();
                if tolerate(workspace.kind(&path::join(root, &plan)))?.is_ok_and(|kind| kind.is_some()) {
                    let (prefix, files) = if files.len() == 1 { (plan.clone(), WHOLE) } else { (top.clone(), files) };
                    units.push(Unit { plan, prefix, files });
                }
            }
            groups.push(group(&format!("top-{depth}"), units));
        }
        groups.extend(split(plans).into_iter().rev().map(|(name, units)| group(&name, units)));
        let unit = |files| vec![Unit { plan: String::new(), prefix: [PLANS, "/"].concat(), files }];
        copies.extend(SHARED.map(|(name, files)| group(name, unit(files))));
    }
    groups.append(&mut copies);
    Ok(groups)
}

fn split(mut units: Vec<Unit>) -> Vec<(String, Vec<Unit>)> {
    let newest = units.pop();
    let mut rest = units.into_iter();
    let mut groups = Vec::new();
    for size in GROUP_SIZES {
        for number in 0..rest.len() / size {
            groups.push((format!("{size}-{number}"), rest.by_ref().take(size).collect()));
        }
    }
    groups.extend((rest.len() > 0).then(|| ("recent".into(), rest.collect())));
    groups.extend(newest.map(|unit| ("newest".into(), vec![unit])));
    groups
}

fn shelves() -> impl Iterator<Item = &'static Shelf> {
    FORMATS.iter().rev().flat_map(|format| format.info().shelves)
}

fn loose() -> impl Iterator<Item = &'static [&'static str]> {
    FORMATS.iter().rev().map(|format| format.info().loose_files).filter(|files| !files.is_empty())
}

/// The folders that hold many plans, those that change least first.
fn homes() -> Vec<&'static str> {
    let mut homes: Vec<&str> = shelves().map(|shelf| shelf.folder).collect();
    homes.sort_by_key(|home| (!home.ends_with("archive"), *home == PLANS, *home));
    homes.dedup();
    homes
}

/// The folders that may hold one plan: the root, and those on the way to the working folder. Each is a prefix.
fn tops(project: &Project, root: &str) -> Vec<String> {
    let way = path::ancestors(&project.start).map_while(|folder| path::below(root, folder));
    std::iter::once(String::new()).chain(way.map(|folder| [folder, "/"].concat())).collect()
}

/// Those least likely to change come first. Each form of name sorts by date.
fn plans(project: &Project, root: &str, skipped: &mut Vec<(String, String)>) -> Result<Vec<Unit>> {
    let (mut units, mut newer) = (Vec::new(), Vec::new());
    for home in homes() {
        let entries = tolerate(project.workspace.entries(&path::join(root, home)))?;
        skipped.extend(entries.as_ref().err().map(|error| (String::new(), error.message.clone())));
        for entry in entries.ok().flatten().unwrap_or_default() {
            let Some(shelf) = shelves().find(|shelf| shelf.folder == home && (shelf.is_plan)(&entry)) else { continue };
            let Entry { name, kind } = entry;
            let plan = if kind == EntryKind::Dir { &name } else { path::split_name(&name).0 };
            let (end, files) = if shelf.files.is_empty() { ("", WHOLE) } else { ("/", shelf.files) };
            let unit = Unit { plan: plan.into(), prefix: [home, "/", &name, end].concat(), files };
            if home == PLANS && name.starts_with("plan-") { newer.push(unit) } else { units.push(unit) }
        }
    }
    units.append(&mut newer);
    Ok(units)
}

/// The project's root in this worktree, then in each other one.
fn roots(project: &Project) -> Result<Vec<String>> {
    let mut roots = vec![project.root.clone()];
    let Some(top) = &project.repository else { return Ok(roots) };
    let inside = path::relative(top, &project.root);
    let others = tolerate(crate::world::tree::other_worktrees(project))?.unwrap_or_default();
    roots.extend(others.iter().map(|other| path::resolve(other, &inside)));
    Ok(roots)
}
