//! Creating, closing, listing and retiring plans, for `plankeep` and `bootstrap.mjs` alike.

mod close;
mod create;

mod glance;
mod list;
mod prune;
mod retire;
mod worktree;

pub use close::{close, size_notices, want_for_close};
pub use create::create;
pub use glance::Glance;
pub use list::list;
pub use prune::prune;
pub use retire::retire;
pub use worktree::{copy_archived_to_main, copy_notes_to_main, copy_to_main, lasting_plans};

pub use crate::formats::shared::gitignore::{self, ignore_unless_tracked};
pub use crate::world::folder::files_in;
pub use crate::world::tree::{are_private, seen_by_git};
