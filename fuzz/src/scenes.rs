//! Each file that is parsed, in a project where it matters, with the commands that read or edit it.

use serde_json::{Value, json};

use crate::world::{ROOT, STDIN, World};

pub struct Subject {
    pub world: World,
    pub path: String,
    pub commands: Vec<String>,
}

impl Subject {
    pub fn sample(&self) -> &[u8] {
        &self.world.files[&self.path]
    }

    /// The project with `contents` in this file.
    pub fn with(&self, contents: &[u8]) -> World {
        let mut world = self.world.clone();
        world.write(&self.path, contents);
        world
    }
}

const BASE: &str = include_str!("../../tests/cases/base/project.txt");
const PLAN: &str = "/project/plans/plan-2026-06-01T120000-0a1b2c3d";
const PAGE: &str = r#"page {"topic":"plan"}  detached"#;
const LIGHT: &str = "status --json;resume;validate;step done -- check;step fail -m No;step skip 3 -m No;decide Cache \
                     --cost Memory;finding Slow -m Twice;revise add More --after 1;revise remove 3;promote;close";
const SHAPES: &str = "# Task Plan: Cache\n\n## Goal\nCache it\n\n## Current Phase\nPhase 2\n\n## Phases\n\
                      - [x] Phase 1: Read\n- [in_progress] Phase 2: Port\n\n| Phase | Work | Status |\n|---|---|---|\n\
                      | 3 | Ship | ⏳ todo |\n\n### 第一阶段：调研 ✅\n-**状态：**完成\n- [x] a\n\n\
                      ### Phase 2 — Port (In Progress)\n- **DependsOn:** Phase 1\n- [ ] b <!-- c -->\n```\n# d\n```\n\n\
                      ## Decisions Made\n| Decision | Rationale |\n|---|---|\n| One map | Cost: memory |\n\n\
                      ## Success Criteria\n1. Fast\n\n## Files\n- `src/1.js`\n";
/// The escape keeps this repository's own validation from taking it for an anchor.
const SOURCE: &str = "import { a } from './1.js';\n// DECISION plan-2026-06-01T120000-0a1b2c3d/D-001: keep the map\n\
                      /* \x44ECISION D-002 [STALE] */\nconsole.log(a); // TODO\nexport const cache = new Map();\n";

pub fn subjects() -> Vec<Subject> {
    let mut all = Vec::new();
    for scenes in [iterative, light, review, hosts, transcripts, index] {
        scenes(&mut |world, endings, commands| {
            for ending in endings.split(' ') {
                let path = world.files.keys().rfind(|path| path.ends_with(ending)).expect(ending).clone();
                let commands = commands.split(';').map(String::from).collect();
                all.push(Subject { world: world.clone(), path, commands });
            }
        });
    }
    all
}

/// Takes a project, how the paths of its subjects end, and their commands.
type Add<'a> = &'a mut dyn FnMut(&World, &str, &str);

fn after(mut world: World, commands: &str) -> World {
    for command in commands.split(';') {
        let output = world.run(command);
        assert_eq!(output.code, 0, "{command}: {output:?}");
    }
    world
}

fn base() -> World {
    let mut world = World::default();
    for part in BASE.split("\n--- ").skip(1) {
        let (path, text) = part.split_once('\n').unwrap_or((part, ""));
        world.write(path, format!("{text}\n"));
    }
    world
}

fn iterative(add: Add) {
    let mut world =
        after(base(), "approve;decide Keep --cost Memory;finding Slow -m src/parser.js:1 --constraint hard");
    world.write("src/parser.js", SOURCE);
    world.write(".plankeep.json", "{\"commits\": \"none\"}\n");
    world.write(STDIN, "It parses\ntwice\n");
    let reads = format!("resume;validate --fix;validate-plan;bootstrap resume;{PAGE};recall cache;close");
    let steps = "step done -- check;step fail -m No;approve;go reflect -m Why";
    add(&world, "/plan.md /state.md /progress.md", &format!("{reads};{steps}"));
    add(&world, "/decisions.md", &format!("{reads};decide A --cost B;compress-decisions {PLAN} 1;why src/parser.js"));
    add(&world, "/findings.md /findings/slow.md", &format!("{reads};finding A -m B;finding A -m B --corrects 4"));
    add(&world, "/changelog.md", &format!("{reads};{steps};compress-changelog {PLAN} 1;why src/parser.js;tidy"));
    let shared = "validate;close;new Goal --force;retire 11112222;recall cache;list;lesson Measure";
    add(&world, "/FINDINGS.md /DECISIONS.md /INDEX.md /LESSONS.md /SYSTEM.md /ANCHORS.md", shared);
    let anchors = "validate --fix;tidy;scar-scan;why src/parser.js:2;blast-radius src/parser.js;retire 11112222";
    add(&world, "/parser.js", &format!("{anchors};step done -- check"));
    add(&world, "/project/.gitignore /.current_plan /.plankeep.json", "status;new Goal --force;step done -- check");
    add(&world, STDIN, "finding A -m -;decide - --cost B;lesson -;new - --force;recall -;step fail -m -");

    let commands = "step fail -m No;step done -- check;step done -- check;go reflect;verify all -- check";
    let mut world = after(world, commands);
    world.run(r#"page {"topic":"comment","text":"Why?"}  detached"#);
    let reflect = format!("next;report;verify all -- check;go close;go pivot -m No;validate;{PAGE}");
    add(&world, "/verification.md /plan.md /state.md /attempts.md /changelog.md /decisions.md", &reflect);
    add(&world, "/record.json /comments.json /undo", "resume;go close;undo;comments;rollback");
}

fn light(add: Add) {
    let new = |format: &str| {
        let commands = format!(
            "new --format {format} Cache --step Read --step Port --step Ship;step done -- check;step fail -m No;\
             decide Keep --cost Memory;finding Slow -m Twice;revise add Tell --needs 2"
        );
        after(World::default(), &commands)
    };
    let commands = format!("{LIGHT};{PAGE}");
    add(&new("steps"), "1.md", &commands);
    let mut world = new("phases --root");
    add(&world, "/task_plan.md /findings.md /progress.md", &commands);
    add(&world, "/ledger-main.jsonl /finished", &format!("ledger;ledger note Hi;resume;validate;{PAGE}"));
    world.write("task_plan.md", SHAPES);
    let imports = ["phases", "steps", "iterative"].map(|format| format!("import task_plan.md --format {format}"));
    add(&world, "/task_plan.md", &format!("{commands};{}", imports.join(";")));
    let world = after(World::default(), "new --format phases Cache --gated");
    add(&world, "/.mode /.attestation /.active_plan /task_plan.md", "status;attest --show;step done -- check");
}

fn review(add: Add) {
    let mut world = after(World::default(), "review Cache");
    let log = world.files.keys().find(|path| path.ends_with("/conversation.md")).expect("a log").clone();
    let beside = |name: &str| log.replace("conversation.md", name);
    for (round, verdict) in [(1, "REQUEST_CHANGES"), (2, "APPROVE")] {
        world = after(world, "review next");
        world.write(&beside(&format!("plan-v{round}.md")), "# Plan\n## Steps\n1. Read\n");
        world.write(&beside(&format!("feedback-v{round}.md")), format!("## Issues\n- Thin\n\nVerdict: {verdict}\n"));
    }
    let commands = format!("status;review next;review fail -m No;validate;close;{PAGE}");
    add(&world, "/conversation.md /feedback-v2.md /plan-v2.md /task.md", &commands);
}

fn hosts(add: Add) {
    let payloads: Value = serde_json::from_str(include_str!("../../tests/payloads/claude.json")).expect("JSON");
    let mut world = base();
    world.write("/skill/SKILL.md", include_str!("../../skill/SKILL.md"));
    world.write("/skill/scripts/plankeep.cjs", "");
    for name in ["SessionStart.startup", "PostToolUse.Bash", "PreToolUse.Edit", "Stop"] {
        world.write(STDIN, format!("{:#}\n", payloads[name]));
        let event = name.split('.').next().unwrap_or(name);
        let commands =
            ["claude", "codex", "copilot", "cursor", "gemini"].map(|host| format!("hook --host {host} {event}"));
        add(&world, STDIN, &commands.join(";"));
    }
    world.write("/home/.codex/config.toml", "[projects.\"/project\"]\ntrust_level = \"trusted\"\n");
    world.write(".claude/settings.json", "{\n  \"env\": {\"A\": \"1\"},\n  \"hooks\": {\"Stop\": []}\n}\n");
    world = after(world, "install --host claude;install --host codex");
    add(&world, "/settings.json", "install --host claude;uninstall --host claude;doctor --host claude");
    add(&world, "/config.toml /hooks.json", "install --host codex;uninstall --host codex;doctor --host codex");
}

fn transcripts(add: Add) {
    let (file, call) = (format!("{PLAN}/plan.md"), "plankeep step done");
    let item = |payload: Value| json!({"type": "response_item", "payload": payload});
    let said = |role: &str, block: Value| json!({"type": role, "cwd": ROOT, "message": {"content": [block]}});
    let claude = [
        said("assistant", json!({"type": "tool_use", "id": "1", "name": "Write", "input": {"file_path": file}})),
        said("user", json!({"type": "tool_result", "tool_use_id": "2", "is_error": true, "content": "No"})),
        said("user", json!({"type": "text", "text": "Go on"})),
    ];
    let codex = [
        json!({"type": "session_meta", "payload": {"cwd": ROOT}}),
        item(json!({"type": "function_call", "name": "shell", "arguments": json!({"cmd": call}).to_string()})),
        item(json!({"type": "message", "role": "user", "content": [{"text": "Go on"}]})),
    ];
    let opencode = [
        json!({"type": "tool", "tool": "write", "state": {"input": {"filePath": file}}}),
        json!({"type": "tool", "tool": "bash", "state": {"status": "error", "error": "No"}}),
        json!({"type": "text", "role": "user", "text": "Go on"}),
    ];
    for (path, records) in [
        ("/home/.claude/projects/-project/1.jsonl", claude),
        ("/home/.codex/sessions/rollout-1.jsonl", codex),
        ("/home/.local/share/opencode/opencode.db", opencode),
    ] {
        let mut world = base();
        world.write(path, records.map(|record| format!("{record}\n")).concat());
        add(&world, path, "catchup");
    }
}

fn index(add: Add) {
    let mut world = base();
    // A small index is not stored.
    world.write("plans/plan-2026-05-20T090000-11112222/findings.md", format!("- cache {}\n", "map ".repeat(5000)));
    add(&after(world, "recall cache"), ".head .body", "recall cache");
}
