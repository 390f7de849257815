//! OpenCode and Pi, whose modules in `js/hosts/` carry events in and verdicts out.

use super::*;

pub static OPENCODE: Host = Host {
    name: "opencode",
    title: "OpenCode",
    hooks: &[
        on("start", Event::Start),
        on("prompt", Event::Prompt),
        on("before-edit", Event::BeforeTool),
        on("after-edit", Event::AfterTool),
        on("before-compaction", Event::BeforeCompaction),
        on("subagent", Event::SubagentStart),
    ],
    answer,
    reports_compaction: true,
    names_session: true,
    marker: "OPENCODE",
    places: Places {
        project: ".opencode",
        user: ".config/opencode",
        moved_by: &[("OPENCODE_CONFIG_DIR", ""), ("XDG_CONFIG_HOME", "opencode")],
        hooks: "plugins/plankeep.js",
        shape: Shape::Module,
        rejects: &[],
        agents: Some(AgentFile::Markdown { suffix: ".md", more: "mode: subagent\n" }),
    },
};

pub static PI: Host = Host {
    name: "pi",
    title: "Pi",
    hooks: &[
        on("start", Event::Start),
        on("prompt", Event::Prompt),
        on("before-edit", Event::BeforeTool),
        on("after-edit", Event::AfterTool),
        on("stop", Event::Stop),
    ],
    answer,
    reports_compaction: true,
    names_session: true,
    marker: "PI_SESSION_ID",
    places: Places {
        project: ".pi",
        user: ".pi/agent",
        moved_by: &[("PI_CODING_AGENT_DIR", "")],
        hooks: "extensions/plankeep.js",
        shape: Shape::Module,
        rejects: &[],
        agents: None,
    },
};

fn answer(_: &str, verdict: Verdict) -> String {
    match verdict {
        Verdict::Context(text) => field("context", &text),
        Verdict::Deny(reason) => field("deny", &reason),
        Verdict::Hold(reason) => field("hold", &reason),
        Verdict::Notice(text) => field("systemMessage", &text),
    }
}
