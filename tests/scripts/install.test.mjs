// `install`, `uninstall` and `doctor`. tests/hosts/ shows that the real clients load what they write.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import test from "node:test";
import { fileURLToPath } from "node:url";
import { count, has, lacks, ok, refused } from "./support/expect.mjs";
import { Folder, project, SKILL } from "./support/project.mjs";
import { planning } from "./support/protocol.mjs";

const REPOSITORY = new Folder(path.resolve(fileURLToPath(import.meta.url), "../../.."));
const HOSTS = ["claude", "codex", "gemini", "copilot", "cursor", "opencode", "pi"];
const THEIRS = '\uFEFF{\r\n\t"z": 1.0,\r\n\t"hooks": {"Stop": [{"hooks": [{"command": "lint"}]}]}\r\n}';

function ailing(p, ...args) {
  const result = p.plankeep("doctor", ...args);
  assert.equal(result.code, 1, result.stdout);
  return result.stdout;
}

for (const host of HOSTS) {
  test(`${host}: install is safe to repeat, each hook fires, and uninstall leaves nothing`, (t) => {
    const p = planning(t);
    for (const scope of [[], ["--user"]]) {
      p.outside.unchangedBy(() => {
        p.outside.unchangedBy(() => ok(p.plankeep("install", "--host", host, "--dry-run", ...scope), "would write"));
        ok(p.plankeep("install", "--host", host, ...scope));
        p.outside.unchangedBy(() => {
          ok(p.plankeep("install", "--host", host, ...scope), "were already");
          const report = p.plankeep("doctor").stdout;
          assert.ok(count(report, "fired, and") >= 5, report);
          has(report, "would deny an edit now");
        });
        ok(p.plankeep("uninstall", "--host", host, ...scope), "Took out");
      });
    }
    ok(p.plankeep("uninstall", "--host", host), "Nothing is installed");
  });
}

test("settings are merged and given back byte for byte, and no read or permission is touched", (t) => {
  const p = project(t, { git: true });
  p.write(".claude/settings.json", THEIRS);
  p.unchangedBy(() => {
    ok(p.plankeep("install", "--host", "Claude"));
    const text = p.read(".claude/settings.json");
    assert.equal(JSON.parse(text.slice(1)).hooks.Stop.length, 2);
    lacks(text, /[^\r]\n/, p.root, /Read|Grep|Glob|Bash|permissions/);
    assert.deepEqual(p.list(".claude/agents").length, fs.readdirSync(`${SKILL}/agents`).length);
    ok(p.plankeep("uninstall", "--host", "claude"));
  });
  ok(p.plankeep("install", "--host", "claude"));
  p.edit(".claude/settings.json", '"z"', '"later": true, "z"');
  ok(p.plankeep("uninstall", "--host", "claude"));
  assert.equal(p.read(".claude/settings.json"), THEIRS.replace('"z"', '"later": true, "z"'));
});

test("settings that do not parse are left untouched, with an error", (t) => {
  const p = project(t, { git: true });
  for (const text of ['{"a": 1,}', "[]", '{"hooks": []}', '{"hooks": {"Stop": {}}}', Buffer.from("{}", "utf16le")]) {
    p.write(".claude/settings.json", text);
    for (const verb of ["install", "uninstall"]) {
      p.unchangedBy(() => refused(p.plankeep(verb, "--host", "claude"), "settings.json", "left as it is"));
    }
  }
  has(ailing(p), "FAIL claude: .claude/settings.json");
  refused(p.plankeep("install"), "--host is missing");
  refused(p.plankeep("install", "--host", "emacs"), "claude, codex");
});

test("an update removes an older release's files, and keeps what the user wrote", (t) => {
  const p = project(t, { git: true });
  const old = p.outside.folder("old");
  fs.cpSync(SKILL, old.root, { recursive: true });
  old.writeAll({ "scripts/gone.mjs": "", "agents/gone.md": "---\nname: gone\ndescription: Old\n---\nOld\n" });
  old.append("SKILL.md", "Old\n");
  p.write(".claude/agents/planner.md", "Mine");
  ok(p.with({ skill: old.root }).plankeep("install", "--host", "claude"));
  assert.ok(p.exists(".claude/agents/gone.md"));
  p.append(".claude/agents/plankeep-executor.md", "Mine");
  has(p.plankeep("install", "--host", "claude").stderr, "plankeep-executor.md is not as plankeep wrote it");
  assert.ok(!p.exists(".claude/agents/gone.md"));
  assert.deepEqual(p.folder(".claude/skills/plankeep").snapshot(), new Folder(SKILL).snapshot());
  ok(p.plankeep("uninstall", "--host", "claude"));
  assert.deepEqual(p.list(".claude"), ["agents"]);
  assert.deepEqual(p.list(".claude/agents"), ["plankeep-executor.md", "planner.md"]);
});

test("a skill that two hosts share goes with the last, and another installer's stays", (t) => {
  const p = project(t, { git: true });
  p.unchangedBy(() => {
    for (const host of ["codex", "pi"]) ok(p.plankeep("install", "--host", host));
    ok(p.plankeep("uninstall", "--host", "codex"));
    assert.ok(p.exists(".agents/skills/plankeep/SKILL.md"));
    ok(p.plankeep("uninstall", "--host", "pi"));
  });
  fs.cpSync(SKILL, p.path(".agents/skills/plankeep"), { recursive: true });
  p.unchangedBy(() => ["install", "uninstall"].forEach((verb) => ok(p.plankeep(verb, "--host", "gemini"))));
});

test("a receipt cannot have other files removed", (t) => {
  const p = project(t, { git: true });
  const ofNothing = "da39a3ee5e6b4b0d3255bfef95601890afd80709";
  p.writeAll({
    "mine.js": "",
    ".claude/plankeep/install.json": JSON.stringify({ files: { "../mine.js": ofNothing } }),
  });
  ok(p.plankeep("uninstall", "--host", "claude"));
  assert.deepEqual(Object.keys(p.snapshot()), ["mine.js"]);
});

test("doctor names each thing that keeps a hook silent", (t) => {
  const p = planning(t);
  has(ailing(p), "not installed for any host");
  has(ailing(p, "--host", "codex"), "install --host codex");
  for (const host of ["claude", "codex", "gemini"]) ok(p.plankeep("install", "--host", host));
  has(ailing(p, "--host", "codex"), "no approval for SessionStart", "does not trust");
  has(ailing(p, "--host", "gemini"), "does not trust");
  const claude = ["--host", "claude"];
  ok(p.plankeep("doctor", ...claude), "WARN claude: Claude Code does not trust");
  p.outside.write(".claude.json", JSON.stringify({ projects: { [p.root]: { hasTrustDialogAccepted: true } } }));
  lacks(ok(p.plankeep("doctor", ...claude)), "WARN");
  has(ailing(p.with({ env: { PLANNING_DISABLED: "1" } }), ...claude), "PLANNING_DISABLED");
  has(ailing(p.with({ env: { PATH: p.root } }), ...claude), "Put Node on the PATH");

  ok(p.plankeep("install", "--user", ...claude));
  p.write(".claude/settings.local.json", '{"disableAllHooks": true}');
  p.edit(".claude/settings.json", '"Stop"', '"Stopp"');
  p.outside.remove(".claude/skills");
  p.plan.write("state.md", "\0");
  has(ailing(p, ...claude), "installed twice", "disableAllHooks", "Stop is missing", "which is gone", "met a fault");
});

test("the first use in a host without hooks names the command that adds them", (t) => {
  const p = project(t).with({ env: { CLAUDECODE: "1" } });
  ok(p.plankeep("new", "A goal"), /^\[PC-HOOKS\].* install --host claude`/);
  lacks(ok(p.plankeep("resume")), "PC-HOOKS");
});

test("the plugin has the hooks that `install` writes, every agent, and our version", (t) => {
  const p = project(t);
  ok(p.plankeep("install", "--host", "claude"));
  const ours = p.read(".claude/settings.json").replaceAll("PROJECT_DIR}/.claude/skills/plankeep", "PLUGIN_ROOT}/skill");
  assert.deepEqual(JSON.parse(REPOSITORY.read("hooks/hooks.json")), JSON.parse(ours.replace("; exit 0", "")));
  const { agents, version } = JSON.parse(REPOSITORY.read(".claude-plugin/plugin.json"));
  assert.deepEqual(
    agents,
    REPOSITORY.list("skill/agents").map((name) => `./skill/agents/${name}`),
  );
  assert.equal(version, ok(p.plankeep("--version")).trim());
});
