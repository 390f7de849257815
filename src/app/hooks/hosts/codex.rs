//! Codex. It reads and searches through its shell, so no hook is on that.

use super::*;

pub static CODEX: Host = Host {
    name: "codex",
    title: "Codex",
    hooks: &[
        on("SessionStart", Event::Start),
        on("UserPromptSubmit", Event::Prompt),
        Hook { name: "PreToolUse", event: Event::BeforeTool, tools: "Write|Edit" },
        Hook { name: "PostToolUse", event: Event::AfterTool, tools: "Write|Edit" },
        on("SubagentStart", Event::SubagentStart),
        on("Stop", Event::Stop),
    ],
    answer: claude::answer,
    reports_compaction: true,
    names_session: true,
    marker: "CODEX_THREAD_ID",
    places: Places {
        project: ".codex",
        user: ".codex",
        moved_by: &[("CODEX_HOME", "")],
        hooks: "hooks.json",
        shape: Shape::Nested { timeout: 30 },
        rejects: &[Extra::Comment, Extra::ByteOrderMark],
        agents: Some(AgentFile::Toml),
    },
};
