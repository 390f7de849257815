//! Cursor, from its documentation.

use super::*;

pub static CURSOR: Host = Host {
    name: "cursor",
    title: "Cursor",
    hooks: &[
        on("sessionStart", Event::Start),
        on("beforeSubmitPrompt", Event::Prompt),
        Hook { name: "preToolUse", event: Event::BeforeTool, tools: "Write|Delete" },
        Hook { name: "postToolUse", event: Event::AfterTool, tools: "Write|Delete|Shell" },
        on("stop", Event::Stop),
    ],
    answer,
    reports_compaction: false,
    names_session: false,
    marker: "CURSOR_AGENT",
    places: Places {
        project: ".cursor",
        user: ".cursor",
        moved_by: &[],
        hooks: "hooks.json",
        shape: Shape::Flat,
        rejects: &[],
        agents: Some(AgentFile::Markdown { suffix: ".md", more: "" }),
    },
};

fn answer(event: &str, verdict: Verdict) -> String {
    match verdict {
        Verdict::Context(text) if event == "beforeSubmitPrompt" => {
            format!(r#"{{"continue":true,"additional_context":{}}}"#, quoted(&text))
        }
        Verdict::Context(text) => field("additional_context", &text),
        Verdict::Deny(reason) => {
            format!(r#"{{"permission":"deny","agent_message":{0},"user_message":{0}}}"#, quoted(&reason))
        }
        Verdict::Hold(reason) => field("followup_message", &reason),
        Verdict::Notice(text) => field("user_message", &text),
    }
}
