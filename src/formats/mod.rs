//! x

pub mod import;
pub mod iterative;
pub mod light;
pub mod locate;
pub mod phases;
pub mod review;
pub mod steps;
