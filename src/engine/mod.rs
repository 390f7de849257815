//! The protocol: each bookkeeping act checks its rule, writes every file it touches, and says what comes next.

pub mod approval;
pub mod baseline;
pub mod brief;
pub mod check;
pub mod checkpoint;
pub mod closing;

pub mod comments;
pub mod completion;
pub mod contracts;
pub mod entries;
pub mod evidence;
pub mod failure;
pub mod handover;
pub mod import;
pub mod lifecycle;
pub mod metrics;
pub mod model;
pub mod moves;
pub mod next;
pub mod quoting;
pub mod readiness;
pub mod record;
mod restore;
pub mod rollback;
pub mod settings;
pub mod step_changes;
pub mod step_done;
pub mod strays;
pub mod summary;
pub mod tidy;

mod uncommitted;
pub mod undo;
mod verification_file;
mod work;

pub use step_changes::Extras;
pub use work::Work;

use crate::model::State;

/// What to do in a state, printed on entering it.
pub fn rules_of(state: State) -> &'static str {
    match state {
        State::Explore => include_str!("../app/render/states/explore.md"),
        State::Plan => include_str!("../app/render/states/plan.md"),
        State::Execute => include_str!("../app/render/states/execute.md"),
        State::Reflect => include_str!("../app/render/states/reflect.md"),
        State::Pivot => include_str!("../app/render/states/pivot.md"),
        _ => "",
    }
}
