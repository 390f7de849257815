//! What input is refused for its size, nesting or count. The table in `docs/files.md` states each.

use crate::world::error::{Result, refused};

/// Also the most text taken from standard input.
pub const PLAN_FILE_LIMIT: u32 = 16 << 20;
/// A project file that is read whole, or one of the engine's records.
pub const SOURCE_FILE_LIMIT: u32 = 256 << 20;
/// The steps of a plan, its success criteria, and the files in its folder.
pub const ITEMS_IN_PLAN: usize = 10_000;
/// Of folders in a plan's folder, and of sub-plans.
pub const DEPTH: usize = 16;

/// As in "the file is over …".
pub fn of_size(limit: u32) -> String {
    format!("the limit of {} MiB", limit >> 20)
}

/// `plan` is how to name it, and `items` what it has `count` of.
pub fn require_few(count: usize, items: &str, plan: impl FnOnce() -> String) -> Result<()> {
    if count <= ITEMS_IN_PLAN {
        return Ok(());
    }
    Err(refused(
        format!("{} has more than the limit of {ITEMS_IN_PLAN} {items}", plan()),
        "Split it into smaller plans.",
    ))
}
