//! What files used to be called, since a plan knows them by the names that they had then.

use super::age::{DAY, began};
use crate::formats::shared::{ANCHORS, PlansFolder};
use crate::knowledge::memory::anchor_manifest;
use crate::world::error::Result;
use crate::world::git;
use crate::world::git::Git;
use crate::world::project::Project;
use crate::world::tree::PathSet;

const MOST_NAMES: usize = 60;
const MOST_COMMITS: usize = 50;
/// How often one file is followed to an earlier name.
const MOST_RENAMES: usize = 8;
/// Earlier names are a help, and not worth a long wait on a long history.
const TIMEOUT_MS: u32 = 2000;

/// Before this time no plan but `own` was at work. None if there is no other.
pub fn start_of_history(project: &Project, own: &str) -> Result<Option<i64>> {
    let memo = project.workspace.request.snapshot.memo::<super::Memo>();
    let store = &mut memo.borrow_mut().store;
    project.workspace.want(crate::world::workspace::plan_file(&project.shared(ANCHORS)));
    store.open(project)?;
    let manifest = project.shared_document(ANCHORS)?;
    let plans = store.plans().chain(anchor_manifest::listed(&manifest).map(|listed| listed.plan));

    let others = plans.filter(|plan| *plan != own && !plan.is_empty());
    Ok(others.map(|plan| began(plan).map_or(0, |time| time - 2 * DAY)).min())
}

/// `paths` are files and folders. Adds the names that git has seen them moved from, in commits after `since`.
pub fn with_earlier_names(project: &Project, mut paths: Vec<String>, since: i64) -> Result<Vec<String>> {
    let mut followed = 0;
    for _ in 0..MOST_RENAMES {
        let mut newest = paths[followed..].to_vec();
        newest.retain(|name| project.repository.is_some() && !name.starts_with('/') && !name.contains(".."));
        if newest.is_empty() {
            break;
        }
        followed = paths.len();
        // Git finds what added a path much faster than it finds every rename.
        let log = Git::new(&project.root, &["log", "--no-renames", "--diff-filter=A", "--format=%H", "--no-patch"]);
        let log = log.args([format!("--max-count={MOST_COMMITS}"), format!("--max-age={}", since.max(0)), "--".into()]);
        let added =
            log.args(newest.iter().map(|name| git::literal(name))).timeout(TIMEOUT_MS).output(project.workspace)?;
        if let Some(commits) = added.filter(|commits| !commits.is_empty()) {
            add_sources(project, commits, &PathSet::of(newest), &mut paths)?;
        }
    }
    Ok(paths)
}

fn add_sources(project: &Project, commits: String, moved: &PathSet, paths: &mut Vec<String>) -> Result<()> {
    let shape =
        ["diff-tree", "--stdin", "--no-commit-id", "-r", "-M", "--diff-filter=R", "--name-status", "--relative", "-z"];
    let renames = Git::new(&project.root, &shape).input(commits).timeout(TIMEOUT_MS).output(project.workspace)?;
    let fields: Vec<&str> = renames.iter().flat_map(|renames| renames.split('\0')).collect();
    for [_, from, to] in fields.as_chunks().0 {
        if paths.len() < MOST_NAMES && moved.holds(to) && paths.iter().all(|known| known != from) {
            paths.push(from.to_string());
        }
    }
    Ok(())
}
