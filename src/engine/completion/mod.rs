//! A step that is done: what it changed, its commit and its record.

mod changes;
mod commit;
mod finish;

use std::collections::BTreeSet;

pub use changes::{Extras, Measured, lines_added, measure};
pub use commit::{commit, settle};
use serde::{Deserialize, Serialize};

use super::{Outcome, Remark, Work};
use crate::base::text::{clip, one_line};
use crate::model::{Operation, Proof, Step};
use crate::world::error::Result;

/// A fix that adds more lines than this is a sign that the approach is wrong.
const FIX_LINES: usize = 10;

#[derive(Clone, Default, Deserialize, Serialize)]
#[serde(default)]
pub struct Completion {
    pub step: String,
    /// Why the files changed, for the commit and the changelog.
    pub subject: String,
    /// None when files are only added to the step, or rolled back.
    pub proof: Option<Proof>,
    pub is_commit_wanted: bool,
    /// The files that stay the work of another started step, and that step.
    pub left: std::collections::BTreeMap<String, String>,
    /// For a rollback: the steps that stay finished.
    pub keep_finished: Option<BTreeSet<String>>,
    pub head: Option<String>,
    pub files: Vec<ChangedFile>,
    /// Changed, and left alone since nothing shows them to be the step's.
    pub unclaimed: Vec<String>,
    pub adopted: Vec<String>,
    pub lines_added: usize,
    pub has_anchors: bool,
    /// Another command finishes it, so what has changed since the commit need not be a hook's doing.
    pub was_killed: bool,
    /// To be said, and noted for the REFLECT report.
    pub warnings: Vec<String>,
    pub remarks: Vec<Remark>,
}

pub enum CommitOutcome {
    Made(String),
    NothingToCommit,
    /// The format commits only on request, and there was none.
    NotWanted,
    /// Why there is none, although there was something to commit.
    Impossible(String),
}

#[derive(Clone, Deserialize, Serialize)]
pub struct ChangedFile {
    pub path: String,
    pub operation: Operation,
    pub radius: String,
    pub decision: Option<String>,
    /// Before the commit, to tell what a hook changed.
    pub digest: String,
    pub is_untracked: bool,
    /// The commit removes it, although something is at its path.
    #[serde(default)]
    pub is_dropped: bool,
    pub fate: Fate,
}

#[derive(Clone, Deserialize, PartialEq, Serialize)]
pub enum Fate {
    Commit,
    /// It is in this commit already.
    Adopted(String),
    /// It also holds the user's work.
    #[serde(alias = "Unlisted")]
    Mixed,

    /// The plan lists it, and git ignores it.
    Ignored,
}

/// `lines_at_failure` is how many lines the step had added when its check first failed.
pub fn complete(
    work: &mut Work,
    step: &Step,
    proof: Option<Proof>,
    lines_at_failure: Option<usize>,
    extras: &Extras,
    subject: Option<&str>,
) -> Result<()> {
    let subject = subject
        .map_or_else(|| subject_of(super::planned::without_check(&step.title)), one_line)
        .replace(char::is_control, "");
    let is_commit_wanted = work.can().commits_steps || extras.commit;
    let mut completion =
        Completion { step: step.id.clone(), subject, proof, is_commit_wanted, ..Completion::default() };
    extras.log(work, &step.id)?;
    if !is_commit_wanted && work.record.baseline.is_none() {
        return finish::tick(work, completion, CommitOutcome::NotWanted);
    }
    changes::collect(work, step, &mut completion, extras)?;
    let fix = lines_at_failure.map_or(0, |lines| completion.lines_added.saturating_sub(lines));
    if fix > FIX_LINES {
        completion.warnings.push(format!("10-line rule: the fix added {fix} lines; ask whether the approach is wrong"));
    }
    // What was remarked so far would be lost with this phase of the run.
    for outcome in std::mem::take(&mut work.outcomes) {
        match outcome {
            Outcome::Remark(remark) => completion.remarks.push(remark),
            other => work.tell(other),
        }
    }
    commit(work, completion)
}

/// The file that has a step's diff, in the plan's local folder.
pub fn diff_file(iteration: u32, step: &str) -> String {
    format!("diffs/iter-{iteration}-step-{}.diff", step.replace(['/', '\\'], "-"))
}

/// A step's first clause, since the rest is usually detail that means little in a log.
fn subject_of(title: &str) -> String {
    const LONGEST: usize = 72;
    let ends = [". ", "; ", ": ", " — ", " (", ", in "].into_iter().filter_map(|mark| title.find(mark));
    let clause = ends.filter(|end| *end >= 15 && title.len() > LONGEST).min().map_or(title, |end| &title[..end]);
    clip(clause.trim_end_matches('.'), LONGEST)
}
