//! Claude Code: a folder of transcripts for each project.

use serde_json::Value;

use super::{Event, blocks, text};

/// The names that releases have given to a project's folder.
pub fn folder_names(root: &str) -> Vec<String> {
    let mut names = Vec::new();
    for (keeps_underscore, by_unit) in [(false, true), (true, true), (false, false), (true, false)] {
        let mut name = String::new();
        for c in root.chars() {
            match c {
                _ if c.is_ascii_alphanumeric() || c == '_' && keeps_underscore => name.push(c),
                _ => name += if by_unit && c.len_utf16() == 2 { "--" } else { "-" },
            }
        }
        for name in [name.as_str(), name.strip_prefix('-').unwrap_or(&name)] {
            if !names.iter().any(|known| known == name) {
                names.push(name.to_string());
            }
        }
    }
    names
}

pub(super) fn events(record: &Value) -> Vec<Event> {
    let said = match record["type"].as_str() {
        _ if [&record["isMeta"], &record["isSidechain"], &record["isCompactSummary"]].contains(&&Value::Bool(true)) => {
            return Vec::new();
        }
        Some("user") => Event::User,
        Some("assistant") => Event::Assistant,
        _ => return Vec::new(),
    };
    let content = &record["message"]["content"];
    let event = |block: &Value| match block["type"].as_str()? {
        "text" => Some(said(text(&block["text"]))),
        "tool_use" => {
            let (name, input) = (text(&block["name"]), &block["input"]);
            let writes = ["Write", "Edit", "MultiEdit"].contains(&name.as_str());
            let detail = text(if input["file_path"].is_string() { &input["file_path"] } else { &input["command"] });
            Some(Event::Call { id: text(&block["id"]), name, detail, folder: text(&record["cwd"]), writes })
        }
        "tool_result" => {
            let output = blocks(&block["content"]).first().map_or(&block["content"], |first| &first["text"]);
            let (id, text) = (text(&block["tool_use_id"]), text(output));
            match block["is_error"] == true {
                true => Some(Event::Failure { id, text }),
                false => (!text.starts_with("Command running in background")).then_some(Event::Output { id, text }),
            }
        }
        _ => None,
    };
    if content.is_string() { vec![said(text(content))] } else { blocks(content).iter().filter_map(event).collect() }
}
