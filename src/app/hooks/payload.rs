//! What a host says of an event. Hosts spell the same facts differently, so each has a list of keys.

use bstr::ByteSlice;
use serde_json::Value;

use super::shell::Move;
use crate::base::path;
use crate::world::error::{Result, usage};
use crate::world::workspace::Workspace;

const PATCH_HEADERS: [&str; 4] = ["*** Add File:", "*** Update File:", "*** Delete File:", "*** Move to:"];
const SHELLS: [&str; 4] = ["bash", "powershell", "shell", "run_shell_command"];
const EDITORS: [&str; 10] =
    ["write", "edit", "multiedit", "notebookedit", "delete", "apply_patch", "patch", "write_file", "replace", "create"];

pub struct Payload {
    /// The conversation's id, then the subagent's own if the event is one's.
    pub ids: Vec<String>,
    pub cwd: String,
    /// Whether the conversation begins because another was cleared.
    pub is_cleared: bool,
    /// Whether the turn ends because the user or an error broke it off.
    pub is_interrupted: bool,
    /// Whether the host says that no stop has been held in this turn.
    pub is_first_stop: bool,
    /// The files that the tool changes.
    pub files: Vec<String>,
    /// What the shell tool did to a plan.
    pub shell: Option<Move>,
    /// Who sent it, if that is a host which also runs Claude Code's hooks.
    pub guest: Option<&'static str>,
}

fn text<'a>(object: &'a Value, keys: &[&str]) -> Option<&'a str> {
    keys.iter().find_map(|key| object.get(key)?.as_str().filter(|text| !text.is_empty()))
}

impl Payload {
    pub fn parse(workspace: &Workspace, bytes: &[u8]) -> Result<Self> {
        let broken = |what: &str| usage(format!("the hook's input {what}"), "Run `plankeep doctor`.");
        let json = bytes.to_str_lossy();
        let json = json.trim_start_matches('\u{FEFF}');
        let input: Value = serde_json::from_slice(json.as_bytes())
            // A host that cuts a text may leave half a surrogate pair, which JSON allows and serde does not.
            .or_else(|_| serde_json::from_slice(json.replace(r"\\", r"\u005c").replace(r"\ud", r"\uf").as_bytes()))
            .map_err(|_| broken("is not JSON"))?;
        let session = text(&input, &["session_id", "sessionId", "conversation_id"]);
        let session = session.ok_or_else(|| broken("names no conversation"))?;
        let folder = text(&input, &["cwd"]).or_else(|| input.get("workspace_roots")?.get(0)?.as_str());
        let cwd = workspace.resolve(folder.unwrap_or("."));

        let tool = text(&input, &["tool_name", "toolName"]).unwrap_or_default();
        let is_one_of = |names: &[&str]| names.iter().any(|name| name.eq_ignore_ascii_case(tool));
        let given = input.get("tool_input").or(input.get("toolArgs")).unwrap_or(&Value::Null);
        // Copilot has sent the arguments as JSON in a text, and sends a patch as it is.
        let unpacked = given.as_str().and_then(|text| serde_json::from_slice(text.as_bytes()).ok());
        let arguments = unpacked.as_ref().unwrap_or(given);
        let body = arguments.as_str().or(text(arguments, &["command", "patchText", "patch", "input"]));
        let mut files = Vec::new();
        if is_one_of(&EDITORS) {
            files.extend(text(arguments, &["file_path", "notebook_path", "filePath", "path"]));
            files.extend(patched(body.unwrap_or_default()));
        }
        let absolute = |file: &str| match file.strip_prefix("~/") {
            // Pi's tools expand it.
            Some(rest) => {
                let home = workspace.env(crate::world::project::home_variable(workspace))?;
                Ok(workspace.resolve_from(&cwd, &path::join(home.as_deref().unwrap_or("~"), rest)))
            }
            None => Ok(workspace.resolve_from(&cwd, file)),
        };
        Ok(Self {
            ids: [Some(session), text(&input, &["agent_id"])].into_iter().flatten().map(String::from).collect(),
            is_cleared: text(&input, &["source"]) == Some("clear"),
            is_interrupted: text(&input, &["status"]).is_some_and(|status| status != "completed"),
            is_first_stop: matches!(input.get("stop_hook_active"), Some(Value::Bool(false)))
                || input.get("loop_count").is_some_and(|count| count.as_u64() == Some(0)),
            files: files.into_iter().map(absolute).collect::<Result<_>>()?,
            shell: body
                .filter(|line| is_one_of(&SHELLS) && line.contains("plankeep"))
                .and_then(|line| Move::of(line, &input)),
            guest: input.get("cursor_version").map(|_| "cursor").or(input.get("timestamp").map(|_| "copilot")),
            cwd,
        })
    }
}

fn patched(patch: &str) -> impl Iterator<Item = &str> {
    let named = |line| PATCH_HEADERS.iter().find_map(|header| str::trim(line).strip_prefix(header));
    patch.lines().filter_map(named).map(str::trim)
}
