//! The scripts of iterative-planner: its arguments and its output, over the same engine.

pub mod blast_radius;
pub mod bootstrap;
pub mod compress;
pub mod emit;
mod resume;
pub mod scar_scan;
pub mod validate_plan;

// These scripts stand in for iterative-planner's, and so know its files.
use crate::formats::iterative::compress::{self as compression, Compression};
use crate::formats::iterative::{
    CHECKPOINTS_DIR, DECISIONS, FINDINGS, Glance, PLAN, PROGRESS, STATE, VERIFICATION, decisions, in_folder, state,
};

fn is_help(argument: &str) -> bool {
    matches!(argument, "--help" | "-h")
}
