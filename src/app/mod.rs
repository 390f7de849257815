//! What people and hosts talk to: commands and their wording, hooks, the runner, the page and the library.

pub mod catchup;
pub mod commands;
pub mod drop_in;
pub mod hooks;
pub mod install;
pub mod library;
pub mod open;
pub mod prefetch;
pub mod render;
pub mod reply;
pub mod runner;
pub mod shell_call;
pub mod view;
#[cfg(target_arch = "wasm32")]
pub mod wasm;
