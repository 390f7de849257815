//! Typed views over the Markdown outline, one module a plan format.

pub mod import;
pub mod iterative;
pub mod phases;
pub mod review;
pub mod steps;
