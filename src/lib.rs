//! The plankeep engine: files in memory in, changed files and output out.
//!
//! Invariants:
//! - The crate does no I/O. Files, git, time, environment and randomness arrive in the [`Request`].
//! - Requests are stateless: the same request gives the same [`Response`].
//! - Parsing never fails. A half-written file yields what it plainly says.
//! - Edits splice byte ranges; nothing is rendered again.
//! - Only `wasm.rs` knows JavaScript.

mod boundary;
mod clock;
mod commands;
mod drop_in;
mod error;
mod format;
mod git;
mod lifecycle;
mod machine;
mod markdown;
mod memory;
mod path;
mod project;
mod radius;
mod reply;
mod rules;
mod snapshot;
mod text;
#[cfg(target_arch = "wasm32")]
pub mod wasm;
mod workspace;

pub use boundary::*;
pub use snapshot::Snapshot;

pub const VERSION: &str = env!("CARGO_PKG_VERSION");

/// Runs one command against what the request knows of the world.
pub fn run(request: &Request) -> Response {
    let workspace = workspace::Workspace::new(request);
    let outcome = match request.program {
        Program::Plankeep => commands::run(&workspace),
        Program::Bootstrap => drop_in::bootstrap::run(&workspace),
        Program::ValidatePlan => drop_in::validate_plan::run(&workspace),
        Program::BlastRadius => drop_in::blast_radius::run(&workspace),
        Program::EmitState => drop_in::emit::state(&workspace),
        Program::EmitTemplate => drop_in::emit::template(&workspace),
        Program::CompressDecisions => drop_in::compress::decisions(&workspace),
        Program::CompressChangelog => drop_in::compress::changelog(&workspace),
    };
    workspace.respond(outcome)
}
