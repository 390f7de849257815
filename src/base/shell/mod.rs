//! Lines that are written for a shell.

pub mod secrets;
pub mod words;
