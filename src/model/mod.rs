//! What every plan has, whatever its format, and the rules that need no file to judge.

pub mod limits;
mod state;
mod step;

pub use state::{State, Transition};
pub use step::*;
