//! The protocol, once for every format. Each act checks its rule, records what happened, and gives typed outcomes.

pub mod approval;
pub mod baseline;
pub mod branch;
pub mod check;
pub mod checkpoint;
pub mod closing;
pub mod comments;
pub mod completion;
pub mod copies;
pub mod edit_guard;
pub mod evidence;
pub mod forbidden_edits;
pub mod handover;
pub mod leash;
pub mod lifecycle;
pub mod metrics;
pub mod moves;
pub mod next;
pub mod notes;
mod outcome;
pub mod record;
mod refusal;
mod restore;
pub mod revise;
pub mod rollback;
pub mod settings;
mod started;
pub mod steps;
pub mod terms;
pub mod tidy;
pub mod uncommitted;
pub mod undo;
mod work;

pub use outcome::{NoResult, Outcome, Remark, Risk, Screen};
pub use refusal::{ApprovalGap, CloseObstacle, Refusal};
pub use work::{AGENT, Frontend, Work};
