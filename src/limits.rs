//! What input is refused for its size, nesting or count. The table in `docs/files.md` states each.

/// The files and folders in a plan's folder, when it is moved or copied.
pub const FILES_IN_PLAN: usize = 10_000;
pub const FOLDER_DEPTH: usize = 16;
