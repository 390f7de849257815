//! States, the moves between them, and the limits that stop a plan from running on.

pub mod limits;
mod state;

pub use state::{State, Transition};
