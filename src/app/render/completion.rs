//! What is said of a finished step or a rollback: PC-EXECUTE-STEP.

use std::collections::BTreeMap;

use super::{command, commit_setting, shown};
use crate::app::reply::{Reply, say};
use crate::base::text::{clip, some_of};
use crate::engine::completion::{ChangedFile, CommitOutcome, Completion, Fate, diff_file};
use crate::engine::{Remark, Work, settings};
use crate::world::error::Result;

pub fn tell(work: &Work, done: &Completion, commit: &CommitOutcome, reply: &mut Reply) -> Result<()> {
    let (step, is_rollback) = (&done.step, done.keep_finished.is_some());
    let mark = if done.is_commit_wanted { "[PC-EXECUTE-STEP] " } else { "" };
    match &done.proof {
        Some(proof) => say!(reply, "{mark}Step {step} is done ({}).", clip(&proof.to_string(), 240)),
        None if is_rollback => say!(reply, "{}.", done.subject),
        None => say!(reply, "Added to step {step}."),
    }
    reply.data["step"] = step.as_str().into();
    if !done.is_commit_wanted {
        done.remarks.iter().for_each(|it| reply.line(&remark(work, it, step)));
        return Ok(());
    }
    let describe = |file: &ChangedFile| {
        let radius = if file.radius.starts_with("radius:HIGH") { &file.radius } else { "" };
        format!("{} {} {radius}", file.path, file.operation.spelled(&file.path))
    };
    match &done.files[..] {
        [] => say!(reply, "No project file changed."),
        files => say!(reply, "Files: {}", some_of(files.iter().map(describe))),
    }
    reply.text.extend((!done.adopted.is_empty()).then(|| format!("Adopted commit(s): {}\n", some_of(&done.adopted))));
    match commit {
        CommitOutcome::Made(hash) => say!(reply, "Commit {hash}: {}", done.subject),
        CommitOutcome::Impossible(why) if is_rollback => say!(reply, "Left uncommitted: {why}."),
        CommitOutcome::Impossible(why) => say!(
            reply,
            "Left uncommitted: {why}. The diff is in {}.",
            shown(work, &work.local(&diff_file(work.iteration()?, step)))
        ),
        CommitOutcome::NothingToCommit | CommitOutcome::NotWanted => {}
    }
    let ignored = done.with_fate(Fate::Ignored);
    reply.text.extend(
        (!ignored.is_empty()).then(|| format!("Ignored by git, and so not committed: {}.\n", some_of(&ignored))),
    );
    let mut left: BTreeMap<&String, Vec<&String>> = BTreeMap::new();
    done.left.iter().for_each(|(file, other)| left.entry(other).or_default().push(file));
    left.iter().for_each(|(other, files)| {
        say!(reply, "Left to step {other}, which was under way when they changed: {}.", some_of(files))
    });
    done.warnings.iter().for_each(|warning| say!(reply, "Note: {warning}."));
    done.remarks.iter().for_each(|it| reply.line(&remark(work, it, step)));
    if !is_rollback && !done.with_fate(Fate::Mixed).is_empty() {
        say!(reply, "If all of a file's changes are yours, or the user agrees: {}", with_option(work, step, "adopt"));
    }
    if !done.unclaimed.is_empty() || !is_rollback && !left.is_empty() {
        say!(reply, "To commit one: {}", with_option(work, step, "also"));
    }
    reply.data["commit"] = if let CommitOutcome::Made(hash) = commit { hash.as_str().into() } else { ().into() };
    reply.data["files"] = done.files.iter().map(|file| file.path.as_str()).collect();
    Ok(())
}

fn with_option(work: &Work, step: &str, option: &str) -> String {
    command(work, &format!("step done {step} --{option} <path> -m \"<why>\""))
}

pub fn remark(work: &Work, remark: &Remark, step: &str) -> String {
    match remark {
        Remark::CheckWrote(files) => {
            format!("The check wrote {}, which no step commits without `--also <path>`.", some_of(files))
        }
        Remark::Flaky => "The check failed before on the same files, so it is marked flaky.".into(),
        Remark::Untracked => format!("To track one again: {}", with_option(work, step, "adopt")),
        Remark::SavedIn(folder) => format!("What was removed is saved in {}/.", shown(work, folder)),
        Remark::Text(text) => text.clone(),
    }
}

pub fn rejection(work: &Work, step: &str, output: &str) -> Result<String> {
    let lines: Vec<&str> = output.lines().filter(|line| !line.trim().is_empty()).collect();
    let quoted: String =
        lines[lines.len().saturating_sub(15)..].iter().map(|line| format!("| {}\n", clip(line, 200))).collect();
    let setting = commit_setting(settings::commits(&work.project)?);
    Ok(format!(
        "git did not commit, so step {step} is still open, with its work in place and no attempt lost:\n{quoted}{setting} \
         `step done --subject \"<text>\"` sets the subject."
    ))
}
