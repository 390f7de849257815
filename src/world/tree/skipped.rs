//! The folders that hold none of a project's own source.

use crate::base::path;
use crate::world::project::PLANS;

/// Other people's code, and the folders of agents and tools, whether or not they are ignored.
pub const SKIPPED_ANYWHERE: [&str; 20] = [
    "node_modules",
    "__pycache__",
    ".git",
    ".hg",
    ".svn",
    ".jj",
    ".venv",
    ".tox",
    ".cache",
    ".next",
    ".idea",
    ".agents",
    ".claude",
    ".codex",
    ".copilot",
    ".cursor",
    ".gemini",
    ".opencode",
    ".pi",
    ".planning",
];

/// Deeper down, folders with these names are often source.
pub const SKIPPED_AT_ROOT: [&str; 6] = [PLANS, "dist", "build", "target", "vendor", "out"];

/// What a walk of the project need not enter.
pub fn not_walked() -> Vec<String> {
    SKIPPED_ANYWHERE.map(String::from).into_iter().chain([["/", PLANS].concat()]).collect()
}

pub fn is_skipped(path: &str) -> bool {
    let mut folders = path::folders(path).peekable();
    folders.peek().is_some_and(|top| SKIPPED_AT_ROOT.contains(top)) || folders.any(|f| SKIPPED_ANYWHERE.contains(&f))
}
