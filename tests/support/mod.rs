//! Reads and runs the cases in `tests/cases/`, whose README gives the format.

mod assertions;
mod files;
mod interpreter;
mod parse;
mod pattern;
mod variables;

use std::collections::BTreeMap;

use plankeep::Output;

pub use interpreter::run;
#[cfg(not(target_arch = "wasm32"))]
pub use parse::Case;
pub use parse::load;

pub const REPOSITORY: &str = env!("CARGO_MANIFEST_DIR");
pub const CASES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cases");

pub type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

/// Contents by path. A folder's path ends in `/`.
pub type Tree = BTreeMap<String, Vec<u8>>;

/// `git`, or one of the scripts, named without its extension.
#[derive(Clone, Default)]
pub struct Command {
    pub program: String,
    pub args: Vec<String>,
    pub cwd: String,
    pub env: Vec<(String, String)>,
    pub input: String,
}

/// Where a case runs. Paths are absolute, with `/` on every platform.
pub trait Project {
    fn root(&self) -> &str;
    fn read(&self, path: &str) -> Result<Vec<u8>>;
    /// Makes the folders above the file too.
    fn write(&mut self, path: &str, bytes: &[u8]) -> Result;
    /// Everything under `dir`, by relative path.
    fn tree(&self, dir: &str, with_git: bool) -> Result<Tree>;
    fn run(&mut self, command: &Command) -> Result<Output>;
}

/// Joins a relative path to `dir`, and resolves its `.` and `..`.
fn join(dir: &str, path: &str) -> String {
    if path.starts_with('/') || std::path::Path::new(path).is_absolute() {
        return path.into();
    }
    let mut parts: Vec<&str> = dir.split('/').collect();
    for part in path.split('/') {
        match part {
            "" | "." => {}
            ".." => drop(parts.pop()),
            name => parts.push(name),
        }
    }
    parts.join("/")
}
