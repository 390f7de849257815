//! The hosts: what each calls our events, where it keeps its settings, and how it wants an answer.

mod claude;
mod codex;
mod copilot;
mod cursor;
mod gemini;
mod in_process;

pub use claude::CLAUDE;
pub use copilot::COPILOT;

use super::{Event, Verdict};
use crate::world::error::{Result, usage};

pub static HOSTS: [&Host; 7] =
    [&CLAUDE, &codex::CODEX, &gemini::GEMINI, &COPILOT, &cursor::CURSOR, &in_process::OPENCODE, &in_process::PI];

pub struct Host {
    pub name: &'static str,
    pub title: &'static str,
    pub hooks: &'static [Hook],
    /// What to print for a verdict on the event of this name.
    pub answer: fn(&str, Verdict) -> String,
    /// Whether [`Event::Start`] follows a compaction.
    pub reports_compaction: bool,
    /// Whether its shell names the conversation, so that commands can find the binding.
    pub names_session: bool,
    /// Set in the shell that the host gives its model.
    pub marker: &'static str,
    pub places: Places,
}

pub struct Hook {
    pub name: &'static str,
    pub event: Event,
    /// The tools that fire it, joined by `|`. Reads and searches are never among them.
    pub tools: &'static str,
}

const fn on(name: &'static str, event: Event) -> Hook {
    Hook { name, event, tools: "" }
}

pub struct Places {
    /// The host's folder in a project, and in the home folder.
    pub project: &'static str,
    pub user: &'static str,
    /// The variables that move the second, each with the path from its value to the folder.
    /// The first that is set counts.
    pub moved_by: &'static [(&'static str, &'static str)],
    /// In that folder, the file that holds the hooks.
    pub hooks: &'static str,
    pub shape: Shape,
    /// What the host cannot read in that file.
    pub rejects: &'static [Extra],
    pub agents: Option<AgentFile>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Shape {
    /// Handlers in groups that share a matcher. The timeout is in the host's own unit.
    Nested { timeout: u32 },
    /// A list of handlers for each event, with a `command`.
    Flat,
    /// The same, with a command for each shell.
    FlatByShell,
    /// A JavaScript module that the host loads.
    Module,
}

/// What editors put in a file that JSON does not have.
#[derive(Clone, Copy, PartialEq)]
pub enum Extra {
    Comment,
    ByteOrderMark,
}

#[derive(Clone, Copy)]
pub enum AgentFile {
    AsWritten,
    /// Without the tool names, which are Claude Code's. `more` is added to the frontmatter.
    Markdown {
        suffix: &'static str,
        more: &'static str,
    },
    Toml,
}

pub fn named(name: &str) -> Result<&'static Host> {
    HOSTS.iter().copied().find(|host| host.name.eq_ignore_ascii_case(name.trim())).ok_or_else(|| {
        let names: Vec<&str> = HOSTS.iter().map(|host| host.name).collect();
        usage(format!("\"{name}\" is not a host with hooks"), format!("Use one of {}.", names.join(", ")))
    })
}

/// A JSON object of one text.
fn field(key: &str, text: &str) -> String {
    format!("{{\"{key}\":{}}}", quoted(text))
}

pub fn quoted(text: &str) -> String {
    serde_json::to_string(text).expect("plain data")
}
