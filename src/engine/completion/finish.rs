//! Records a finished step, and starts measuring the next.

use std::collections::BTreeSet;

use super::{CommitOutcome, Completion, Fate};
use crate::base::text::some_of;
use crate::engine::record::{Suspended, Touch};
use crate::engine::{Outcome, Work, baseline, checkpoint, leash, started, steps};
use crate::model::{Edit, Fact, FileChange, Status};
use crate::world::error::Result;
use crate::world::tree;

pub fn finish(work: &mut Work, mut completion: Completion, commit: CommitOutcome) -> Result<()> {
    work.record.pending = None;
    let hash = if let CommitOutcome::Made(hash) = &commit { Some(hash) } else { None };
    let now = baseline::tree_for_baseline(work)?;
    let after =
        tree::digests(&work.project, if hash.is_some() { completion.with_fate(Fate::Commit) } else { Vec::new() })?;
    let by_hook =
        completion.files.iter().filter(|file| after.get(&file.path).is_some_and(|digest| *digest != file.digest));
    let by_hook = some_of(by_hook.map(|file| &file.path));
    completion
        .warnings
        .extend((!by_hook.is_empty() && !completion.was_killed).then(|| format!("a git hook changed {by_hook}")));
    if completion.proof.is_some() && !work.can().lists_files {
        let earlier = work.record.touches.iter().rev().take_while(|touch| touch.by_user).map(|touch| &touch.path);
        let earlier = some_of(earlier.filter(|file| now.dirty.contains_key(*file)).collect::<BTreeSet<_>>());
        completion.warnings.extend(
            (!earlier.is_empty())
                .then(|| format!("taken for the user's, and not committed without --adopt: {earlier}")),
        );
    }
    let remarks = log_changes(work, &completion, hash)?;
    completion.warnings.extend(remarks);
    for file in &completion.files {
        work.record.touches.push(Touch { path: file.path.clone(), by_user: false });
        if file.fate != Fate::Mixed && !file.is_dropped {
            work.record.carried.insert(file.path.clone());
        }
    }
    // A later `--also` can still take these whole.
    work.record.carried.extend(completion.unclaimed.iter().cloned());
    move_baseline(work, &completion, &now, hash.is_some())?;
    if completion.is_commit_wanted {
        add_warnings(work, &mut completion)?;
        completion
            .warnings
            .iter()
            .try_for_each(|warning| work.note(&format!("step {}: {warning}", completion.step)))?;
    }
    tick(work, completion, commit)
}

fn log_changes(work: &Work, completion: &Completion, hash: Option<&String>) -> Result<Vec<String>> {
    let change = |file: &super::ChangedFile| FileChange {
        path: file.path.clone(),
        operation: file.operation,
        radius: file.radius.clone(),
        decision: file.decision.clone(),
        commit: match &file.fate {
            Fate::Commit => hash.cloned(),
            Fate::Adopted(hash) => Some(hash.clone()),
            Fate::Mixed | Fate::Ignored => None,
        },
    };
    if completion.files.is_empty() {
        return Ok(Vec::new());
    }
    let fact =
        Fact::Changed { subject: completion.subject.clone(), files: completion.files.iter().map(change).collect() };
    work.log_event(work.event(Some(&completion.step), fact)?)
}

fn add_warnings(work: &Work, completion: &mut Completion) -> Result<()> {
    let step = work
        .plan()?
        .step(&completion.step)
        .filter(|_| completion.files.is_empty() && completion.proof.is_some())
        .cloned();
    let named = some_of(step.map(|step| checkpoint::files_of(work, &step)).transpose()?.unwrap_or_default());
    let (mixed, unlisted) = (some_of(completion.with_fate(Fate::Mixed)), some_of(&completion.unclaimed));

    completion.warnings.extend(
        [
            (!named.is_empty()).then(|| format!("it names {named}, which did not change")),
            (!mixed.is_empty() && completion.keep_finished.is_none())
                .then(|| format!("left uncommitted, since they also hold the user's changes: {mixed}")),
            (!unlisted.is_empty())
                .then(|| format!("left uncommitted, since they may be secrets or a tool's own: {unlisted}")),
        ]
        .into_iter()
        .flatten(),
    );
    Ok(())
}

/// Work that this completion did not cover, or that came after it, is the current step's.
fn move_baseline(work: &mut Work, completion: &Completion, now: &tree::Tree, is_committed: bool) -> Result<()> {
    let mut covered: BTreeSet<_> = completion.files.iter().map(|file| &file.path).collect();
    let (mut unfinished, mut theirs) = (BTreeSet::new(), BTreeSet::new());
    if let Some(rest) = &work.record.suspended {
        unfinished = rest.ours.clone();
        theirs = now.differences_from(&work.project, &work.stored_tree_or_empty(&rest.tree)?)?;
    } else if completion.proof.is_none() {
        let changes = baseline::changes(work)?;
        unfinished = changes.ours;
        baseline::note_theirs(work, changes.foreign);
    } else if let Some(id) = work.record.baseline.as_ref().filter(|_| is_committed) {
        // After a kill, the next step may have begun before this one is recorded.
        let (then, listed) = (work.stored_tree_or_empty(id)?, work.listed()?);
        let is_new = |file: &&String| !then.dirty.contains_key(*file) && listed.holds(file);
        let is_work = |file: &&String| !work.is_check_output(file, &listed, now);
        unfinished.extend(now.dirty.keys().filter(is_new).filter(is_work).cloned());
        covered.clear();
        covered.extend(completion.files.iter().filter(|file| file.is_dropped).map(|file| &file.path));
    }
    unfinished.extend(completion.left.keys().cloned());
    unfinished.retain(|path| !covered.contains(path));
    theirs.retain(|path| !covered.contains(path));
    baseline::set(work, now.clone(), &unfinished, &theirs)?;
    if work.record.suspended.is_some() {
        work.record.suspended = Some(Suspended { tree: work.store_tree(now)?, ours: unfinished });
    }
    Ok(())
}

/// Gives the steps their new status.
pub fn tick(work: &mut Work, completion: Completion, commit: CommitOutcome) -> Result<()> {
    let (plan, Completion { step: id, subject, proof, keep_finished, files, left, .. }) =
        (work.plan()?, completion.clone());
    work.tell(Outcome::Completed(Box::new(completion), commit));
    if let Some(keep) = keep_finished {
        let is_reopened = |step: &&crate::model::Step| step.is_finished() && !keep.contains(&step.id);
        let reopened: Vec<String> = plan.steps.iter().filter(is_reopened).map(|step| step.id.clone()).collect();
        // Steps that were begun after those have lost their work too.
        let is_begun = |step: &&crate::model::Step| step.status == Status::InProgress && !reopened.is_empty();
        let begun = plan.steps.iter().filter(is_begun).map(|step| step.id.clone());
        let ids: Vec<String> = reopened.iter().cloned().chain(begun).collect();
        work.apply(Edit::SetStatus { ids: &ids, status: Status::Pending, note: "rolled back" }, "that status")?;
        work.log(None, Fact::RolledBack { subject, reopened })?;
    } else if let Some((step, proof)) = plan.step(&id).zip(proof) {
        if !leash::tried(work, &id)?.is_empty() {
            let files = some_of(files.iter().map(|file| &file.path));
            work.log(Some(&id), Fact::Fixed { text: format!("{proof} after changing {files} — {subject}") })?;
        }
        steps::set_status(work, step, Status::Done, &proof.to_string(), Fact::Done { subject, proof: Some(proof) })?;
    } else {
        return Ok(());
    }
    started::after_completion(work, &left)?;
    work.record.before_baseline = Some(checkpoint::finished_steps(work)?);
    Ok(())
}
