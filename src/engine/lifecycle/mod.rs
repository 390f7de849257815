//! Creating, closing and retiring plans, for `plankeep` and `bootstrap.mjs` alike.

mod close;
mod prune;
mod retire;
mod worktree;

pub use close::{close, oversized_notes, prefetch_for_close};
pub use prune::prune;
pub use retire::{Retired, retire};
pub use worktree::{copy_notes_to_main, lasting_plans};
