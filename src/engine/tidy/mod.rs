//! The hygiene sweep: what a plan has left lying about, told apart from what was there before it.

pub mod leftovers;
mod report;

use std::collections::BTreeSet;

pub use report::Sweep;
use report::{Category, Item, item};

use crate::base::path;
use crate::base::text::{clip, is_hex, split_number};
use crate::engine::step_changes::{Measured, measure};
use crate::engine::{Work, baseline, metrics};
use crate::formats::iterative::changelog::{Change, UNCOMMITTED};
use crate::formats::iterative::{changelog, *};
use crate::knowledge::memory::comment_style;
use crate::knowledge::rules;
use crate::world::error::{Result, tolerate};
use crate::world::git::Git;
use crate::world::tree::Tree;

type ChangeScan = fn(&Work, &[(String, Measured)]) -> Result<Vec<Item>>;
/// Or why they are not known.
type Changed = std::result::Result<Vec<(String, Measured)>, &'static str>;
type Scan = std::result::Result<Vec<Item>, &'static str>;

pub fn sweep(work: &Work) -> Result<Sweep> {
    rules::start(&work.project);
    sweep_with(work, changed_files(work)?, rules::validate(&work.project, &work.plan)?)
}

/// For a caller that has validated the plan.
pub fn sweep_with(work: &Work, changed: Changed, diagnostics: Vec<rules::Diagnostic>) -> Result<Sweep> {
    let with_changes = |scan: ChangeScan| match &changed {
        Ok(changed) => scan(work, changed).map(Ok),
        Err(why) => Ok(Err(*why)),
    };
    let scans = [
        ("orphan-anchors", Ok(orphan_anchors(work, changed.as_deref().unwrap_or_default(), diagnostics))),
        ("stale-uncommitted", stale_uncommitted(work)?),
        ("stray-plan-files", Ok(stray_files(work)?)),
        ("leftovers", with_changes(leftovers_in)?),
        ("budget", with_changes(budget_claims)?),
    ];
    let category = |(name, scan): (_, Scan)| Category {
        name,
        skipped: scan.as_ref().err().copied(),
        items: scan.unwrap_or_default(),
    };
    Ok(Sweep { plan: work.plan.name.clone(), categories: scans.map(category).into() })
}

/// The files that the plan has changed, against the tree that it began with.
pub fn changed_files(work: &Work) -> Result<Changed> {
    let now = work.tree()?;
    let mut files = metrics::totals(work, None)?.files;
    let start = match baseline::first_tree(work)? {
        Some(tree) => {
            files.extend(baseline::changes(work)?.ours);
            tree
        }
        None if !now.in_git => return Ok(Err("it needs git")),
        // Another tool ran this plan.
        None => {
            let tree = Tree { in_git: true, head: first_commit(work)?.or(now.head.clone()), ..Tree::default() };
            files.extend(now.differences_from(&work.project, &tree)?);
            tree
        }
    };
    files.retain(|file| work.project.inside(file).is_some());
    let measured = measure(work, &start, &files.iter().collect::<Vec<_>>())?;
    Ok(Ok(files.into_iter().zip(measured).collect()))
}

/// The commit that the plan began on: its first checkpoint's, or the one before its first own.
fn first_commit(work: &Work) -> Result<Option<String>> {
    let first = work.plan.markdown_in(CHECKPOINTS_DIR)?.into_iter().next();
    let checkpoint = first.map(|name| work.plan.read(&path::join(CHECKPOINTS_DIR, &name))).transpose()?.flatten();
    let named = checkpoint.iter().flat_map(|file| file.lines()).find_map(|line| line.field("Git State"));
    let hash = named
        .and_then(|text| text.split(|c: char| !c.is_alphanumeric()).find(|w| w.len() >= 7 && w.bytes().all(is_hex)));
    match hash {
        Some(hash) => Ok(Some(hash.into())),
        None => Ok(tagged_log(work, &["--format=%P"])?
            .and_then(|log| Some(log.lines().next_back()?.split(' ').next()?.into()))),
    }
}

/// `git log` of the plan's own commits, newest first.
fn tagged_log(work: &Work, shape: &[&str]) -> Result<Option<String>> {
    let tag = work.tag();
    let log = Git::new(&work.project.root, &["log", "-F", &format!("--grep=[{tag}/")]);
    log.args(shape).output(work.project.workspace)
}

fn orphan_anchors(work: &Work, changed: &[(String, Measured)], mut diagnostics: Vec<rules::Diagnostic>) -> Vec<Item> {
    diagnostics.retain(|found| ["anchor-orphan", "anchor-unknown-plan"].contains(&found.slug));
    let to_item = |found: rules::Diagnostic| {
        let is_new = changed
            .iter()
            .any(|(file, measured)| *file == found.file && measured.difference.added.contains(&found.line));
        item(is_new || found.message.contains(&work.plan.name), found.file, found.line, found.message)
    };
    diagnostics.into_iter().map(to_item).collect()
}

fn stale_uncommitted(work: &Work) -> Result<Scan> {
    let now = work.tree()?;
    if !now.in_git {
        return Ok(Err("it needs git"));
    }
    let Some(log) = work.plan.read(CHANGELOG)? else { return Ok(Ok(Vec::new())) };
    let changes: Vec<_> =
        log.lines().filter_map(|line| Some((line, Change::parse(changelog::data(&line)?).ok()?))).collect();
    let mut settled = BTreeSet::new();
    let mut doubtful = Vec::new();
    for (line, change) in changes.iter().rev() {
        let leaves_file = !["REVERT", "DELETE"].iter().any(|gone| change.operation.starts_with(gone));
        if change.commit != UNCOMMITTED || !leaves_file {
            settled.insert(change.path);
        } else if !settled.contains(change.path) && !now.dirty.contains_key(change.path) {
            doubtful.push((line.number(), change.path));
        }
    }
    let tracked = if doubtful.is_empty() {
        None
    } else {
        Git::new(&work.project.root, &["ls-files", "-z"]).output(work.project.workspace)?
    };
    let mut committed = BTreeSet::new();
    committed.extend(tracked.iter().flat_map(|files| files.split('\0')));
    let file = work.project.relative(&work.plan.path(CHANGELOG));
    let stale = doubtful.into_iter().rev().filter(|(_, path)| committed.contains(path));
    Ok(Ok(stale
        .map(|(line, path)| item(true, file.clone(), line, format!("{path} is logged as uncommitted, but git has it")))
        .collect()))
}

fn stray_files(work: &Work) -> Result<Vec<Item>> {
    let mut items = Vec::new();
    let mut stray = |folder: &str, name: &str, message: &str| {
        items.push(item(true, work.project.relative(&work.plan.path(&path::join(folder, name))), 1, message.into()));
    };
    let index = work.plan.read_or_seed(FINDINGS)?;
    let (mut topics, mut mentioned) = (BTreeSet::new(), BTreeSet::new());
    topics.extend(work.plan.markdown_in(FINDINGS_DIR)?);
    mentioned.extend(index.text().split(|c: char| c.is_whitespace() || "/\\()[]<>`#,".contains(c)));
    for name in &topics {
        let document = work.plan.read(&path::join(FINDINGS_DIR, name))?;
        let says = |line: crate::base::markdown::Line| {
            !line.is_blank() && !line.text.starts_with('#') && !is_placeholder_line(&line)
        };
        let original = name.trim_end_matches(".md").rsplit_once('-').filter(|(_, copy)| split_number(copy).is_some());
        let clashes = original.is_some_and(|(stem, _)| topics.contains(&format!("{stem}.md")));
        if !document.is_some_and(|document| document.lines().any(says)) {
            stray(FINDINGS_DIR, name, "this finding is empty");
        } else if clashes && !mentioned.contains(name.rsplit(' ').next().unwrap_or(name)) {
            stray(FINDINGS_DIR, name, "its name clashed with another finding's, and the index does not list it");
        }
    }
    let mut citing = String::new();
    for file in [STATE, PLAN, DECISIONS, PROGRESS, VERIFICATION, SUMMARY, CHANGELOG] {
        citing.extend(work.plan.read(file)?.map(|document| document.text().to_string()));
    }
    for name in work.plan.markdown_in(CHECKPOINTS_DIR)? {
        if !citing.contains(crate::base::text::cut(&name, "cp-000".len())) {
            stray(CHECKPOINTS_DIR, &name, "no file of the plan cites this checkpoint");
        }
    }
    Ok(items)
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

fn budget_claims(work: &Work, changed: &[(String, Measured)]) -> Result<Vec<Item>> {
    // The budget is of one iteration, and a file that an earlier one added is not spent again.
    let mut earlier = metrics::totals(work, None)?.created;
    let own = metrics::totals(work, Some(work.iteration()?))?.created;
    earlier.retain(|file| !own.contains(file));
    let added = changed
        .iter()
        .filter(|(file, measured)| measured.exists && !measured.existed && !earlier.contains(file))
        .count();
    let document = work.plan_file()?;
    let claims = plan::budget(&document)
        .into_iter()
        .filter(|claim| claim.label == plan::FILES_ADDED && added > claim.used as usize);
    let file = work.project.relative(&work.plan.path(PLAN));
    let to_item = |claim: plan::BudgetLine| {
        item(
            true,
            file.clone(),
            claim.line.number(),
            format!("the budget says {} file(s) added, and the diff has {added}", claim.used),
        )
    };
    Ok(claims.map(to_item).collect())
}
