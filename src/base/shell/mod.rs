//! Lines that are written for a shell.

pub mod programs;
pub mod secrets;
mod tokens;
pub mod words;
