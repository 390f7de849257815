//! Puts back the files that the plan changed, and only those. History is never rewritten.

use std::collections::{BTreeMap, BTreeSet};

use super::baseline::{self, Changes};
use super::completion::{self, ChangedFile, Completion, Fate};
use super::copies::{self, Held};
use super::ownership::{self, Owner, Owners};
use super::record::Checkpoint;
use super::restore::{self, Restoring, saved_dir};
use super::work::Phase;
use super::{Remark, Work, branch, checkpoint, forbidden_edits, started};
use crate::base::text::some_of;
use crate::model::{Operation, State, Status, Step};
use crate::world::boundary::{Action, Answer};
use crate::world::error::{Result, refused};
use crate::world::tree;
use crate::world::tree::{ABSENT, FOLDER, Tree};

/// Stands for the start of the current step.
pub const UNCOMMITTED: &str = "uncommitted";

pub fn run(work: &mut Work, name: Option<&str>) -> Result<()> {
    work.require(&[State::Execute, State::Reflect, State::Pivot, State::Plan], "a rollback")?;
    branch::require_own(work)?;
    forbidden_edits::record(work)?;
    work.project.workspace.no_undo_because.set(Some("a rollback changes project files; it says where it saved them"));
    let restoring = match work.resumed.clone() {
        Some((Phase::Restored(_), Answer::Exited(exit))) if exit.code != Some(0) => {
            return Err(refused("the files could not be restored", "Check their permissions, and run this again."));
        }
        Some((Phase::Restored(Restoring { checkpoint, done, kept, .. }), _)) => {
            return record(work, &find(work, Some(&checkpoint))?, &done, &kept);
        }
        Some((Phase::Cleared(restoring), _)) => restoring,
        _ => {
            let checkpoint = find(work, name)?;
            let (files, kept) = choose(work, &checkpoint)?;
            Restoring { checkpoint: checkpoint.name, files, done: Vec::new(), kept }
        }
    };
    let checkpoint = find(work, Some(&restoring.checkpoint))?;
    let then = work.stored_tree(&checkpoint.tree)?.ok_or_else(|| unknown(work, &checkpoint.name))?;
    let (processes, phase) = restore::advance(work, &then, restoring)?;
    Err(work.act(Action::Run { processes }, phase))
}

fn unknown(work: &Work, name: &str) -> crate::world::error::Stop {
    let known = some_of(work.record.checkpoints.iter().map(|checkpoint| &checkpoint.name));
    match known.is_empty() {
        true => refused(
            "no checkpoint was taken on this machine",
            if work.can().stores_state {
                "A file in checkpoints/ names the commit to restore from by hand."
            } else {
                "One is taken when work begins in a git repository."
            },
        ),
        false => refused(format!("no checkpoint is called \"{name}\""), format!("There is {known}.")),
    }
}

fn find(work: &Work, name: Option<&str>) -> Result<Checkpoint> {
    if name == Some(UNCOMMITTED) {
        let tree = work.record.baseline.clone().ok_or_else(|| match work.project.repository {
            None if !work.can().lists_files => {
                refused("this plan can be rolled back only in a git repository", "Put the files back by hand.")
            }
            _ => refused("no step has begun", "There is nothing to roll back."),
        })?;
        // The work of a step that was ticked by hand since then goes too, so that step is open again.
        let is_earlier =
            |step: &Step| work.record.before_baseline.as_ref().is_none_or(|steps| steps.contains(&step.id));
        let stays = |step: &Step| step.status == Status::Skipped || step.is_finished() && is_earlier(step);
        let finished = work.steps()?.into_iter().filter(stays).map(|step| step.id).collect();
        let (touches, iteration) = (work.record.touches.len(), work.iteration()?);
        return Ok(Checkpoint { name: UNCOMMITTED.into(), tree, touches, iteration, finished });
    }
    let number = checkpoint::number;
    let is_meant = |checkpoint: &&Checkpoint| name.is_none_or(|name| number(name) == number(&checkpoint.name));
    work.record.checkpoints.iter().rfind(is_meant).cloned().ok_or_else(|| unknown(work, name.unwrap_or_default()))
}

/// The files to put back, and those to keep because someone else has changed them too.
fn choose(work: &Work, checkpoint: &Checkpoint) -> Result<(BTreeSet<String>, Vec<String>)> {
    let touches = work.record.touches.get(checkpoint.touches..).unwrap_or_default();
    let (mut files, mut theirs) = (BTreeSet::new(), BTreeSet::new());
    for touch in touches {
        if touch.by_user { &mut theirs } else { &mut files }.insert(touch.path.clone());
    }
    let changes = baseline::changes(work)?;
    let held = left_to_others(work, checkpoint, &changes)?;
    let Changes { now, baseline, mut ours, mixed, foreign, moved, .. } = changes;
    theirs.extend(foreign.into_iter().chain(moved));
    ours.extend(mixed);
    let mut others = now.differences_from(&work.project, &baseline)?;
    if let Some(rest) = &work.record.suspended {
        ours = rest.ours.clone();
        theirs.extend(now.differences_from(&work.project, &work.stored_tree_or_empty(&rest.tree)?)?);
    }
    others.retain(|file| !ours.contains(file));
    theirs.extend(others);
    let (plan, step) = (work.plan()?, work.current_step()?);
    let owners = Owners::of(work, step.as_ref())?;
    // No step was open when these changes were made.
    let is_after_last = !work.can().stores_state
        && plan.is_finished()
        && plan.steps.iter().all(|step| {
            step.status == Status::Skipped || work.record.before_baseline.iter().any(|ids| ids.contains(&step.id))
        });
    for file in ours.into_iter().filter(|file| !held.contains_key(file)) {
        // An unfinished change outside the plan's files may just as well be the user's.
        if is_after_last || owners.of_file(&file) != Owner::Step {
            theirs.insert(file.clone());
        }
        files.insert(file);
    }
    // Where steps name their files in place of a list, any other that no commit of the plan holds may be the user's.
    let is_named = |file: &String| plan.steps.iter().any(|step| step.names(file));
    if ownership::steps_name_files(work, &files)? {
        let listed = work.listed()?;
        theirs.extend(
            files
                .iter()
                .filter(|file| now.dirty.contains_key(*file) && !is_named(file) && !listed.holds(file))
                .cloned(),
        );
    }
    if files.is_empty() && !held.is_empty() {
        let message = format!("{} may be the work of another step that is under way", some_of(held.keys()));
        return Err(refused(message, "`rollback` with no option takes back all of them, to the last checkpoint."));
    }
    let kept = files.iter().filter(|file| theirs.contains(*file)).cloned().collect();
    files.retain(|file| !theirs.contains(file) && work.project.inside(file).is_some());
    Ok((files, kept))
}

/// Taking back one step's uncommitted work leaves that of the other started steps.
fn left_to_others(work: &Work, checkpoint: &Checkpoint, changes: &Changes) -> Result<BTreeMap<String, String>> {
    let plan = work.plan()?;
    // It may have failed, and so be current no more.
    let mut started = work.record.started.iter().filter_map(|(id, _)| plan.step(id));
    let last = started.rfind(|step| !matches!(step.status, Status::Pending | Status::Done));
    match last.cloned().or(work.current_step()?).filter(|_| checkpoint.name == UNCOMMITTED) {
        Some(step) => started::held_by_others(work, &step, changes),
        None => Ok(BTreeMap::new()),
    }
}

fn record(work: &mut Work, checkpoint: &Checkpoint, files: &[String], kept: &[String]) -> Result<()> {
    let now = work.tree()?;
    let then = work.stored_tree_or_empty(&checkpoint.tree)?;
    let digests = tree::digests(&work.project, files.to_vec())?;
    let ignored = ignored_then(work, &then, &now, files)?;
    let needs_commit = |file: &String| match ignored.get(file) {
        Some(is_tracked) => *is_tracked,
        // What was uncommitted then stays so, and what equals HEAD needs no commit.
        None => now.dirty.contains_key(file) && !then.dirty.contains_key(file),
    };
    let logged = |file: &String| ChangedFile {
        path: file.clone(),
        operation: Operation::Revert,
        radius: "radius:UNKNOWN(rollback)".into(),
        decision: None,
        digest: digests.get(file).cloned().unwrap_or(ABSENT.into()),
        is_untracked: now.untracked.contains(file),
        is_dropped: ignored.get(file) == Some(&true) || now.dropped.contains(file) && now.dirty[file] == FOLDER,
        fate: if needs_commit(file) { Fate::Commit } else { Fate::Mixed },
    };
    let is_this_iteration = checkpoint.iteration == work.iteration()?;
    let mut completion = Completion {
        step: work.current_step()?.or(work.steps()?.pop()).map_or("0".into(), |step| step.id),
        subject: match checkpoint.name.as_str() {
            UNCOMMITTED => "Rolled back the uncommitted work".into(),
            name => format!("Rolled back to {name}"),
        },
        keep_finished: Some(if is_this_iteration { checkpoint.finished.clone() } else { BTreeSet::new() }),
        head: now.head.clone(),
        is_commit_wanted: true,
        left: left_to_others(work, checkpoint, &baseline::changes(work)?)?,
        files: files.iter().map(logged).collect(),
        ..Completion::default()
    };
    if !files.is_empty() {
        completion.remarks.push(Remark::SavedIn(work.local(&saved_dir(work))));
    }
    if !kept.is_empty() {
        completion.warnings.push(format!(
            "not rolled back, since they may hold the user's changes or have no saved copy: {}",
            some_of(kept)
        ));
    }
    completion::commit(work, completion)
}

/// Those that git ignored then, each with whether HEAD has it now. What they held must get into no commit.
fn ignored_then<'a>(work: &Work, then: &Tree, now: &Tree, files: &'a [String]) -> Result<BTreeMap<&'a String, bool>> {
    let listed: Vec<&String> =
        files.iter().filter(|file| then.listed.contains_key(*file) && !then.dirty.contains_key(*file)).collect();
    let held = listed.iter().zip(copies::contents_in(work, then, &listed)?);
    let ignored: Vec<&String> =
        held.filter(|(_, held)| matches!(held, Held::Copied { .. })).map(|(file, _)| *file).collect();
    let at_head = tree::contents_at(&work.project, now.head.as_deref(), &ignored)?;
    let found: BTreeMap<_, _> = ignored.into_iter().zip(at_head.iter().map(Option::is_some)).collect();
    Ok(found)
}
