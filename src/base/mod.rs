//! Text, paths, time, Markdown and shell words. Nothing here knows of plans.

pub mod bytes;
pub mod clock;
pub mod diff;
pub mod markdown;
pub mod output;
pub mod path;
pub mod shell;
pub mod text;
