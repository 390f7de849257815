//! What is said of a finished step.

use super::{Completion, Fate, Logged};
use crate::app::reply::say;
use crate::base::text::{clip, some_of};
use crate::engine::{Work, checkpoint};
use crate::world::error::Result;

/// PC-EXECUTE-STEP.
pub fn report(work: &mut Work, completion: &Completion, commit: std::result::Result<&str, &str>) -> Result<()> {
    let step = &completion.step;
    match &completion.keep_finished {
        Some(_) => say!(work.reply, "{}.", completion.subject),
        None if completion.proof.is_empty() => say!(work.reply, "Added to step {step}."),
        None => say!(work.reply, "[PC-EXECUTE-STEP] Step {step} is done ({}).", clip(&completion.proof, 240)),
    }
    let describe = |file: &Logged| match file.radius.starts_with("radius:HIGH") {
        true => format!("{} {} {}", file.path, file.operation, file.radius),
        false => format!("{} {}", file.path, file.operation),
    };
    let with_fate =
        |fate: Fate| some_of(completion.files.iter().filter(|file| file.fate == fate).map(|file| &file.path));
    let mut warnings = completion.warnings.clone();
    if completion.files.is_empty() {
        say!(work.reply, "No project file changed.");
        let step = work.steps()?.into_iter().find(|other| other.id == *step && !completion.proof.is_empty());
        let named = step.map(|step| checkpoint::files_of(work, &step)).transpose()?.unwrap_or_default();
        warnings.extend((!named.is_empty()).then(|| format!("it names {}, which did not change", some_of(named))));
    } else {
        say!(work.reply, "Files: {}", some_of(completion.files.iter().map(describe)));
    }
    if !completion.adopted.is_empty() {
        say!(work.reply, "Adopted commit(s): {}", some_of(&completion.adopted));
    }
    match commit {
        Ok(hash) => say!(work.reply, "Commit {hash}: {}", completion.subject),
        Err("") => {}
        Err(why) if completion.keep_finished.is_some() => say!(work.reply, "Left uncommitted: {why}."),
        Err(why) => {
            let diff = work.local(&format!("diffs/iter-{}-step-{step}.diff", work.iteration()?));
            say!(work.reply, "Left uncommitted: {why}. The diff is in {}.", work.project.workspace.shown(&diff));
        }
    }
    let ignored = with_fate(Fate::Ignored);
    if !ignored.is_empty() {
        say!(work.reply, "Ignored by git, and so not committed: {ignored}.");
    }
    let (mixed, unlisted) = (with_fate(Fate::Mixed), with_fate(Fate::Unlisted));
    if !mixed.is_empty() && completion.keep_finished.is_none() {
        warnings.push(format!("left uncommitted, since they also hold the user's changes: {mixed}"));
    }
    if !unlisted.is_empty() {
        let which = match work.is_iterative() {
            true => "drift: new files that the plan does not list",
            false => "new files that may hold secrets or a host's settings",
        };
        warnings.push(format!("{which} were left uncommitted: {unlisted}"));
    }
    for warning in &warnings {
        say!(work.reply, "Note: {warning}.");
        work.note(&format!("step {step}: {warning}"))?;
    }
    completion.remarks.iter().for_each(|remark| work.reply.line(remark));
    if !mixed.is_empty() && completion.keep_finished.is_none() {
        let command = work.command(&format!("step done {step} --adopt <path> -m \"<why>\""));
        say!(work.reply, "If all of a file's changes are yours, or the user agrees: {command}");
    }
    if !unlisted.is_empty() {
        say!(work.reply, "To commit one: {}", work.command(&format!("step done {step} --also <path> -m \"<why>\"")));
    }
    if work.project.workspace.json.get() {
        work.reply.data["step"] = step.as_str().into();
        work.reply.data["commit"] = commit.ok().into();
        work.reply.data["files"] = completion.files.iter().map(|file| file.path.as_str()).collect();
    }
    Ok(())
}
