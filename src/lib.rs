//! The plankeep engine: files in memory in, changed files and output out.
//!
//! Invariants:
//! - The crate does no I/O. Files, git, time, environment and randomness arrive in the [`Request`].
//! - Requests are stateless: the same request gives the same [`Response`].
//! - Parsing never fails. A half-written file yields what it plainly says.
//! - Edits splice byte ranges; nothing is rendered again.
//! - Only `wasm.rs` knows JavaScript.

mod app;
mod base;
mod engine;
mod formats;
mod knowledge;
mod model;
mod world;

#[cfg(target_arch = "wasm32")]
pub use app::wasm;
pub use world::boundary::*;
pub use world::digest::DigestPrefixes;
pub use world::snapshot::Snapshot;

pub const VERSION: &str = env!("CARGO_PKG_VERSION");

/// The slow read that validating the project in `root` will ask for. A driver may start it before anything else.
pub fn validation_head_start(root: &str) -> Process {
    knowledge::memory::sources::search(root).into_process()
}

/// Runs one command against what the request knows of the world.
pub fn run(request: &Request) -> Response {
    use app::{commands, drop_in, hooks, library, reply, view};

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
    let workspace = world::workspace::Workspace::new(request, &formats::locate::LAYOUT);
    let outcome = program(&workspace);
    workspace.respond(outcome, reply::output)
}
