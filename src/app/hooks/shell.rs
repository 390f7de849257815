//! Binding by the text of a shell call, for hosts that name no session to their shell.

use serde_json::Value;

use super::{Verdict, binding, signpost};
use crate::app::commands::Effect;
use crate::app::shell_call::{ShellCall, shows_refusal};
use crate::base::text::shell_word;
use crate::formats::{Location, locate};
use crate::world::error::{Result, tolerate};
use crate::world::project::Project;
use crate::world::workspace::Workspace;

/// The last command in a line that created, resumed or advanced a plan.
pub struct Move {
    call: ShellCall,
    /// Whether the line itself made or chose the active plan.
    has_chosen: bool,
}

impl Move {
    /// `input` is the whole event, with the tool's result.
    pub fn of(line: &str, input: &Value) -> Option<Self> {
        let mut calls = ShellCall::all_in(line);
        calls.retain(|call| call.effect.binds() || call.effect == Effect::Ends);
        let has_chosen = calls.iter().any(|call| matches!(call.effect, Effect::Creates | Effect::Selects));
        let call = calls.pop()?;

        let (output, has_failed) = result(input);
        let is_refused = shows_refusal(&output) || has_failed && call.is_last;
        (call.effect.binds() && !is_refused).then_some(Self { call, has_chosen })
    }

    /// Where it ran, as far as the line tells.
    pub fn folder(&self, workspace: &Workspace, cwd: &str) -> Result<String> {
        let folder = workspace.resolve_from(cwd, &self.call.folder);
        Ok(if tolerate(workspace.is_dir(&folder))?.unwrap_or(false) { folder } else { cwd.into() })
    }

    /// A command that names no plan goes by the pointer, and the binding does not follow it there.
    pub fn follow(&self, project: &Project, id: &str, bound: Option<&Location>) -> Result<Option<Verdict>> {
        let plan = match self.call.plan() {
            Some(name) => tolerate(locate::named(project, name))?.ok(),
            None => locate::active(project)?,
        };
        let Some(plan) = plan else { return Ok(None) };
        let is_meant = self.has_chosen || self.call.plan().is_some();
        let Some(own) = bound.filter(|own| !is_meant && own.file != plan.file) else {
            binding::bind(project.workspace, &project.root, id, &plan.label())?;
            signpost::leave(project.workspace, &project.root, id)?;
            return Ok(None);
        };
        let (verb, own, other) = (&self.call.verb, shell_word(&own.name), shell_word(&plan.name));
        Ok((self.call.effect != Effect::WorksAside).then(|| {
            Verdict::Context(format!(
                "plankeep: that `{verb}` went to the active plan, {other}, but this conversation works on {own}. Unless \
                 that was meant, take back what it recorded with `{}`, and repeat it with `--plan {own}`.",
                project.command("undo")
            ))
        }))
    }
}

/// The output, and whether the exit code says that the line failed.
fn result(input: &Value) -> (String, bool) {
    if let Some(text) = input["tool_response"]["llmContent"].as_str() {
        let code = text.lines().rev().find_map(|line| line.strip_prefix("Exit Code: "));
        return (text.into(), code.is_some_and(|code| code != "0") || input["tool_response"]["error"].is_object());
    }
    // Cursor's is JSON in a text.
    let text = input["tool_output"].as_str().unwrap_or_default();
    let fields: Value = serde_json::from_slice(text.as_bytes()).unwrap_or_default();
    let parts = ["stdout", "stderr", "output"].map(|key| fields[key].as_str().unwrap_or_default());
    ([text, &parts.join("\n")].join("\n"), fields["exitCode"].as_i64().is_some_and(|code| code != 0))
}
