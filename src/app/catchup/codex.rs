//! Codex: the rollouts of all projects, filed by day.

use serde_json::Value;

use super::{Event, blocks, text};

pub(super) fn events(record: &Value) -> Vec<Event> {
    let payload = &record["payload"];
    let call = |detail, folder| {
        vec![Event::Call { id: text(&payload["call_id"]), name: text(&payload["name"]), detail, folder, writes: false }]
    };
    match (record["type"].as_str(), payload["type"].as_str()) {
        (Some("event_msg"), Some("patch_apply_end")) if payload["success"] == true => payload["changes"]
            .as_object()
            .into_iter()
            .flat_map(|changes| changes.keys())
            .cloned()
            .map(Event::Patched)
            .collect(),
        (Some("response_item"), Some("message")) => {
            let said = match payload["role"].as_str() {
                Some("user") => Event::User,
                Some("assistant") => Event::Assistant,
                _ => return Vec::new(),
            };
            blocks(&payload["content"]).iter().map(|block| said(text(&block["text"]))).collect()
        }
        (Some("response_item"), Some("function_call")) => {
            let arguments: Value =
                serde_json::from_str(payload["arguments"].as_str().unwrap_or_default()).unwrap_or_default();
            let command = if arguments["cmd"].is_null() { &arguments["command"] } else { &arguments["cmd"] };
            call(text(blocks(command).last().unwrap_or(command)), text(&arguments["workdir"]))
        }
        (Some("response_item"), Some("function_call_output")) => {
            let (id, output) = (text(&payload["call_id"]), text(&payload["output"]));
            let header = || output.lines().take_while(|line| *line != "Output:");
            let code = header()
                .find_map(|line| line.strip_prefix("Process exited with code ").or(line.strip_prefix("Exit code: ")));
            match code {
                Some(code) if code != "0" => vec![Event::Failure { id, text: format!("exit {code}") }],
                None if header().any(|line| line.starts_with("Process running") || line.starts_with("aborted")) => {
                    Vec::new()
                }
                _ => vec![Event::Output { id, text: output }],
            }
        }
        (Some("response_item"), Some("custom_tool_call")) => {
            let patch = payload["input"].as_str().unwrap_or_default();
            call(
                patch.lines().find_map(|line| Some(line.split_once(" File: ")?.1.into())).unwrap_or_default(),
                String::new(),
            )
        }
        _ => Vec::new(),
    }
}
