//! The hygiene sweep: what a plan has left lying about, told apart from what was there before it.

pub mod leftovers;
mod report;

use std::collections::BTreeSet;

use report::item;
pub use report::{Category, Item, Sweep};

use crate::base::text::clip;
use crate::engine::completion::{Measured, measure};
use crate::engine::{Work, baseline, metrics};
use crate::formats::TreeFacts;
use crate::knowledge::memory::comment_style;
use crate::knowledge::rules;
use crate::model::Diagnostic;
use crate::world::error::{Result, tolerate};
use crate::world::git::Git;
use crate::world::tree::Tree;

/// None where it would take git to know.
type Changed = Option<Vec<(String, Measured)>>;

pub fn sweep(work: &Work) -> Result<Sweep> {
    rules::start(&work.project);
    sweep_with(work, changed_files(work)?, rules::validate(&work.location)?)
}

/// For a caller that has validated the plan.
pub fn sweep_with(work: &Work, changed: Changed, diagnostics: Vec<Diagnostic>) -> Result<Sweep> {
    let mut scans = Vec::new();
    if work.can().numbers_decisions {
        scans.push(("orphan-anchors", Some(orphan_anchors(work, changed.as_deref().unwrap_or_default(), diagnostics))));
    }
    let (tracked, now) =
        (std::cell::OnceCell::new(), changed.as_ref().map(|_| work.tree()).transpose()?.unwrap_or_default());
    let is_committed = |file: &str| {
        if tracked.get().is_none() && !now.dirty.contains_key(file) {
            let files =
                Git::new(&work.project.root, &["ls-files", "-z"]).output(work.project.workspace)?.unwrap_or_default();
            tracked.get_or_init(|| files.split('\0').map(String::from).collect::<BTreeSet<_>>());
        }
        Ok(!now.dirty.contains_key(file) && tracked.get().is_some_and(|files| files.contains(file)))
    };
    let files_added = changed.as_ref().map(|changed| files_added(work, changed)).transpose()?;
    let facts = TreeFacts { is_committed: if now.in_git { Some(&is_committed) } else { None }, files_added };
    for (name, found) in work.format().leftovers(&work.location, &facts)? {
        scans.push((
            name,
            found.map(|found| found.into_iter().map(|it| item(true, it.file, it.line, it.message)).collect()),
        ));
    }
    // `scar-scan.mjs` lists the code's leftovers before the budget.
    scans.insert(scans.len().min(3), ("leftovers", changed.map(|changed| leftovers_in(work, &changed)).transpose()?));
    let category = |(name, items): (_, Option<Vec<Item>>)| Category {
        name,
        skipped: items.is_none().then_some("it needs git"),
        items: items.unwrap_or_default(),
    };
    Ok(Sweep { plan: work.location.name.clone(), categories: scans.into_iter().map(category).collect() })
}

/// In this iteration. A file that an earlier one added is not counted again.
fn files_added(work: &Work, changed: &[(String, Measured)]) -> Result<usize> {
    let (all, own) = (metrics::totals(work, None)?.created, metrics::totals(work, Some(work.iteration()?))?.created);
    let is_earlier = |file: &String| all.contains(file) && !own.contains(file);
    Ok(changed.iter().filter(|(file, measured)| measured.exists && !measured.existed && !is_earlier(file)).count())
}

/// The files that the plan has changed, against the tree that it began with.
pub fn changed_files(work: &Work) -> Result<Changed> {
    let first = work.record.checkpoints.first().map(|first| work.stored_tree(&first.tree)).transpose()?.flatten();
    if first.is_none() && work.project.repository.is_none() {
        return Ok(None);
    }
    let (now, mut files) = (work.tree()?, metrics::totals(work, None)?.files);
    let start = match first {
        Some(tree) => {
            files.extend(baseline::changes(work)?.ours);
            files.extend(work.record.touches.iter().filter(|touch| !touch.by_user).map(|touch| touch.path.clone()));
            tree
        }
        None if !now.in_git => return Ok(None),
        // Another tool ran this plan.
        None => {
            let tree = Tree { in_git: true, head: first_commit(work)?.or(now.head.clone()), ..Tree::default() };
            files.extend(now.differences_from(&work.project, &tree)?);
            tree
        }
    };
    files.retain(|file| work.project.inside(file).is_some());
    let measured = measure(work, &start, &files.iter().collect::<Vec<_>>())?;
    Ok(Some(files.into_iter().zip(measured).collect()))
}

/// The commit that the plan began on: its first checkpoint's, or the one before its first own.
fn first_commit(work: &Work) -> Result<Option<String>> {
    if let Some(head) = crate::engine::checkpoint::all(work)?.into_iter().next().and_then(|first| first.head) {
        return Ok(Some(head));
    }
    let log = Git::new(&work.project.root, &["log", "-F", &format!("--grep=[{}/", work.tag()), "--format=%P"]);
    Ok(log.output(work.project.workspace)?.and_then(|log| Some(log.lines().next_back()?.split(' ').next()?.into())))
}

fn orphan_anchors(work: &Work, changed: &[(String, Measured)], mut diagnostics: Vec<Diagnostic>) -> Vec<Item> {
    diagnostics.retain(|found| ["anchor-orphan", "anchor-unknown-plan"].contains(&found.slug));
    let to_item = |found: Diagnostic| {
        let is_new = changed
            .iter()
            .any(|(file, measured)| *file == found.file && measured.difference.added.contains(&found.line));
        item(is_new || found.message.contains(&work.location.name), found.file, found.line, found.message)
    };
    diagnostics.into_iter().map(to_item).collect()
}

fn leftovers_in(work: &Work, changed: &[(String, Measured)]) -> Result<Vec<Item>> {
    let mut items = Vec::new();
    for (file, measured) in changed {
        let (Some(style), Ok(Some(bytes))) = (comment_style::of(file), tolerate(work.project.own_file(file))?) else {
            continue;
        };
        for (line, number) in bstr::ByteSlice::to_str_lossy(&*bytes).lines().zip(1..) {
            if let Some(kind) = leftovers::in_line(line, style) {
                let is_new = measured.difference.added.binary_search(&number).is_ok();
                items.push(item(is_new, file.clone(), number, format!("{kind}: {}", clip(line.trim(), 80))));
            }
        }
    }
    if !items.is_empty() {
        // An item quotes its line in the plan, and what git ignores may be a secret.
        let ignored = crate::world::tree::ignored(&work.project, &work.listed()?, work.tree()?.in_git)?;
        items.retain(|item| !ignored.contains(&item.file));
    }
    Ok(items)
}
