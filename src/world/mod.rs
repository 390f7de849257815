//! The boundary, and a command's view of files and git. Nothing here knows what a plan says.

pub mod batch;
pub mod boundary;
pub mod digest;
pub mod error;
pub mod folder;
pub mod git;
pub mod limits;
pub mod links;
pub mod project;
pub mod snapshot;
pub mod tree;
pub mod workspace;
