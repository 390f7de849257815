//! Typed views over the Markdown outline, one module a plan format.

pub mod iterative;
