//! The plankeep engine: files in memory in, changed files and output out.
//!
//! Invariants:
//! - The crate does no I/O. Files, git, time, environment and randomness arrive in the [`Request`].
//! - Requests are stateless: the same request gives the same [`Response`].
//! - Parsing never fails. A half-written file yields what it plainly says.
//! - Edits splice byte ranges; nothing is rendered again.
//! - Only `wasm.rs` knows JavaScript.
//!
//! V8 compiles each function at its first call, so `#[inline(never)]` keeps one command from paying for another.

mod batch;
mod boundary;
mod catchup;
mod clock;
mod commands;
mod drop_in;
mod error;
mod format;
mod git;
mod hooks;
mod library;
mod lifecycle;
mod light;
mod limits;
mod links;
mod machine;
mod markdown;
mod memory;
mod model;
mod path;
mod project;
mod protocol;
mod radius;
mod recall;
mod reply;
mod resolve;
mod review;
mod rules;
mod snapshot;
mod text;
mod tidy;
mod tree;
mod view;
#[cfg(target_arch = "wasm32")]
pub mod wasm;
mod workspace;

pub use boundary::*;
pub use snapshot::Snapshot;

pub const VERSION: &str = env!("CARGO_PKG_VERSION");

/// The slow read that validating the project in `root` will ask for. A driver may start it before anything else.
pub fn validation_head_start(root: &str) -> Process {
    memory::sources::search(root).into_process()
}

/// Runs one command against what the request knows of the world.
pub fn run(request: &Request) -> Response {
    let workspace = workspace::Workspace::new(request);
    let program: fn(&workspace::Workspace) -> error::Result<reply::Reply> = match request.program {
        // In a smaller module, the compiler drops all that only the arms below its guard reach.
        _ if cfg!(feature = "only-gate") => drop_in::validate_plan::run,
        Program::Hook if !cfg!(feature = "only-drop-in") => hooks::run,
        _ if cfg!(feature = "only-hook") => wrong_module,
        Program::Bootstrap => drop_in::bootstrap::run,
        Program::ValidatePlan => drop_in::validate_plan::run,
        Program::BlastRadius => drop_in::blast_radius::run,
        Program::EmitState => drop_in::emit::state,
        Program::EmitTemplate => drop_in::emit::template,
        Program::CompressDecisions => drop_in::compress::decisions,
        Program::CompressChangelog => drop_in::compress::changelog,
        _ if cfg!(feature = "only-drop-in") => wrong_module,
        Program::Hook => hooks::run,
        Program::Plankeep => commands::run,
        Program::Library => library::run,
        Program::Page => view::run,
        Program::ScarScan => drop_in::scar_scan::run,
    };
    let outcome = program(&workspace);
    workspace.respond(outcome)
}

fn wrong_module(_: &workspace::Workspace) -> error::Result<reply::Reply> {
    unreachable!("the shim loads the module that has the program")
}
