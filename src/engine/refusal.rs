//! The rules that an act can break. `app/render` words each one, with the command that leads on.

use crate::model::limits::Brake;
use crate::model::{Criterion, MissingDecision, State};

pub enum Refusal {
    Paused,
    Closed,
    /// `act` is as in "… belongs to EXECUTE".
    WrongState {
        state: State,
        act: String,
        allowed: Vec<State>,
    },
    /// The state follows from the steps, so it cannot be moved.
    StateFollowsSteps(State),
    /// The plan's format has no place for this.
    Unsupported(&'static str),
    CannotLeaveExplore {
        findings: usize,
        unrated: Vec<(&'static str, [&'static str; 3])>,
        too_low: Vec<(&'static str, &'static str)>,
    },
    CannotApprove(Vec<ApprovalGap>),
    NotApproved,
    /// Only an approval starts an iteration.
    ApprovalLeadsOn,
    Brake(Brake),
    /// The leash holds this step, and others can go on.
    StepLeashed(String),
    /// These files changed while several steps were under way.
    WhoseFiles {
        step: String,
        files: Vec<String>,
        /// Starting this step says that they are not the first one's.
        to_start: String,
    },
    /// These files changed, and nothing tells whose work they are.
    Unlisted {
        step: String,
        files: Vec<String>,
    },
    /// The plan gives this check, and was not approved with it on this machine.
    CheckNotApproved(String),
    NeedsConsent(String),
    NoStepReady,
    StepFinished(String),
    WrongBranch {
        own: String,
        current: String,
    },
    CannotClose(Vec<CloseObstacle>),
}

pub enum ApprovalGap {
    /// In the format's own terms.
    InPlan(String),
    Decision(MissingDecision),
    Findings,
}

pub enum CloseObstacle {
    NotApproved,
    OpenSteps(Vec<String>),
    NoCriterion,
    Unmet(Box<Criterion>),
    /// The user may overrule it.
    Objection(String),
}
