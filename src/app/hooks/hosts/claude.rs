//! Claude Code. Codex and Gemini CLI take most of its answers too.

use super::*;

pub static CLAUDE: Host = Host {
    name: "claude",
    title: "Claude Code",
    hooks: &[
        on("SessionStart", Event::Start),
        on("UserPromptSubmit", Event::Prompt),
        Hook { name: "PreToolUse", event: Event::BeforeTool, tools: EDITS },
        Hook { name: "PostToolUse", event: Event::AfterTool, tools: EDITS },
        on("PreCompact", Event::BeforeCompaction),
        on("SubagentStart", Event::SubagentStart),
        on("Stop", Event::Stop),
    ],
    answer,
    reports_compaction: true,
    names_session: true,
    marker: "CLAUDECODE",
    places: Places {
        project: ".claude",
        user: ".claude",
        moved_by: &[("CLAUDE_CONFIG_DIR", "")],
        hooks: "settings.json",
        shape: Shape::Nested { timeout: 30 },
        rejects: &[Extra::Comment],
        agents: Some(AgentFile::AsWritten),
    },
};

const EDITS: &str = "Write|Edit|MultiEdit|NotebookEdit";

pub fn answer(event: &str, verdict: Verdict) -> String {
    let wrapped = |fields: String| format!(r#"{{"hookSpecificOutput":{{"hookEventName":"{event}",{fields}}}}}"#);
    match verdict {
        // The summariser is given plain text only.
        Verdict::Context(text) if event == "PreCompact" => text,
        Verdict::Context(text) => wrapped(format!(r#""additionalContext":{}"#, quoted(&text))),
        Verdict::Deny(reason) => wrapped(denial(&reason)),
        Verdict::Hold(reason) => format!(r#"{{"decision":"block","reason":{}}}"#, quoted(&reason)),
        Verdict::Notice(text) => field("systemMessage", &text),
    }
}

pub fn denial(reason: &str) -> String {
    format!(r#""permissionDecision":"deny","permissionDecisionReason":{}"#, quoted(reason))
}
