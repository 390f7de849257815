//! A step that is done: what it changed, its commit, its record and its report.

mod commit;
mod finish;
mod report;

use std::collections::BTreeSet;

pub use commit::{commit, settle};
use serde::{Deserialize, Serialize};

use super::Work;
use super::check::{self, Outcome};
use super::step_changes::{self, Extras};
use crate::app::reply::say;
use crate::base::markdown::inline_code;
use crate::base::text::{clip, one_line};
use crate::model::Step;
use crate::world::error::Result;

/// A fix that adds more lines than this is a sign that the approach is wrong.
const FIX_LINES: usize = 10;

#[derive(Clone, Default, Deserialize, Serialize)]
#[serde(default)]
pub struct Completion {
    pub step: String,
    /// Why the files changed, for the commit and the changelog.
    pub subject: String,
    /// How the step was shown to be done. Empty when files are only added to it, or rolled back.
    pub proof: String,
    /// For a rollback: the steps that stay finished.
    pub keep_finished: Option<BTreeSet<String>>,
    pub head: Option<String>,
    pub files: Vec<Logged>,
    pub adopted: Vec<String>,
    pub lines_added: usize,
    pub has_anchors: bool,
    /// Another command finishes it, so what has changed since the commit need not be a hook's doing.
    pub was_killed: bool,
    /// To be said, and noted for the REFLECT report.
    pub warnings: Vec<String>,
    /// Only to be said.
    pub remarks: Vec<String>,
}

#[derive(Clone, Deserialize, Serialize)]
pub struct Logged {
    pub path: String,
    pub operation: String,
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
    Mixed,
    /// It is new, and not in the plan.
    Unlisted,
    /// The plan lists it, and git ignores it.
    Ignored,
}

pub enum Proof<'a> {
    Check(&'a Outcome),
    Observed(&'a str),
    /// The step was done already.
    Earlier,
}

pub fn complete(work: &mut Work, step: &Step, proof: Proof, extras: &Extras, subject: Option<&str>) -> Result<()> {
    let subject = subject.map_or_else(|| subject_of(&step.title), one_line).replace(char::is_control, "");
    let mut completion = Completion { step: step.id.clone(), subject, ..Completion::default() };
    extras.log(work, &step.id)?;
    let commits = work.is_iterative() || extras.commit;
    if commits {
        step_changes::collect(work, &mut completion, extras, matches!(proof, Proof::Earlier))?;
    }

    let name = format!("step {}", step.id);
    let first_failure = work.record.failures.iter().find(|failure| failure.subject == name);
    let fix = first_failure.map_or(0, |failure| completion.lines_added.saturating_sub(failure.lines_added));
    if fix > FIX_LINES {
        completion.warnings.push(format!("10-line rule: the fix added {fix} lines; ask whether the approach is wrong"));
    }
    match proof {
        Proof::Check(outcome) => {
            outcome.remember(work, 0)?;
            completion.proof = format!("{}: {}", inline_code(&clip(&outcome.run.command, 200)), outcome.ending);
        }
        Proof::Observed(text) => {
            check::forget_failure(work, &name, "--observed", false)?;
            completion.proof = format!("observed: {}", one_line(text));
        }
        Proof::Earlier => {}
    }
    if !commits {
        say!(work.reply, "Step {} is done ({}).", step.id, clip(&completion.proof, 240));
        work.reply.data["step"] = step.id.as_str().into();
        return finish::tick(work, &completion);
    }
    // What was said so far would be lost with this phase of the run.
    completion.remarks.extend(std::mem::take(&mut work.reply.text).lines().map(String::from));
    commit(work, completion)
}

/// A step's first clause, since the rest is usually detail that means little in a log.
fn subject_of(title: &str) -> String {
    const LONGEST: usize = 72;
    let ends = [". ", "; ", ": ", " — ", " (", ", in "].into_iter().filter_map(|mark| title.find(mark));
    let clause = ends.filter(|end| *end >= 15 && title.len() > LONGEST).min().map_or(title, |end| &title[..end]);
    clip(clause.trim_end_matches('.'), LONGEST)
}
