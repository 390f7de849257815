//! `emit-state.mjs` and `emit-template.mjs`.

use super::is_help;
use crate::app::reply::Reply;
use crate::world::error::{Result, usage};
use crate::world::workspace::Workspace;

macro_rules! texts {
    ($folder:literal: $($name:literal)*) => {
        &[$(($name, include_str!(concat!($folder, "/", $name, ".md")))),*]
    };
}

const STATES: &[(&str, &str)] = texts!("states": "explore" "plan" "execute" "reflect" "pivot");
const TEMPLATES: &[(&str, &str)] = texts!("templates":
    "state" "plan" "decisions" "findings" "progress" "verification" "checkpoints" "findings-consolidated"
    "decisions-consolidated" "lessons" "system" "index" "lessons-snapshot" "changelog" "summary"
    "presentation-contracts" "lessons-synthesis");

pub fn state(workspace: &Workspace) -> Result<Reply> {
    emit(workspace, "state", "--state", STATES)
}

pub fn template(workspace: &Workspace) -> Result<Reply> {
    emit(workspace, "template", "--name", TEMPLATES)
}

fn emit(workspace: &Workspace, noun: &str, flag: &str, texts: &[(&str, &str)]) -> Result<Reply> {
    let args = &workspace.request.args;
    let valid = || texts.iter().map(|(name, _)| *name).collect::<Vec<_>>().join("|");
    let help = || format!("Usage: node emit-{noun}.mjs {flag} <{}>\n", valid());
    if args.iter().any(|argument| is_help(argument)) {
        return Ok(Reply::of(&help()));
    }
    let Some(value) = args.iter().skip_while(|argument| *argument != flag).nth(1) else {
        return Ok(Reply { stderr: help(), code: 2, ..Reply::default() });
    };
    let text = texts.iter().find(|(name, _)| name == value).map(|(_, text)| Reply::of(text));
    text.ok_or_else(|| usage(format!("unknown {noun} '{value}'; valid: {}", valid()), "Choose one of those."))
}
