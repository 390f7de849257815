// What each host reads, and where. The cases are those that the real clients showed.
import assert from "node:assert/strict";
import fs from "node:fs";
import test from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import { has, lacks, ok, refused } from "./support/expect.mjs";
import { Folder, POSIX, project, SKILL } from "./support/project.mjs";

const FILES = {
  claude: ".claude/settings.json",
  codex: ".codex/hooks.json",
  gemini: ".gemini/settings.json",
  copilot: ".github/hooks/plankeep.json",
};

test("neither `install` nor the skill pre-allows a command, and the docs' safe list runs and approves nothing", (t) => {
  const p = project(t, { git: true });
  const theirs = { permissions: { allow: ["Bash(ls:*)"] } };
  p.write(FILES.claude, JSON.stringify(theirs));
  for (const host of [...Object.keys(FILES), "cursor", "opencode", "pi"]) ok(p.plankeep("install", "--host", host));
  const { hooks, ...rest } = JSON.parse(p.read(FILES.claude));
  assert.deepEqual([rest, "PermissionRequest" in hooks], [theirs, false]);
  for (const file of [FILES.codex, FILES.gemini, FILES.copilot, ".cursor/hooks.json"]) {
    assert.deepEqual(
      Object.keys(JSON.parse(p.read(file))).filter((key) => key !== "version"),
      ["hooks"],
    );
  }
  // The skill, its commands and each host's agents are among these.
  const prompts = Object.entries(p.snapshot()).filter(([name]) => /\.(md|toml)$/.test(name));
  assert.ok(prompts.length > 60);
  for (const [, text] of prompts) lacks(text, /^(allowed-tools|permission\w*|approval_policy|sandbox_mode) *[:=]/m);

  const docs = new Folder(fileURLToPath(new URL("../../docs", import.meta.url)));
  const safe = [
    ...docs
      .read("protocol.md")
      .match(/^\| Safe to allow \|.*/m)[0]
      .matchAll(/`(.+?)`/g),
  ];
  assert.ok(safe.length > 10);
  for (const [, command] of safe) {
    lacks(command, /^(approve|attest|rollback|run|step|go( close)?$)/);
    lacks(ok(p.plankeep(command.split(" ")[0], "--help")), " -- ", "--shell");
  }
});

test("a comment or a byte order mark is named where the host could not read the file", (t) => {
  const p = project(t, { git: true });
  const extras = [
    ["a comment", (text) => `// Mine\n${text}`, "gemini"],
    ["a byte order mark", (text) => `\uFEFF${text}`, "claude"],
  ];
  for (const [host, file] of Object.entries(FILES)) {
    ok(p.plankeep("install", "--host", host));
    const clean = p.read(file);
    for (const [name, add, reader] of extras) {
      p.write(file, add(clean));
      const result = p.plankeep("install", "--host", host);
      if (host === reader) ok(result, "were already");
      else refused(result, `cannot read ${file}`, name);
      assert.equal(p.read(file), add(clean));
    }
  }
  has(p.plankeep("doctor", "--host", "codex").stdout, /FAIL codex: Codex cannot read .* byte order mark/);
  ok(p.plankeep("uninstall", "--host", "codex"), "Took out");
});

test("doctor names hooks that Gemini CLI or Copilot CLI has switched off", (t) => {
  const p = project(t, { git: true }).with({ env: { GEMINI_CLI_TRUST_WORKSPACE: "true" } });
  for (const host of ["gemini", "copilot"]) ok(p.plankeep("install", "--host", host));
  ok(p.plankeep("doctor"));
  const disabled = [JSON.parse(p.read(FILES.gemini)).hooks.BeforeTool[0].hooks[0].command];
  p.outside.write(FILES.gemini, JSON.stringify({ hooksConfig: { disabled } }));
  p.edit(FILES.copilot, "{", '{"disableAllHooks": true,');
  has(p.plankeep("doctor").stdout, "gemini: hooksConfig.disabled lists BeforeTool.", "copilot: disableAllHooks");
});

test("the variables that move a host's folder are followed", (t) => {
  const home = project(t);
  const p = home.with({ env: { XDG_CONFIG_HOME: home.outside.path("x"), GEMINI_CLI_HOME: home.outside.path("g") } });
  for (const host of ["opencode", "gemini"]) ok(p.plankeep("install", "--user", "--host", host));
  for (const file of ["x/opencode/plugins/plankeep.js", `g/${FILES.gemini}`, "g/.agents/skills/plankeep/SKILL.md"]) {
    assert.ok(p.outside.exists(file), file);
  }
});

test("a module loads through a linked folder, and says so without failing when the skill is gone", POSIX, (t) => {
  const p = project(t);
  p.outside.write("dotfiles/a/b/package.json", '{"type": "module"}');
  fs.symlinkSync(p.outside.path("dotfiles/a/b"), p.outside.path(".pi"));
  ok(p.plankeep("install", "--user", "--host", "pi"));
  ok(p.plankeep("doctor"), "start fired");
  const url = pathToFileURL(p.outside.path(".pi/agent/extensions/plankeep.js"));
  const load = () => p.node("-e", `import("${url}").then((m) => m.default({ on: console.log, registerCommand() {} }))`);
  ok(load(), "tool_call");
  p.outside.remove(".agents");
  const without = load();
  assert.equal(ok(without), "");
  has(without.stderr, "plankeep: the hooks are off");
});

test("files that git has checked out with CRLF are still ours to update and remove", (t) => {
  const p = project(t, { git: true });
  const next = p.outside.folder("next");
  fs.cpSync(SKILL, next.root, { recursive: true });
  next.append("SKILL.md", "News\n");
  p.unchangedBy(() => {
    ok(p.plankeep("install", "--host", "opencode"));
    const skill = ".agents/skills/plankeep/SKILL.md";
    for (const file of [skill, ".opencode/plugins/plankeep.js", ".opencode/agents/planner.md"]) {
      p.write(file, p.read(file).replaceAll("\n", "\r\n"));
    }
    ok(p.plankeep("install", "--host", "opencode"), "were already");
    ok(p.with({ skill: next.root }).plankeep("install", "--host", "opencode"));
    has(p.read(skill), "News");
    ok(p.plankeep("uninstall", "--host", "opencode"));
  });
});

test("`install` follows the user's own link out of the project, and not a committed one", POSIX, (t) => {
  for (const [link, target] of [
    [".claude", "theirs"],
    [".claude/settings.json", "theirs/settings.json"],
  ]) {
    const p = project(t, { git: true });
    p.outside.write("theirs/settings.json", "{}\n");
    if (link !== ".claude") p.mkdir(".claude");
    fs.symlinkSync(p.outside.path(target), p.path(link));
    p.commit();
    refused(p.plankeep("install", "--host", "claude"), "a committed link");
    assert.deepEqual(p.outside.folder("theirs").list(), ["settings.json"]);
    assert.equal(p.outside.read("theirs/settings.json"), "{}\n");

    p.git("rm", "--quiet", "--cached", link);
    ok(p.plankeep("install", "--host", "claude"));
    has(p.outside.read("theirs/settings.json"), "SessionStart");
    p.git("add", link);
    refused(p.plankeep("uninstall", "--host", "claude"), "a committed link");
  }
});
