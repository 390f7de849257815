// The reference task from end to end, and what its bookkeeping may cost.
import assert from "node:assert/strict";
import test from "node:test";
import { FILES, LIMITS, runReferenceTask } from "../../bench/reference-task.mjs";
import { clean, count, has, lines, ok } from "./support/expect.mjs";
import { SKILL, project } from "./support/project.mjs";
import { dirty } from "./support/protocol.mjs";

test("the reference task stays within its calls and bytes, and leaves a valid, complete record", (t) => {
  const p = project(t, { git: true });
  p.commit(FILES);
  const cost = runReferenceTask({
    skill: SKILL,
    read: (name) => p.read(name),
    write: (name, text) => p.write(name, text),
    plankeep(args, exit) {
      const { code, stdout, stderr } = p.plankeep(...args);
      assert.equal(code, exit, stdout + stderr);
      return stdout + stderr;
    },
  });
  for (const [name, limit] of Object.entries(LIMITS)) assert.ok(cost[name] <= limit, `${name}: ${cost[name]}`);

  clean(p.validate(cost.planId));
  ok(p.plankeep("validate", cost.planId), "is valid");
  assert.ok(!p.exists("plans/.current_plan"));
  const tags = lines(p.git("log", "--reverse", "--format=%s")).map(
    (line) => line.match(/^\[plan-.*\/(iter.*?)\]/)?.[1],
  );
  assert.deepEqual(tags, [undefined, ...[1, 2, 3, 4, 5].map((step) => `iter-1/step-${step}`)]);
  assert.deepEqual(dirty(p), ["?? .gitignore", "?? plans/ANCHORS.md"]);

  const plan = p.folder(`plans/${cost.planId}`);
  has(plan.read("state.md"), "# Current State: CLOSE");
  assert.equal(count(plan.read("state.md"), ", committed "), 10);
  assert.equal(count(plan.read("plan.md"), ". [x] "), 5);
  assert.equal(count(plan.read("progress.md"), "[x] "), 5);
  assert.equal(
    plan.read("changelog.md").match(/step-\d \| [0-9a-f]{7} \| .* \| EDIT\(\+1,-1\) \| radius:/g).length,
    10,
  );
  assert.equal(plan.read("verification.md").match(/\| run \| `node test.*\| PASS \| exit 0/g).length, 3);
  has(plan.read("attempts.md"), "iter-1/step-2 | failed", "iter-1/step-2 | fixed");
  has(plan.read("summary.md"), "Every cell round-trips", "3 of 3", "D-001", "src/reader.js");
  has(p.read("plans/DECISIONS.md"), "Quote only the cells that need it");
  has(p.read("plans/FINDINGS.md"), "Cells are joined unquoted");
  has(p.read("plans/INDEX.md"), cost.planId);
});
