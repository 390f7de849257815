//! The plan formats.

pub mod import;
pub mod iterative;
pub mod light;
pub mod locate;
mod location;
pub mod phases;
pub mod review;
pub mod shared;
pub mod steps;

pub use location::Plan;
