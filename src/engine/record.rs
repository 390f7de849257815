//! What the engine itself saw: evidence, trees and checks. It stays on this machine, in `plans/.local/<plan>/`.
//! The Markdown is the truth about a plan; this is the only proof that a check ran.

use std::collections::BTreeSet;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::Work;
use super::completion::Completion;
use super::evidence::Evidence;
use super::metrics::Round;
use crate::world::error::{ErrorKind, Result};
use crate::world::workspace::Workspace;

pub const FORMAT: u32 = 1;

/// The name of a stored [`crate::world::tree::Tree`].
pub type TreeId = String;

#[derive(Default, Deserialize, Serialize)]
#[serde(default)]
pub struct Record {
    pub format: u32,
    /// The tree that the current step's changes are measured from.
    pub baseline: Option<TreeId>,
    /// Where the work was put down, on leaving EXECUTE or pausing. What changes after it is the user's.
    pub rest: Option<Rest>,
    /// The tree since which edits have been forbidden.
    pub watched: Option<TreeId>,
    /// The tree when a command last left a light plan's approval holding.
    pub last_approved: Option<TreeId>,
    pub paused: bool,
    /// Where the plan was last worked on, unless an approval has tied it to a branch.
    pub branch: Option<String>,
    /// Uncommitted files that hold only the plan's work.
    pub carried: BTreeSet<String>,
    /// Untracked files that a check wrote.
    pub check_made: BTreeSet<String>,
    /// Each change to a file since the first approval, in order.
    pub touches: Vec<Touch>,
    pub checkpoints: Vec<Checkpoint>,
    /// The last failed run of each check that has not passed since.
    pub failures: Vec<Run>,
    /// The checks that were started in the background and not yet collected.
    pub jobs: Vec<Run>,
    /// How each step of this iteration was shown to be done.
    pub proofs: Vec<(String, String)>,
    pub evidence: Vec<Evidence>,
    pub rounds: Vec<Round>,
    /// The commands in the plan's steps when the user last approved it here. An approval in its files may be a clone's.
    pub approved_checks: BTreeSet<String>,
    /// A commit that was about to be made.
    pub pending: Option<Completion>,
}

#[derive(Clone, Deserialize, Serialize)]
pub struct Rest {
    pub tree: TreeId,
    /// The current step's changes until then.
    pub ours: BTreeSet<String>,
}

#[derive(Deserialize, Serialize)]
pub struct Touch {
    pub path: String,
    pub by_user: bool,
}

#[derive(Clone, Deserialize, Serialize)]
pub struct Checkpoint {
    pub name: String,
    pub tree: TreeId,
    /// How many touches came before it.
    pub touches: usize,
    pub iteration: u32,
    /// The steps that were finished.
    pub finished: BTreeSet<String>,
}

/// One run of a check.
#[derive(Clone, Default, Deserialize, Serialize)]
#[serde(default)]
pub struct Run {
    /// What it checks, such as `step 2`.
    pub subject: String,
    pub command: String,
    pub tree: TreeId,
    /// Names a job.
    pub token: String,
    /// The lines that the step had added when its check first failed.
    pub lines_added: usize,
}

/// Whether the plan is paused, for much less than reading the whole record.
pub fn says_paused(work: &Work) -> Result<bool> {
    #[derive(Deserialize)]
    struct Part {
        #[serde(default)]
        paused: bool,
    }
    Ok(load(work.project.workspace, &work.local(super::work::RECORD))?.is_some_and(|part: Part| part.paused))
}

pub fn load<T: DeserializeOwned>(workspace: &Workspace, path: &str) -> Result<Option<T>> {
    let Some(bytes) = workspace.source(path)? else { return Ok(None) };
    serde_json::from_slice(&bytes).map(Some).map_err(|error| {
        let message = format!("cannot read {}: it is damaged at line {}", workspace.shown(path), error.line());
        ErrorKind::Unreadable.stop(message, "Delete it. The plan stays, and its checks have to be run again.")
    })
}

pub fn to_json(value: &impl Serialize) -> Vec<u8> {
    serde_json::to_vec(value).expect("plain data")
}
