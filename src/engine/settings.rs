//! `.plankeep.json`: the project's settings.

use serde_json::{Value, json};

use crate::base::markdown::InvalidUtf8;
use crate::base::path;
use crate::world::error::{ErrorKind, Result};
use crate::world::project::Project;
use crate::world::tree::SETTINGS;

#[derive(Clone, Copy, PartialEq)]
pub enum Commits {
    Subject,
    Trailer,
    None,
}

impl Commits {
    pub fn parse(name: &str) -> Option<Self> {
        [Self::Subject, Self::Trailer, Self::None].into_iter().find(|commits| commits.name().eq_ignore_ascii_case(name))
    }

    pub fn name(self) -> &'static str {
        ["subject", "trailer", "none"][self as usize]
    }
}

fn invalid(cause: &str) -> crate::world::error::Stop {
    ErrorKind::Unreadable
        .stop(format!("{SETTINGS} {cause}"), "Make it {\"commits\": \"subject\"}, or \"trailer\" or \"none\".")
}

fn read(project: &Project) -> Result<Value> {
    let Some(file) = project.settings_file(SETTINGS, InvalidUtf8::Refuse)? else { return Ok(json!({})) };
    let parsed = serde_json::from_slice(file.content().as_bytes());
    parsed.ok().filter(Value::is_object).ok_or_else(|| invalid("is not a JSON object"))
}

pub fn commits(project: &Project) -> Result<Commits> {
    match &read(project)?["commits"] {
        Value::Null => Ok(Commits::Subject),
        value => value.as_str().and_then(Commits::parse).ok_or_else(|| invalid("has an unknown value for \"commits\"")),
    }
}

/// Whether hooks keep the agent from stopping while steps are open.
pub fn gate(project: &Project) -> Result<bool> {
    match &read(project)?["gate"] {
        Value::Null => Ok(false),
        Value::Bool(is_on) => Ok(*is_on),
        _ => Err(ErrorKind::Unreadable
            .stop(format!("{SETTINGS} has an unknown value for \"gate\""), "Make it true or false.")),
    }
}

pub fn set(project: &Project, key: &str, value: Value) -> Result<()> {
    let mut settings = read(project)?;
    settings[key] = value;
    project.workspace.write(&path::join(&project.root, SETTINGS), format!("{settings}\n"))
}
