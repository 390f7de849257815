// Plan review.
import assert from "node:assert/strict";
import { test } from "node:test";
import { count, has, lacks, ok, refused } from "./support/expect.mjs";
import { create, status, statuses, steps } from "./support/light.mjs";
import { project } from "./support/project.mjs";

const PLAN = "# Redis\n\n## Steps\n1. Add the client\n2. Swap the store\n";

function started(t) {
  const p = project(t);
  ok(p.plankeep("review", "Move sessions to Redis"), "planner", "plan-v1.md");
  const { id, path } = status(p);
  const dir = p.folder(path);
  const round = (n, feedback) => {
    dir.write(`plan-v${n}.md`, PLAN);
    ok(p.plankeep("review", "next"), "reviewer", `feedback-v${n}.md`);
    dir.write(`feedback-v${n}.md`, feedback);
    return p.plankeep("review", "next");
  };
  return { p, id, dir, round };
}

test("two rounds end in an approved plan that can be imported", (t) => {
  const { p, id, dir, round } = started(t);
  assert.deepEqual(dir.list(), ["conversation.md", "feedback-v1.md", "plan-v1.md", "task.md"]);
  ok(round(1, "## Issues\n- No rollback\n\nVerdict: REQUEST_CHANGES\n"), "planner", "feedback-v1.md", "plan-v2.md");
  refused(p.plankeep("import", id), "not approved");
  ok(round(2, "**Verdict:** APPROVE\r\n"), "APPROVED after 2", "No rollback", "conversation.md");
  has(dir.read("conversation.md"), "## Iteration 2", "**Verdict:** APPROVE", "## Final Outcome", "(./plan-v2.md)");
  assert.deepEqual([status(p).format, statuses(p)], ["review", ["done", "done"]]);
  ok(dir.unchangedBy(() => p.plankeep("import", id, "--format", "steps")));
  assert.deepEqual([status(p).format, status(p).steps[1].title], ["steps", "Swap the store"]);
});

test("a missing verdict, or a list of the choices, is never approval", (t) => {
  const { p, dir, round } = started(t);
  for (const feedback of ["Looks good to me.\n", "Verdict: APPROVE | REQUEST_CHANGES | NEEDS_DISCUSSION\n"]) {
    dir.write("feedback-v1.md", "");
    const result = round(1, feedback);
    assert.equal(result.code, 1);
    has(result.stdout, "no clear verdict");
    lacks(dir.read("conversation.md"), "Iteration");
    assert.equal(p.plankeep("validate").code, 1);
  }
});

test("after five rounds, a skipped one among them, the user decides", (t) => {
  const { p, id, dir, round } = started(t);
  ok(p.plankeep("review", "fail", "-m", "timed out"), "planner", "round 1", "retry", "skip", "abort");
  ok(p.plankeep("review", "skip"), "Round 2");
  for (const n of [2, 3, 4]) ok(round(n, "Verdict: NEEDS_DISCUSSION\n"), `Round ${n + 1}`);
  ok(round(5, "Verdict: REQUEST_CHANGES\n"), "NOT APPROVED after 5", "plan-v5.md");
  assert.ok(!dir.exists("plan-v6.md"));
  refused(p.plankeep("import", id), "not approved");
  ok(p.plankeep("approve"));
  ok(p.plankeep("import", id));
});

test("a retry sets the half-written file aside, and an abort keeps every file", (t) => {
  const { p, dir } = started(t);
  dir.write("plan-v1.md", "# Half");
  ok(p.plankeep("review", "fail", "planner", "-m", "crashed"));
  ok(p.plankeep("resume"), "crashed");
  ok(p.plankeep("review", "retry"), "`planner`");
  assert.deepEqual([dir.read("plan-v1.md"), dir.read("plan-v1.failed.md")], ["", "# Half"]);
  ok(p.plankeep("review", "abort"), "ABORTED");
  refused(p.plankeep("review", "skip"));
  assert.equal(count(dir.read("conversation.md"), "## Final Outcome"), 1);
});

test("the shared commands work on a review", (t) => {
  const { p, id, dir } = started(t);
  ok(p.plankeep("finding", "Version", "-m", "Redis 7 is installed"));
  ok(p.plankeep("decide", "No cluster", "--cost", "one node"));
  ok(p.plankeep("undo"));
  has(dir.read("task.md"), "Redis 7");
  lacks(dir.read("task.md"), "No cluster");
  dir.write("plan-v1.md", PLAN);
  ok(p.plankeep("step", "done"), "reviewer");
  ok(p.plankeep("next"), "review next");
  ok(p.plankeep("list"), id);
  ok(p.plankeep("close"));
  ok(p.plankeep("status"), "No active plan");
});

test("the active plan is reviewed in place, and stays active and unapproved", (t) => {
  const p = project(t);
  const file = create(p, "steps", "Fix", ...steps("Parse"));
  ok(p.plankeep("review", "--active"), "reviewer");
  const dir = p.folder(`.claude/workflows/${p.list(".claude/workflows")[0]}`);
  dir.write("feedback-v1.md", "Verdict: REQUEST_CHANGES\n");
  ok(p.plankeep("review", "next"), "`planner`", file);
  p.edit(file, "Parse", "Parse with care");
  ok(p.plankeep("review", "next"), "reviewer");
  has(dir.read("plan-v2.md"), "with care");
  dir.write("feedback-v2.md", "Verdict: APPROVE\n");
  ok(p.plankeep("review", "next"), / approve$/m);
  assert.deepEqual([status(p).format, status(p).attestation], ["steps", "none"]);
});
