//! Copilot CLI.

use super::*;

pub static COPILOT: Host = Host {
    name: "copilot",
    title: "Copilot CLI",
    hooks: &[
        on("sessionStart", Event::Start),
        on("userPromptSubmitted", Event::Prompt),
        Hook { name: "preToolUse", event: Event::BeforeTool, tools: "create|edit|apply_patch" },
        Hook { name: "postToolUse", event: Event::AfterTool, tools: "create|edit|apply_patch" },
        on("subagentStart", Event::SubagentStart),
        on("agentStop", Event::Stop),
    ],
    answer,
    reports_compaction: false,
    names_session: true,
    marker: "COPILOT_CLI",
    places: Places {
        project: ".github",
        user: ".copilot",
        moved_by: &[("COPILOT_HOME", "")],
        hooks: "hooks/plankeep.json",
        shape: Shape::FlatByShell,
        rejects: &[Extra::Comment, Extra::ByteOrderMark],
        agents: Some(AgentFile::Markdown { suffix: ".agent.md", more: "" }),
    },
};

fn answer(event: &str, verdict: Verdict) -> String {
    match verdict {
        // It shows the user nothing of a hook's, so the model has to.
        Verdict::Context(text) | Verdict::Notice(text) => field("additionalContext", &text),
        Verdict::Deny(reason) if event == "preToolUse" => format!("{{{}}}", claude::denial(&reason)),
        other => claude::answer(event, other),
    }
}
