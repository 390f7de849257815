//! Creating, closing, listing and retiring plans, for `plankeep` and `bootstrap.mjs` alike.

mod close;
mod create;
mod folder;
mod gitignore;
mod glance;
mod list;
mod prune;
mod retire;
mod worktree;

pub use close::{close, size_notices, want_for_close};
pub use create::create;
pub use folder::files_in;
pub use gitignore::{are_private, ignore_unless_tracked, seen_by_git};
pub use glance::Glance;
pub use list::list;
pub use prune::prune;
pub use retire::retire;
pub use worktree::{copy_archived_to_main, copy_notes_to_main, copy_to_main, lasting_plans};
