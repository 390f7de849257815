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
pub mod parts;
mod path;
mod project;
mod protocol;
mod radius;
mod recall;
mod reply;
mod resolve;
mod review;
mod rules;
mod shell_call;
mod snapshot;
mod text;
mod tidy;
mod tree;
mod view;
#[cfg(target_arch = "wasm32")]
pub mod wasm;
mod workspace;

pub use boundary::*;
pub use resolve::plan_signs;
pub use snapshot::Snapshot;

pub const VERSION: &str = env!("CARGO_PKG_VERSION");

/// The slow read that validating the project in `root` will ask for. A driver may start it before anything else.
pub fn validation_head_start(root: &str) -> Process {
    memory::sources::search(root).into_process()
}

/// Runs one command against what the request knows of the world.
pub fn run(request: &Request) -> Response {
    let program = match request.program {
        Program::Bootstrap => drop_in::bootstrap::run,
        Program::ValidatePlan => drop_in::validate_plan::run,
        Program::BlastRadius => drop_in::blast_radius::run,
        Program::EmitState => drop_in::emit::state,
        Program::EmitTemplate => drop_in::emit::template,
        Program::CompressDecisions => drop_in::compress::decisions,
        Program::CompressChangelog => drop_in::compress::changelog,
        Program::ScarScan => drop_in::scar_scan::run,
        Program::Hook => hooks::run,
        Program::Plankeep => commands::run,
        Program::Library => library::run,
        Program::Page => view::run,
    };
    respond(request, program)
}

fn respond(request: &Request, program: fn(&workspace::Workspace) -> error::Result<reply::Reply>) -> Response {
    let workspace = workspace::Workspace::new(request);
    let outcome = program(&workspace);
    workspace.respond(outcome)
}
