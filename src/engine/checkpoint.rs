//! Points to roll back to.

use super::record::Checkpoint;
use super::{Work, baseline};
use crate::base::markdown::{inline_code, inline_text};
use crate::base::path;
use crate::base::text::split_number;
use crate::formats::iterative::CHECKPOINTS_DIR;
use crate::knowledge::radius::is_shared;
use crate::model::Step;
use crate::world::error::Result;

/// A step that names this many files gets a checkpoint first.
const MANY_FILES: usize = 3;

/// Returns its name.
pub fn take(work: &mut Work, why: &str) -> Result<String> {
    let on_disk = work.plan.markdown_in(CHECKPOINTS_DIR)?;
    let names = on_disk.iter().chain(work.record.checkpoints.iter().map(|checkpoint| &checkpoint.name));
    let number =
        names.filter_map(|name| Some(split_number(name.strip_prefix("cp-")?)?.0.saturating_add(1))).max().unwrap_or(0);
    let iteration = work.iteration()?;
    let name = format!("cp-{number:03}-iter{iteration}");

    let tree = baseline::tree_for_baseline(work)?;
    baseline::keep_copies(work, &tree)?;
    let files: String = work.listed()?.names().map(|file| format!("- {}\n", inline_code(file))).collect();
    let text = format!(
        "# Checkpoint {number:03} (iteration {iteration})\n\n## Created: {}\n\n## Git State: commit {}\n\n\
         ## Files That Will Change:\n{files}\n## Lockfiles snapshotted:\n- none (they are restored like any other file)\n\n\
         ## Rollback:\n`plankeep rollback {name}`\n",
        inline_text(why),
        tree.head.as_deref().unwrap_or("none"),
    );
    work.plan.write(&format!("{CHECKPOINTS_DIR}/{name}.md"), text.into_bytes())?;

    let mut finished = std::collections::BTreeSet::new();
    finished.extend(work.steps()?.into_iter().filter(Step::is_finished).map(|step| step.id));
    let checkpoint = Checkpoint {
        name: name.clone(),
        tree: work.store_tree(&tree)?,
        touches: work.record.touches.len(),
        iteration,
        finished,
    };
    work.record.checkpoints.push(checkpoint);
    work.log("CHECKPOINT", &format!("{name}: {why}"))?;
    Ok(name)
}

/// The plan's files that a step's text names.
pub fn files_of(work: &Work, step: &Step) -> Result<Vec<String>> {
    let is_named = |file: &&String| step.title.contains(path::name(file)) && file.contains(['.', '/']);
    Ok(work.listed()?.names().filter(is_named).cloned().collect())
}

/// Takes one if the current step is risky, unless nothing has happened since the last.
pub fn before_current_step(work: &mut Work) -> Result<()> {
    let Some(step) = work.current_step()? else { return Ok(()) };
    let files = files_of(work, &step)?;
    let why = if step.irreversible {
        "is irreversible"
    } else if step.risk.as_deref() == Some("high") {
        "is risky"
    } else if files.len() >= MANY_FILES {
        "changes several files"
    } else if files.iter().any(|file| is_shared(file)) {
        "changes shared code"
    } else {
        return Ok(());
    };
    if work.record.checkpoints.last().is_none_or(|last| last.touches != work.record.touches.len()) {
        let name = take(work, &format!("before step {}, which {why}", step.id))?;
        work.reply.line(&format!("Checkpoint {name} taken: step {} {why}.", step.id));
    }
    Ok(())
}

/// Each checkpoint on disk, with its commit and reason.
pub fn listing(work: &Work) -> Result<Vec<String>> {
    let names = work.plan.markdown_in(CHECKPOINTS_DIR)?;
    names.iter().for_each(|name| work.plan.want(&[&path::join(CHECKPOINTS_DIR, name)]));
    let describe = |name: &String| {
        let file = work.plan.read(&path::join(CHECKPOINTS_DIR, name))?;
        let field = |label| file.iter().flat_map(|file| file.lines()).find_map(|line| line.field(label)).unwrap_or("?");
        Ok(format!(
            "{} ({}): {}",
            name.trim_end_matches(".md"),
            crate::base::text::cut(field("Git State"), 14),
            field("Created")
        ))
    };
    names.iter().map(describe).collect()
}
