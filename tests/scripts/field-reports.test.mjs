// What went wrong for users of similar tools, where no other test covers it.
import assert from "node:assert/strict";
import test from "node:test";
import { has, lacks, ok, refused, reportsUnder } from "./support/expect.mjs";
import { create, phases, status, steps } from "./support/light.mjs";
import { project } from "./support/project.mjs";
import * as pk from "./support/protocol.mjs";

for (const format of ["iterative", "phases", "steps"]) {
  test(`a project and one nested in it each keep their own plan of ${format}`, (t) => {
    const p = project(t, { git: true });
    create(p, format, "The outer goal");
    // Each is a project in its own right once it has plans.
    const made = project(t);
    create(made, format, "The inner goal");
    for (const [name, text] of Object.entries(made.snapshot())) {
      if (!name.endsWith("/")) p.write(`part/${name}`, Buffer.from(text, "latin1"));
    }
    p.mkdir("part/src");
    const inner = p.with({ cwd: "part/src" });
    assert.deepEqual([status(p).goal, status(inner).goal], ["The outer goal", "The inner goal"]);
    p.folder("part").unchangedBy(() => ok(p.plankeep("finding", "Outer", "-m", "text")));
    ok(inner.plankeep("finding", "Nested", "-m", "text"));
    const holders = Object.entries(p.snapshot()).filter(([, text]) => text.includes("Nested"));
    assert.deepEqual([...new Set(holders.map(([name]) => name.split("/")[0]))], ["part"]);
  });
}

test("a conversation that has gone into a nested project is still told of its own plan", (t) => {
  const p = project(t, { git: true });
  const bound = p.with({ env: { CLAUDE_CODE_SESSION_ID: "one" } });
  create(bound, "phases", "The outer goal");
  p.write("part/task_plan.md", phases("pending"));
  const input = JSON.stringify({ session_id: "one", cwd: p.path("part"), source: "compact" });
  ok(p.with({ input }).plankeep("hook", "--host", "claude", "SessionStart"), "The outer goal");
  assert.equal(status(bound.with({ cwd: "part" })).goal, "The outer goal");
  assert.equal(status(p.with({ cwd: "part" })).goal, "Fix the export");
});

test("planning again keeps the approved plan, and shows how the new one differs", (t) => {
  const p = pk.executing(t);
  p.unchangedBy(() => refused(p.plankeep("new", "Mend the export"), "still open"));
  p.plan.write("plan.md", pk.planText({ steps: ["First part", "Another way"] }));
  const difference = [/- Steps: 2\. Second part/, /\+ Steps: 2\. Another way/];
  refused(pk.done(p, ...pk.PASS), ...difference);
  ok(p.plankeep("approve"), ...difference);
  pk.replan(p, { steps: ["A third way"] });
  const kept = p.plan.list("approved").map((name) => p.plan.read(`approved/${name}`));
  has(kept.join(""), "Second part", "Another way");
});

for (const format of ["phases", "steps"]) {
  test(`planning again never writes over a plan of ${format}`, (t) => {
    const p = project(t);
    const first = create(p, format, "A goal", ...steps("The first way"));
    assert.notEqual(create(p, format, "A goal", ...steps("Another way")), first);
    assert.equal(status(p, first).steps[0].title, "The first way");
    create(p, format, "--root", "A goal");
    p.unchangedBy(() => refused(p.plankeep("new", "--format", format, "--root", "A goal"), "exists already"));
  });
}

test("the sections that approval supplies are not asked for before it, except by the drop-in validator", (t) => {
  const p = pk.planning(t);
  lacks(ok(p.plankeep("validate")), "Missing section");
  reportsUnder("plan-section", p.validate(), ["ERROR plan-section", "Context"], ["ERROR plan-section", "Budget"]);
  ok(p.plankeep("approve"));
  p.plan.edit("plan.md", "## Context", "## Background");
  pk.fails(p.plankeep("validate"), "Missing section: ## Context");
});
