//! The one thing to do next.

use super::{Approval, Step};

pub enum NextAction {
    /// The plan is paused.
    Resume,
    /// The user has asked for changes, in the comments with these numbers.
    AnswerComments(Vec<u32>),
    Explore {
        findings_left: usize,
    },
    RateExploration,
    WritePlan(Option<MissingDecision>),
    Decide(MissingDecision),
    /// None for a plan that is ready for its first approval in this iteration.
    Approve(Option<Approval>),
    AddSteps,
    DoStep(Step),
    /// The step's check is running in the background.
    CollectCheck {
        step: Step,
        command: String,
    },
    AskConsent(Step),
    /// Two fixes have failed.
    AskPastLeash(Step),
    /// No step can begin while this one is failed or blocked.
    Unblock(Step),
    EnterSubPlan {
        step: Step,
        name: String,
    },
    Reflect,
    /// The plan left EXECUTE with this step open.
    ReturnToStep(Step),
    Verify {
        number: usize,
        text: String,
        is_stale: bool,
    },
    FixCriterion(usize),
    Close,
    ChooseDirection,
    /// The plan has used up its iterations or rounds.
    Abandon,
    /// Another branch is checked out than this one, which the plan is pinned to.
    LeaveOtherBranch(String),
    FinishClose,
    MendState,
    MendDependencies,
    /// For a plan that agents take turns at writing. `is_default` tells whether a command finds it unnamed.
    TakeTurn {
        turn: Turn,
        is_default: bool,
    },
    Nothing,
}

#[derive(Clone, Copy)]
pub enum MissingDecision {
    Approach,
    Decomposition,
}

pub enum Turn {
    /// An agent is to be given this prompt.
    Write(String),
    LogVerdict {
        round: u32,
        verdict: &'static str,
    },
    /// This file gives no verdict that can be trusted.
    NoVerdict(String),
    Failed(String),
    Over(TurnOutcome),
}

pub struct TurnOutcome {
    pub result: String,
    pub log: String,
    /// The file of the last plan that was written.
    pub plan: Option<String>,
    /// The file of the plan that the reviewer or the user has approved.
    pub approved: Option<String>,
    /// The objections that a later round met.
    pub answered: Vec<String>,
    /// Whether it is about a plan that existed before, which is then the one to approve.
    pub is_in_place: bool,
}
