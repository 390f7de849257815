//! Puts back the files that the plan changed, and only those. History is never rewritten.

use std::collections::BTreeSet;

use super::Work;
use super::baseline::{self, Changes};
use super::completion::{self, Completion, Fate, Logged};
use super::record::Checkpoint;
use super::work::Phase;
use crate::boundary::{Action, Answer};
use crate::error::{Result, refused};
use crate::git::Git;
use crate::model::Step;
use crate::path;
use crate::text::some_of;
use crate::tree::{self, ABSENT, Tree};

/// Stands for the start of the current step.
pub const UNCOMMITTED: &str = "uncommitted";

pub fn run(work: &mut Work, name: Option<&str>) -> Result<()> {
    work.project.workspace.final_because.set(Some("a rollback changes project files; it says where it saved them"));
    if let Some((Phase::Restored { checkpoint, files, kept }, answer)) = work.resumed.clone() {
        if matches!(answer, Answer::Exited(exit) if exit.code != Some(0)) {
            return Err(refused("git could not restore the files", "Check their permissions, and run this again."));
        }
        return record(work, &find(work, Some(&checkpoint))?, &files, &kept);
    }
    let checkpoint = find(work, name)?;
    let then = work.stored_tree(&checkpoint.tree)?.ok_or_else(|| unknown(work, &checkpoint.name))?;
    let (files, mut kept) = choose(work, &checkpoint)?;
    let now = work.tree()?;

    let workspace = work.project.workspace;
    let files: Vec<&String> = files.iter().collect();
    let saved = work.local(&saved_dir(work));
    let (mut restored, mut from_git) = (Vec::new(), Vec::new());
    files.iter().for_each(|file| workspace.want(crate::workspace::source_file(&path::join(&work.project.root, file))));
    for (file, before) in files.iter().zip(baseline::contents_in(work, &then, &files)?) {
        let absolute = path::join(&work.project.root, file);
        let (Some(before), Ok(current)) = (before, crate::error::tolerate(work.project.own_source(file))?) else {
            kept.push(file.to_string());
            continue;
        };
        // What is back but not committed was left by a killed rollback, or differs in its mode.
        if before == current && (then.dirty.contains_key(*file) || !now.dirty.contains_key(*file)) {
            continue;
        }
        if let Some(current) = current {
            workspace.overwrite(&path::join(&saved, file), current)?;
        }
        match before {
            None if workspace.kind(&absolute)?.is_none() => {}
            None => workspace.remove(&absolute)?,
            Some(bytes) if then.dirty.contains_key(*file) => workspace.write_source(&absolute, bytes)?,
            // Git applies the file's mode and filters.
            Some(_) => from_git.push(file.to_string()),
        }
        restored.push(file.to_string());
    }
    if !restored.is_empty() {
        work.note(&format!(
            "rolled back to {}; what that removed is in {}/",
            checkpoint.name,
            work.project.relative(&saved)
        ))?;
    }
    let source = format!("--source={}", then.head.as_deref().unwrap_or_default());
    // An index of its own leaves the user's alone, and works where .git is read-only.
    let restore =
        Git::new(&work.project.root, &["restore", "--worktree", &source]).env("GIT_INDEX_FILE", &work.local("index"));
    let processes = if from_git.is_empty() { Vec::new() } else { vec![restore.on_files(&from_git).into_process()] };
    Err(work.act(Action::Run { processes }, Phase::Restored { checkpoint: checkpoint.name, files: restored, kept }))
}

fn saved_dir(work: &Work) -> String {
    let workspace = work.project.workspace;
    format!("rolled-back/{}-{:04x}", workspace.now().date(), workspace.request.seed & 0xFFFF)
}

fn unknown(work: &Work, name: &str) -> crate::error::Stop {
    let known = some_of(work.record.checkpoints.iter().map(|checkpoint| &checkpoint.name));
    match known.is_empty() {
        true => refused(
            "no checkpoint was taken on this machine",
            "A file in checkpoints/ names the commit to restore from by hand.",
        ),
        false => refused(format!("no checkpoint is called \"{name}\""), format!("There is {known}.")),
    }
}

fn find(work: &Work, name: Option<&str>) -> Result<Checkpoint> {
    if name == Some(UNCOMMITTED) {
        let tree = work
            .record
            .baseline
            .clone()
            .ok_or_else(|| refused("no step has begun", "There is nothing to roll back."))?;
        let mut finished = BTreeSet::new();
        finished.extend(work.steps()?.into_iter().filter(Step::is_finished).map(|step| step.id));
        let (touches, iteration) = (work.record.touches.len(), work.iteration()?);
        return Ok(Checkpoint { name: UNCOMMITTED.into(), tree, touches, iteration, finished });
    }
    let number = |name: &str| crate::text::split_number(name.trim_start_matches("cp-")).map(|(number, _)| number);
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
    let Changes { now, baseline, mut ours, mixed, foreign, .. } = baseline::changes(work)?;
    theirs.extend(foreign);
    ours.extend(mixed);
    let mut others = now.differences_from(&work.project, &baseline)?;
    if let Some(rest) = &work.record.rest {
        ours = rest.ours.clone();
        theirs
            .extend(now.differences_from(&work.project, &work.stored_tree(&rest.tree)?.unwrap_or_else(Tree::default))?);
    }
    others.retain(|file| !ours.contains(file));
    theirs.extend(others);
    let listed = work.listed()?;
    for file in ours {
        // An unfinished change outside the plan's files may just as well be the user's.
        if !listed.holds(&file) {
            theirs.insert(file.clone());
        }
        files.insert(file);
    }
    let kept = files.iter().filter(|file| theirs.contains(*file)).cloned().collect();
    files.retain(|file| !theirs.contains(file) && work.project.inside(file).is_some());
    Ok((files, kept))
}

fn record(work: &mut Work, checkpoint: &Checkpoint, files: &[String], kept: &[String]) -> Result<()> {
    let now = work.tree()?;
    let then = work.stored_tree(&checkpoint.tree)?.unwrap_or_default();
    let digests = tree::digests(&work.project, files.to_vec())?;
    let logged = |file: &String| Logged {
        path: file.clone(),
        operation: format!("REVERT({})", crate::markdown::inline_text(file).replace([')', '|'], "_")),
        radius: "radius:UNKNOWN(rollback)".into(),
        decision: None,
        digest: digests.get(file).cloned().unwrap_or(ABSENT.into()),
        is_untracked: now.untracked.contains(file),
        // What was uncommitted then stays so, and what equals HEAD needs no commit.
        fate: if now.dirty.contains_key(file) && !then.dirty.contains_key(file) { Fate::Commit } else { Fate::Mixed },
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
        files: files.iter().map(logged).collect(),
        ..Completion::default()
    };
    if !files.is_empty() {
        let saved = work.project.workspace.shown(&work.local(&saved_dir(work)));
        completion.remarks.push(format!("What was removed is saved in {saved}/."));
    }
    if !kept.is_empty() {
        completion.warnings.push(format!(
            "not rolled back, since they may hold the user's changes or have no saved copy: {}",
            some_of(kept)
        ));
    }
    completion::commit(work, completion)
}
