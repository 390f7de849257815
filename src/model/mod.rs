//! What every plan has, whatever its format, and the rules that can be judged without reading a file.

mod approval;
mod capabilities;
mod change;
mod criterion;
mod diagnostic;
mod edit;
mod event;
pub mod limits;
mod next_action;
mod notes;
mod plan;
mod state;
pub mod step;

pub use approval::{Approval, ApprovalTerms};
pub use capabilities::Capabilities;
pub use change::{FileChange, Operation, Totals};
pub use criterion::{Criterion, Evidence, Method, Verdict};
pub use diagnostic::{Diagnostic, Severity};
pub use edit::{Applied, Closing, Edit, Results};
pub use event::{Event, Fact, Proof, merged};
pub use next_action::{MissingDecision, NextAction, Turn, TurnOutcome};
pub use notes::{Critique, Decision, Finding, LoggedDecision, MIN_FINDINGS, Notes, Pivot};
pub use plan::{Plan, section};
pub use state::{State, Transition};
pub use step::{Status, Step, current, tally};
