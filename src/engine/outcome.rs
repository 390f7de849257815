//! What an act came to. `app/render` turns these into text and JSON.

use serde::{Deserialize, Serialize};

use super::closing::Closed;
use super::completion::{CommitOutcome, Completion};
use super::forbidden_edits::ForbiddenEdits;
use crate::model::{Applied, Criterion, State, Step};

pub enum Outcome {
    Entered(State),
    /// The user is to be shown this before they decide.
    Show(Screen),
    /// The plan was sent back for changes, this many times in a row.
    SentBack(usize),
    Approved {
        digest: String,
        iteration: u32,
    },
    ApprovalHolds,
    /// The lines that differ from the last approval, each with its sign.
    ChangedSinceApproval(Vec<String>),

    FindingAdded(Applied),
    FindingCorrected(Applied),
    AtlasContradicted,
    ReviewAdded(Applied),
    DecisionAdded(Option<String>),
    StepAdded(String),
    StepRenamed(String),
    /// With the parts of the plan that went with it.
    StepRemoved(String, Vec<String>),

    FailureRecorded(String),
    Skipped(String),
    Blocked(String),
    /// A step that is done has this many unticked items.
    OpenItems(usize),
    FixesLeft(usize),

    CheckRunning,
    NoResult(NoResult),
    /// `step` is None for a criterion's check. `is_repeat` means that it cost no attempt.
    CheckFailed {
        step: Option<String>,
        ending: String,
        output: String,
        log: String,
        is_repeat: bool,
    },
    CheckPassed {
        output: String,
    },
    Verified(Vec<Criterion>),
    /// A step is done, files were added to one, or a rollback has landed.
    Completed(Box<Completion>, CommitOutcome),
    CommitRejected {
        step: String,
        output: String,
    },
    CheckpointTaken {
        name: String,
        before: Option<(String, Risk)>,
    },
    /// Facts were noted in this file.
    FactsAdded(String),
    Closed(Box<Closed>),

    ForbiddenEdits(ForbiddenEdits),
    /// Files that the plan lists had changes from outside a step.
    UsersChanges(Vec<String>),
    /// Files that it does not list had changed when a step was started.
    OutsideChanges(Vec<String>),
    BranchAdopted(String),
    Remark(Remark),
}

pub enum Screen {
    Exploration,
    Approval,
    Leash(Step),
    Reflection,
    /// The checks that the plan proposes.
    Strategy,
    Pivot,
}

/// Something said in passing. It is stored while a commit is made, to be said after it.
#[derive(Clone, Deserialize, Serialize)]
pub enum Remark {
    CheckWrote(Vec<String>),
    Flaky,
    /// A file was taken out of git, and could be tracked again.
    Untracked,
    /// The folder that has what a rollback removed.
    SavedIn(String),
    /// From a format or from the project's memory, in its own words.
    Text(String),
}

/// Why a check gave neither a pass nor a failure. None of these costs an attempt.
pub enum NoResult {
    ShellFoundNoProgram(String),
    Interrupted,
    CannotStart { program: String, code: String },
    NoProgram(String),
    FilesChanged(Vec<String>),
}

/// Why a step gets a checkpoint first.
#[derive(Clone, Copy)]
pub enum Risk {
    Irreversible,
    MarkedHigh,
    ManyFiles,
    SharedCode,
}

impl Risk {
    /// As in "step 2 …". The checkpoint's own record has it too.
    pub fn predicate(self) -> &'static str {
        ["is irreversible", "is risky", "changes several files", "changes shared code"][self as usize]
    }
}
