// Claude Code and Codex, really run against a mock model.
import assert from "node:assert/strict";
import test from "node:test";
import { has, lacks } from "../scripts/support/expect.mjs";
import { planning } from "../scripts/support/protocol.mjs";
import { BRIEF, DENIED, hosted, scenarios } from "./support/scenarios.mjs";

for (const name of ["claude", "codex"]) {
  scenarios(name);

  test(`${name}: the brief is back in the first request after compaction`, async (t) => {
    const client = await hosted(t, name, planning(t));
    const full = { ...client.shell("echo full"), tokens: 990_000 };
    const talk = await client.talk([client.pk("resume"), client.shell("echo one"), client.shell("echo two"), full]);
    lacks(talk.requests[3], BRIEF[0]);
    has(talk.requests[4], "Some work was done.", ...BRIEF);
    if (name === "claude") has(talk.summaries.join(), "outlives this summary");
  });
}

test("claude: a subagent gets the brief, and is bound by the plan", async (t) => {
  const p = planning(t);
  const client = await hosted(t, "claude", p);
  const input = {
    description: "Look",
    prompt: "Look around",
    subagent_type: "plankeep-executor",
    run_in_background: false,
  };
  const talk = await client.talk([client.pk("resume"), { tool: "Agent", input }, client.write("new.js")]);
  has(talk.requests[2], "Do the current step and no other", "your task is part of the plan below", BRIEF[1]);
  has(talk.requests[3], DENIED);
  assert.ok(!p.exists("new.js"));
});

test("claude: after /clear the first request has the brief", async (t) => {
  const client = await hosted(t, "claude", planning(t));
  const line = (content) => `${JSON.stringify({ type: "user", message: { role: "user", content } })}\n`;
  const args = ["-p", "--input-format", "stream-json", "--output-format", "stream-json", "--verbose"];
  const talk = await client.talk([], { args, input: ["before the clearing", "/clear", "go on"].map(line).join("") });
  has(talk.last, "the plan below is open", BRIEF[1], BRIEF[2]);
  lacks(talk.last, "before the clearing");
});
