// What the commands make of hand-written plans, and the words that they must keep.
import assert from "node:assert/strict";
import { test } from "node:test";
import { has, lacks, ok, refused } from "./support/expect.mjs";
import { create, PASS, phases, status, statuses, steps } from "./support/light.mjs";
import { project } from "./support/project.mjs";

const titles = (p) => status(p).steps.map((step) => step.title);

function imported(t, source, format) {
  const p = project(t);
  p.write("source.md", source);
  const { path } = JSON.parse(ok(p.plankeep("import", "source.md", "--format", format, "--json")));
  return { p, file: format === "steps" ? path : `${path}/task_plan.md` };
}

for (const format of ["phases", "steps"]) {
  test(`${format}: an import keeps titles, and lines that only look like ours`, (t) => {
    const source = `# Limits
## Changes
### 1. Show ✅ on saved rows
Status: 429 is returned on excess.
- Depends on: Redis being provisioned
### 2. Add filter: completed
- Status: waiting on Bob
- Depends on: Step 1 and a key
## Verification
Start the server first.
1. Log in
   - as a guest
`;
    const { p, file } = imported(t, source, format);
    assert.deepEqual(statuses(p), ["pending", "pending"]);
    assert.deepEqual(status(p).steps[1].deps, ["1"]);
    for (const step of ["1", "2"]) ok(p.plankeep("step", "done", step, ...PASS));
    assert.deepEqual(titles(p), ["Show ✅ on saved rows", "Add filter: completed"]);
    has(p.read(file), "Status: 429 is returned", "Depends on: Redis being", "waiting on Bob", "and a key");
    has(p.read(file), "Start the server first.", "as a guest");
    lacks(ok(p.plankeep("validate"), "is valid"), "warning");
  });

  test(`${format}: a title's words are not its status`, (t) => {
    const p = project(t);
    const given = ["Handle [FAILED] jobs", "Show 🔄 spinner on sync"];
    create(p, format, "Jobs", ...steps(...given, "Retry [FAILED]"));
    assert.deepEqual(statuses(p), ["pending", "pending", "pending"]);
    for (const step of ["1", "2", "3"]) ok(p.plankeep("step", "done", step, ...PASS));
    assert.deepEqual(titles(p), [...given, "Retry \\[FAILED]"]);
  });
}

test("steps under phases become a step plan's steps, and a phase's bold lines", (t) => {
  const source = "## Phase 1: A ✅\n### Step 1: a\n## Phase 2: B\n### Step 1: b\n### Step 2: c\n- Depends on: Step 1\n";
  assert.deepEqual(
    status(imported(t, source, "steps").p).steps.map((step) => [step.title, step.status, step.deps]),
    [
      ["a", "done", []],
      ["b", "pending", []],
      ["c", "pending", ["2"]],
    ],
  );
  for (const [format, more] of [
    ["phases", ""],
    ["steps", "## Phase 3: C\n- [ ] d\n"],
  ]) {
    const { p, file } = imported(t, source + more, format);
    assert.deepEqual(titles(p), more ? ["A", "B", "C"] : ["A", "B"]);
    has(p.read(file), "\n**Step 1: a**\n");
  }
});

test("a step waits for every step of a range", (t) => {
  const p = project(t);
  const file = create(p, "steps", "Move", ...steps("A", "B", "C", "D"));
  p.edit(file, "Step 4: D\n", "Step 4: D\n- Depends on: Steps 1-3\n");
  for (const step of ["1", "3"]) ok(p.plankeep("step", "done", step, ...PASS));
  refused(p.plankeep("step", "done", "4", ...PASS), "2");
});

test("`step done` keeps a result and a status that were written by hand", (t) => {
  const p = project(t);
  const result = "half of rows migrated\n  the rest are locked\n";
  p.write("PLAN.md", `# Task: Move\n### Step 1: A\n- Status: waiting on Bob\n- Result: ${result}`);
  ok(p.plankeep("step", "done", "--observed", "all rows moved"));
  has(p.read("PLAN.md"), `- Earlier result: ${result}`, "DONE ✓ (was: waiting on Bob)", /^- Result: .*all rows moved/m);
  assert.deepEqual(statuses(p), ["done"]);
});

test("an unnumbered phase keeps the plan open, and can be finished", (t) => {
  const p = project(t);
  p.write("task_plan.md", `${phases("complete", "complete")}### Final Verification\n- [ ] b\n`);
  assert.deepEqual([status(p).state, statuses(p)], ["EXECUTE", ["done", "done", "pending"]]);
  ok(p.plankeep("step", "done", "3", ...PASS));
  assert.deepEqual([status(p).state, statuses(p)], ["REFLECT", ["done", "done", "done"]]);
});

test("`revise remove` leaves the sections after the last phase", (t) => {
  const p = project(t);
  const [first, records] = ["## Phase 1: A\n- [ ] a\n", "### Decisions Made\n- Use CSV\n### Errors Encountered\n- E\n"];
  p.write("task_plan.md", `${first}## Phase 2: B\n### Parts\n- [ ] b\n${records}`);
  ok(p.plankeep("revise", "remove", "2"), "with Parts");
  assert.equal(p.read("task_plan.md"), first + records);
});

test("every section of decisions is kept and recalled", (t) => {
  const p = project(t);
  p.write("task_plan.md", `${phases("complete")}## Key Decisions\n- Use postgres\n## Decisions Made\n- Quote all\n`);
  ok(p.plankeep("recall", "postgres"), "Use postgres");
  ok(p.plankeep("go", "close"));
  has(p.read("plans/DECISIONS.md"), "Use postgres", "Quote all");
});
