//! Gemini CLI. Its shell names no session, so a hook on the shell sees which conversation runs our commands.

use super::*;

pub static GEMINI: Host = Host {
    name: "gemini",
    title: "Gemini CLI",
    hooks: &[
        on("SessionStart", Event::Start),
        on("BeforeAgent", Event::Prompt),
        Hook { name: "BeforeTool", event: Event::BeforeTool, tools: "write_file|replace" },
        Hook { name: "AfterTool", event: Event::AfterTool, tools: "write_file|replace|run_shell_command" },
        on("AfterAgent", Event::Stop),
    ],
    answer,
    reports_compaction: false,
    names_session: false,
    marker: "GEMINI_CLI",
    places: Places {
        project: ".gemini",
        user: ".gemini",
        moved_by: &[("GEMINI_CLI_HOME", ".gemini")],
        hooks: "settings.json",
        shape: Shape::Nested { timeout: 30_000 },
        rejects: &[Extra::ByteOrderMark],
        agents: Some(AgentFile::Markdown { suffix: ".md", more: "" }),
    },
};

fn answer(event: &str, verdict: Verdict) -> String {
    match verdict {
        Verdict::Deny(reason) => format!(r#"{{"decision":"deny","reason":{}}}"#, quoted(&reason)),
        other => claude::answer(event, other),
    }
}
