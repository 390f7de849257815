// Gemini CLI, Copilot CLI, OpenCode and Pi, really run against a mock model.
import assert from "node:assert/strict";
import fs from "node:fs";
import test from "node:test";
import { has, ok } from "../scripts/support/expect.mjs";
import { planning } from "../scripts/support/protocol.mjs";
import { startClient } from "./support/clients.mjs";
import { BRIEF, DENIED, hosted, scenarios } from "./support/scenarios.mjs";

// Gemini asks the user before a command with words from a tool's output, which our second command would be.
scenarios("gemini", { byHand: true });
// Copilot asks the user before it runs a script from outside the project.
scenarios("copilot", { forUser: false });
scenarios("opencode", { hasGate: false });
scenarios("pi");

test("opencode: a slash command, a subagent and compaction", async (t) => {
  const p = planning(t);
  const client = await hosted(t, "opencode", p);
  const task = {
    tool: "task",
    input: { description: "Look", prompt: "Look around", subagent_type: "plankeep-executor" },
  };
  const turns = [client.pk("resume"), task, client.write("new.js"), { say: "Denied." }];
  const args = ["run", "--command", "plankeep-resume"];
  const talk = await client.talk([...turns, { ...client.shell("echo full"), tokens: 990_000 }], { args });
  has(talk.requests[0], p.path(".agents/skills/plankeep/scripts/plankeep.cjs"));
  has(talk.requests[2], "Do the current step and no other", "your task is part of the plan below");
  has(talk.requests[3], DENIED);
  assert.ok(!p.exists("new.js"));
  has(talk.summaries.join(), "outlives this summary");
  has(talk.requests[5], ...BRIEF);
});

test("copilot: Claude Code's hooks in the project deny nothing when their skill is gone", async (t) => {
  const p = planning(t);
  ok(p.plankeep("install", "--host", "claude"));
  p.remove(".claude/skills");
  const client = await startClient(t, "copilot", p);
  await client.talk([client.write("new.js")]);
  assert.ok(p.exists("new.js"));
});

for (const [name, folder] of Object.entries({ opencode: ".config/opencode", pi: ".pi" })) {
  test(`${name}: the hooks load through a linked folder, and the host starts without their skill`, async (t) => {
    const p = planning(t);
    for (const made of ["dotfiles/a/b/c", ".config"]) p.outside.mkdir(made);
    fs.symlinkSync(p.outside.path("dotfiles/a/b/c"), p.outside.path(folder));
    const client = await hosted(t, name, p, "--user");
    has((await client.talk([])).last, "plankeep: a plan is open here");
    p.outside.remove(".agents");
    has((await client.talk([])).output, "plankeep: the hooks are off");
  });
}

test("pi: a slash command", async (t) => {
  const p = planning(t);
  const client = await hosted(t, "pi", p);
  const talk = await client.talk([], { prompt: "/plankeep-plan Mend $& too" });
  has(talk.requests[0], "Task: Mend $& too", p.path(".agents/skills/plankeep/SKILL.md"));
});
