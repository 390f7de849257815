// What is the user's, or another host's, outlives `install` and `uninstall`.
import assert from "node:assert/strict";
import fs from "node:fs";
import test from "node:test";
import { count, has, lacks, ok, refused } from "./support/expect.mjs";
import { POSIX, project, SKILL } from "./support/project.mjs";

const SETTINGS = ".claude/settings.json";
const RECEIPT = ".claude/plankeep/install.json";
const install = (p, host, ...rest) => p.plankeep("install", "--host", host, ...rest);
const uninstall = (p, host, ...rest) => p.plankeep("uninstall", "--host", host, ...rest);

function editJson(folder, name, change) {
  const value = JSON.parse(folder.read(name));
  change(value);
  folder.write(name, JSON.stringify(value, null, 2));
}

test("`install` run from the installed copy does not take the user's edits for its own", (t) => {
  for (const second of ["codex", "gemini"]) {
    const p = project(t, { git: true });
    const skill = p.folder(".agents/skills/plankeep");
    ok(install(p, "codex"));
    skill.append("SKILL.md", "Team rule\n");
    skill.write("references/team.md", "Mine\n");
    has(install(p.with({ skill: skill.root }), second).stderr, "SKILL.md is not as plankeep wrote it");
    has(install(p, second).stderr, "SKILL.md is not as plankeep wrote it");
    if (second !== "codex") ok(uninstall(p, "codex"));
    has(uninstall(p, second).stderr, "SKILL.md has been edited");
    assert.deepEqual(Object.keys(skill.snapshot()).sort(), ["SKILL.md", "references/", "references/team.md"]);
    has(skill.read("SKILL.md"), "Team rule");
  }
});

test("a project's hooks are not put among the user's, and doctor names any that are", POSIX, (t) => {
  const p = project(t, { git: true });
  const home = p.with({ cwd: ".." });
  for (const host of ["claude", "pi"]) {
    p.outside.unchangedBy(() => refused(install(home, host), "home folder", `install --host ${host} --user`));
  }
  ok(install(p, "claude"));
  fs.renameSync(p.path(".claude"), p.outside.path(".claude"));
  has(home.plankeep("doctor").stdout, /FAIL claude: .* install --host claude --user/);
  assert.equal(install(home, "claude", "--user").stderr, "");
  ok(p.plankeep("doctor"));
  fs.symlinkSync(p.outside.path(".claude"), p.path(".claude"));
  p.outside.unchangedBy(() => refused(install(p, "claude"), "all your projects", "--user"));
});

test("a skill that hosts share through a link goes with the last, and the linked folder stays", POSIX, (t) => {
  for (const [first, last, ...scope] of [
    ["codex", "claude"],
    ["claude", "codex"],
    ["codex", "claude", "--user"],
  ]) {
    const p = project(t, { git: true });
    const base = scope.length > 0 ? p.outside : p;
    for (const folder of [".agents/skills", ".claude"]) base.mkdir(folder);
    fs.symlinkSync("../.agents/skills", base.path(".claude/skills"));
    p.outside.unchangedBy(() => {
      for (const host of [first, last]) ok(install(p, host, ...scope));
      // As 0.2.0 left it.
      editJson(base, `.${last}/plankeep/install.json`, ({ files }) => {
        for (const name of Object.keys(files)) if (name.includes("skills/")) delete files[name];
      });
      ok(uninstall(p, first, ...scope));
      has(p.plankeep("doctor").stdout, "SessionStart fired");
      assert.equal(uninstall(p, last, ...scope).stderr, "");
    });
  }
});

test("an edited hook is named and kept by `install`, and printed by `uninstall`", (t) => {
  const p = project(t, { git: true });
  p.unchangedBy(() => {
    ok(install(p, "claude"));
    p.edit(SETTINGS, 'claude Stop"', 'claude Stop && notify done"');
    editJson(p, SETTINGS, ({ hooks }) => {
      hooks.SessionStart[0].hooks[0].timeout = 90;
      hooks.PostToolUse[0].matcher = "Write";
      hooks.PreToolUse[0] = { hooks: hooks.PreToolUse[0].hooks, matcher: hooks.PreToolUse[0].matcher };
      delete hooks.PreCompact;
    });
    const { stderr } = install(p, "claude");
    has(stderr, "The Stop hook", "The SessionStart hook", "The PostToolUse hook");
    assert.equal(count(stderr, "WARNING"), 3);
    has(p.read(SETTINGS), "notify done", '"timeout": 90', '"Write"', "claude PreCompact");
    ok(install(p, "claude"), "were already");
    lacks(p.plankeep("doctor").stdout, "twice", "missing");
    has(uninstall(p, "claude").stderr, "notify done");
  });
});

test("a hook written by hand before the first `install` is there after `uninstall`", (t) => {
  const p = project(t, { git: true });
  const command = "/opt/node /opt/plankeep.cjs hook --host claude Stop";
  p.write(SETTINGS, JSON.stringify({ hooks: { Stop: [{ hooks: [{ type: "command", command }] }] } }));
  p.unchangedBy(() => {
    for (const run of [install, install, uninstall]) has(run(p, "claude").stderr, "Stop hook", "left as it is");
  });
});

test("without its receipt, `uninstall` names what stays", (t) => {
  const p = project(t, { git: true });
  for (const host of ["claude", "pi"]) ok(install(p, host));
  p.append(RECEIPT, "<<<<<<< HEAD\n");
  p.unchangedBy(() => refused(uninstall(p, "claude"), "is damaged", "by hand"));
  p.remove(RECEIPT, ".pi/plankeep");
  const result = uninstall(p, "claude");
  ok(result, "Took out the hooks");
  has(result.stdout, ".claude/skills/plankeep,", ".claude/agents/planner.md");
  has(uninstall(p, "pi").stdout, ".pi/extensions/plankeep.js");
  ok(install(p, "claude"));
  has(uninstall(p, "claude").stdout, ".claude/skills/plankeep.");
});

test("a link to nothing is left as it is", POSIX, (t) => {
  for (const link of [SETTINGS, ".claude/skills", ".claude/agents/planner.md"]) {
    const p = project(t);
    p.outside.mkdir(".claude/agents");
    fs.symlinkSync(p.outside.path("dotfiles/gone"), p.outside.path(link));
    p.outside.unchangedBy(() => refused(install(p, "claude", "--user"), `${link} is a link to nothing`));
  }
});

test("`uninstall` names the scope that is installed", (t) => {
  const p = project(t, { git: true });
  ok(install(p, "claude", "--user"));
  ok(uninstall(p, "claude"), "Nothing is installed", "uninstall --host claude --user`");
  ok(install(p, "codex"));
  ok(uninstall(p, "codex", "--user"), "Nothing is installed", "uninstall --host codex`");
});

test("an update replaces a binary file, whatever bytes the new one holds", (t) => {
  const p = project(t, { git: true });
  const next = p.outside.folder("next");
  fs.cpSync(SKILL, next.root, { recursive: true });
  for (const bytes of [Buffer.from([0, 0xff]), Buffer.from("\0\uFFFD")]) {
    next.write("scripts/data/more", bytes);
    ok(install(p.with({ skill: next.root }), "claude"));
    assert.deepEqual(p.bytes(".claude/skills/plankeep/scripts/data/more"), bytes);
  }
  ok(uninstall(p, "claude"));
  assert.ok(!p.exists(".claude"));
});
