//! Writes a finished step into the plan, and starts measuring the next.

use std::collections::BTreeSet;

use super::report::report;
use super::{Completion, Fate, Logged};
use crate::base::markdown::{inline_code, inline_text};
use crate::base::text::some_of;
use crate::engine::record::{Rest, Touch};
use crate::engine::{Work, baseline, failure, metrics};
use crate::formats::iterative::changelog::UNCOMMITTED;
use crate::formats::iterative::state::MANIFEST;
use crate::formats::iterative::{CHANGELOG, state};
use crate::model::{Status, Step};
use crate::world::error::Result;
use crate::world::tree;

/// `commit` is its hash, or why there is none.
pub fn finish(work: &mut Work, mut completion: Completion, commit: std::result::Result<&str, &str>) -> Result<()> {
    work.record.pending = None;
    if work.is_iterative() {
        write_logs(work, &completion, commit.ok())?;
    }
    let now = baseline::tree_for_baseline(work)?;
    let after = tree::digests(&work.project, if commit.is_ok() { completion.to_commit() } else { Vec::new() })?;
    let by_hook =
        completion.files.iter().filter(|file| after.get(&file.path).is_some_and(|digest| *digest != file.digest));
    let by_hook = some_of(by_hook.map(|file| &file.path));
    completion
        .warnings
        .extend((!by_hook.is_empty() && !completion.was_killed).then(|| format!("a git hook changed {by_hook}")));
    if work.is_iterative() {
        completion.warnings.extend(metrics::update_budget(work)?);
    }

    for file in &completion.files {
        // A new file that nobody has claimed is not the plan's to roll back.
        if file.fate != Fate::Unlisted {
            work.record.touches.push(Touch { path: file.path.clone(), by_user: false });
        }
        if file.fate != Fate::Mixed && !file.is_dropped {
            work.record.carried.insert(file.path.clone());
        }
    }
    let is_step = !completion.proof.is_empty();
    move_baseline(work, &completion, &now, commit.is_ok())?;

    report(work, &completion, commit)?;
    if let Some(keep) = &completion.keep_finished {
        work.record.proofs.retain(|(step, _)| keep.contains(step));
        let reopen = |step: &mut Step| step.status = Status::Pending;
        work.update_steps(|steps| steps.iter_mut().filter(|step| !keep.contains(&step.id)).for_each(reopen))?;
    } else if is_step {
        tick(work, &completion)?;
    }
    Ok(())
}

/// Work that this completion did not cover, or that came after it, is the current step's.
fn move_baseline(work: &mut Work, completion: &Completion, now: &tree::Tree, is_committed: bool) -> Result<()> {
    let mut covered = BTreeSet::new();
    covered.extend(completion.files.iter().map(|file| &file.path));
    let (mut unfinished, mut theirs) = (BTreeSet::new(), BTreeSet::new());
    if let Some(rest) = &work.record.rest {
        unfinished = rest.ours.clone();
        theirs = now.differences_from(&work.project, &work.stored_tree(&rest.tree)?.unwrap_or_default())?;
    } else if completion.proof.is_empty() {
        let changes = baseline::changes(work)?;
        unfinished = changes.ours;
        baseline::note_theirs(work, changes.foreign);
    } else if let Some(id) = work.record.baseline.as_ref().filter(|_| is_committed) {
        // After a kill, the next step may have begun before this one is recorded.
        let (then, listed) = (work.stored_tree(id)?.unwrap_or_default(), work.listed()?);
        let is_new = |file: &&String| !then.dirty.contains_key(*file) && listed.holds(file);
        let is_work = |file: &&String| !work.is_check_output(file, &listed, now);
        unfinished.extend(now.dirty.keys().filter(is_new).filter(is_work).cloned());
        covered.clear();
        covered.extend(completion.files.iter().filter(|file| file.is_dropped).map(|file| &file.path));
    }
    unfinished.retain(|path| !covered.contains(path));
    theirs.retain(|path| !covered.contains(path));
    baseline::set(work, now.clone(), &unfinished, &theirs)?;
    if work.record.rest.is_some() {
        work.record.rest = Some(Rest { tree: work.store_tree(now)?, ours: unfinished });
    }
    Ok(())
}

pub fn tick(work: &mut Work, completion: &Completion) -> Result<()> {
    let steps = work.steps()?;
    let Some(step) = steps.iter().find(|step| step.id == completion.step) else { return Ok(()) };
    if work.is_iterative() && !work.state_file()?.failures_of(&step.id).is_empty() {
        let files = some_of(completion.files.iter().map(|file| &file.path));
        failure::log(
            work,
            step,
            "fixed",
            &format!("{} after changing {files} — {}", completion.proof, completion.subject),
        )?;
    }
    work.record.proofs.retain(|(step, _)| *step != completion.step);
    work.record.proofs.push((completion.step.clone(), completion.proof.clone()));
    work.model().set_status(work, step, Status::Done, &completion.proof)
}

fn write_logs(work: &Work, completion: &Completion, commit: Option<&str>) -> Result<()> {
    if completion.files.is_empty() {
        return Ok(());
    }
    let (time, iteration, step) = (work.project.workspace.now().timestamp(), work.iteration()?, &completion.step);
    let (mut changes, mut manifest) = (Vec::new(), Vec::new());
    for file in &completion.files {
        let commit = match &file.fate {
            Fate::Commit => commit,
            Fate::Adopted(hash) => Some(hash.as_str()),
            Fate::Mixed | Fate::Unlisted | Fate::Ignored => None,
        };
        let Logged { operation, radius, .. } = file;
        let path = inline_text(&file.path).replace('|', "%7C");
        let (decision, reason) = (file.decision.as_deref().unwrap_or("-"), inline_text(&completion.subject));
        let hash = commit.unwrap_or(UNCOMMITTED);
        changes.push(format!(
            "{time} | iter-{iteration}/step-{step} | {hash} | {path} | {operation} | {radius} | {decision} | {reason}"
        ));
        let verb = [("CREATE", "CREATED"), ("DELETE", "DELETED"), ("REVERT", "REVERTED")]
            .into_iter()
            .find(|(op, _)| operation.starts_with(op));
        let (mark, place) = commit.map_or((" ", UNCOMMITTED.into()), |hash| ("x", format!("committed {hash}")));
        manifest.push(format!(
            "- [{mark}] {} — {} (step {step}, {place})",
            inline_code(&file.path),
            verb.map_or("MODIFIED", |(_, verb)| verb)
        ));
    }
    work.plan.edit(CHANGELOG, |_, edit| {
        edit.append_lines(changes.join("\n"));
    })?;
    work.edit_state(|_, edit| {
        edit.add_to(MANIFEST, &manifest.join("\n"), state::is_empty_list);
    })
}
