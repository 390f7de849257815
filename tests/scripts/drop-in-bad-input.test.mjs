// Files that are too big or half written.
import assert from "node:assert/strict";
import test from "node:test";
import { clean, has, issues, ok, places, refusedInOneLine } from "./support/expect.mjs";
import { GOAL, ID, OLD, PLAN_FILES, anchor, planned } from "./support/plan.mjs";

const LIMIT = 16 * 1024 * 1024;

function grow(plan, name, size) {
  plan.append(name, Buffer.alloc(size - plan.bytes(name).length, `${"word ".repeat(200)}\n`));
}

for (const [name, script, ...args] of [
  ["state.md", "bootstrap.mjs", "status"],
  ["findings.md", "bootstrap.mjs", "close"],
  ["decisions.md", "validate-plan.mjs"],
  ["plan.md", "plankeep.cjs", "status"],
]) {
  test(`${[script, ...args].join(" ")} refuses a ${name} over 16 MiB`, (t) => {
    const p = planned(t);
    grow(p.plan, name, LIMIT + 1);
    // The big file is left out of the comparison, where it would swamp a failure's diff.
    const rest = () => ({ ...p.snapshot(), [`plans/${ID}/${name}`]: p.plan.bytes(name).length });
    const before = rest();
    refusedInOneLine(p.script(script, ...args), name);
    assert.deepEqual(rest(), before);
  });
}

test("a plan file of exactly 16 MiB is read", (t) => {
  const p = planned(t);
  grow(p.plan, "progress.md", LIMIT);
  clean(p.validate());
});

test("a 40 MB source file is scanned", (t) => {
  const p = planned(t);
  p.write("big.js", `${`${"x();".repeat(25)}\n`.repeat(400_000)}// ${anchor(OLD)}: why\n`);
  assert.deepEqual(places(p.validate()), ["big.js:400001"]);
});

test("a plan with no files still has a status", (t) => {
  const p = planned(t);
  p.plan.remove(...p.plan.list());
  assert.equal(ok(p.bootstrap("status")), `[UNKNOWN] iter=? step=N/A | ? | plans/${ID}\n`);
  ok(p.bootstrap("resume"), "  State:      UNKNOWN\n", "  Checkpoints: none\n");
});

test("a plan cut off in mid-write still has a status and a report", (t) => {
  const p = planned(t);
  for (const name of PLAN_FILES) {
    const bytes = p.plan.bytes(name);
    // Cutting inside an arrow also leaves broken UTF-8.
    p.plan.write(name, bytes.subarray(0, bytes.includes("→") ? bytes.indexOf("→") + 1 : bytes.length >> 1));
  }
  assert.equal(ok(p.bootstrap("status")), `[EXECUTE] iter=1 step=1 of 2 | ${GOAL} | plans/${ID}\n`);
  has(
    issues(p.validate())
      .map((issue) => issue.message)
      .join("\n"),
    "Missing section: ## Complexity Budget",
  );
});

test("plankeep status --json describes a half-written plan", (t) => {
  const p = planned(t);
  p.plan.write("plan.md", `# Plan v1\n## Goal\n${GOAL}\n## Steps\n1. [`);
  p.plan.remove("progress.md", "decisions.md");
  const { format, goal, state } = JSON.parse(ok(p.plankeep("status", "--json")));
  assert.deepEqual({ format, goal, state }, { format: "iterative", goal: GOAL, state: "EXECUTE" });
});
