// Edits that no hook saw, made while the plan forbids any.
import assert from "node:assert/strict";
import test from "node:test";
import { count, has, lacks, ok } from "./support/expect.mjs";
import { create, steps } from "./support/light.mjs";
import { project } from "./support/project.mjs";
import * as pk from "./support/protocol.mjs";

const CAUGHT = /Note: changed /;
const named = (when, files) => `changed ${when}, when no project file may change: ${files}`;

for (const git of [true, false]) {
  test(`${git ? "with" : "without"} git, edits before the approval are named once, and earlier ones never`, (t) => {
    const p = project(t, { git });
    p.writeAll({ "a.js": "a\n", "b.js": "b\n", "gone.js": "", "theirs.js": "" });
    if (git) p.commit();
    p.writeAll({ "theirs.js": "before\n", "notes.txt": "before\n" });
    ok(p.plankeep("new", "Mend the export"));
    p.write("early.js", "new\n");
    has(pk.explore(p), named("in EXPLORE", "early.js."));
    p.plan.write("plan.md", pk.planText());
    p.remove("gone.js");
    p.append("notes.txt", "after\n");
    const inPlan = named("in PLAN", "gone.js, notes.txt");
    ok(p.plankeep("decide", "Quote when needed", "--cost", "a test"), "[PC-PLAN]", `${inPlan}.`);
    ok(p.plankeep("approve"), `${inPlan}.`);
    const report = pk.finishSteps(p);
    assert.deepEqual([count(report, "early.js"), count(report, inPlan), count(report, "theirs.js")], [1, 1, 0]);
    if (git) assert.deepEqual(pk.dirty(p).filter((line) => /gone|early/.test(line)).length, 2);
  });
}

test("an early commit is named; a colleague's, a pause, an install and another package are not", (t) => {
  const p = pk.planning(t);
  p.with({ env: { GIT_AUTHOR_EMAIL: "colleague@example.invalid" } }).commit({ "pulled.js": "" });
  ok(p.plankeep("install", "--host", "copilot"));
  lacks(ok(p.plankeep("pause")), CAUGHT);
  p.write("typo.js", "");
  ok(p.plankeep("resume"));
  p.commit({ "other.js": "early\n", "web/theirs.js": "" });
  ok(p.plankeep("report"), named("in PLAN", "other.js, web/theirs.js."));
  ok(p.plankeep("approve", "--scope", "other.js", "--scope", "typo.js"), named("in PLAN", "other.js."));
});

test("a pause does not hide the edits before it, and `undo` does not forget them", (t) => {
  const p = pk.planning(t);
  p.write("other.js", "early\n");
  ok(p.plankeep("pause"), named("in PLAN", "other.js"));
  ok(p.plankeep("undo"));
  ok(p.plankeep("approve"), named("in PLAN", "other.js"));
});

test("an edit in REFLECT is named on leaving it, but not what a check wrote or a rollback put back", (t) => {
  const p = pk.reflecting(t);
  ok(p.plankeep("verify", "all", ...pk.js("fs.writeFileSync('junit.xml', '')")));
  p.write("late.js", "new\n");
  ok(p.plankeep("go", "close", "-m", "Mended"), named("in REFLECT", "late.js."));

  const q = pk.reflecting(t);
  ok(q.plankeep("rollback"));
  lacks(ok(q.plankeep("go", "pivot", "-m", "It cannot work")), CAUGHT);
  q.write("other.js", "late\n");
  ok(q.plankeep("go", "plan"), named("in PIVOT", "other.js."));
});

test("an edit past the leash is named, and the failed tries are not", (t) => {
  const p = pk.leashed(t);
  p.write("other.js", "a fourth try\n");
  ok(p.plankeep("step", "start", "--retry", "-m", "Go on"), named("past the leash or a brake", "other.js."));
  lacks(pk.finishSteps(p), CAUGHT);
});

test("a file that was added to the plan and edited before the new approval is named", (t) => {
  const p = pk.executing(t);
  p.plan.edit("plan.md", "- `b.js`", "- `b.js`\n- `other.js`");
  p.writeAll({ "a.js": "allowed\n", "other.js": "early\n" });
  ok(p.plankeep("approve"), "changed with no approval that lists them: other.js.");
  has(pk.finishSteps(p), /Issues:[^]*no approval that lists them: other\.js/);
});

for (const format of ["phases", "steps"]) {
  function attested(t, ...titles) {
    const p = project(t, { git: true });
    p.commit({ "a.js": "a\n", "b.js": "b\n" });
    const path = create(p, format, "Mend", ...steps(...titles));
    ok(p.plankeep("attest"));
    p.append("a.js", "good\n");
    ok(pk.done(p, ...pk.PASS));
    return { p, file: format === "steps" ? path : `${path}/task_plan.md` };
  }

  test(`${format}: an edit after the last step is named and recorded, if the plan needs approval`, (t) => {
    const { p } = attested(t, "One");
    p.append("b.js", "late\n");
    for (const args of [["go", "close"], ["close"], ["pause"], ["attest", "--clear"], ["revise", "add", "Two"]]) {
      ok(p.plankeep(...args), named("in REFLECT", "b.js."));
      assert.ok(
        Object.entries(p.snapshot()).some(([file, text]) => file.endsWith(".md") && text.includes("in REFLECT")),
      );
      ok(p.plankeep("undo"));
    }
    ok(p.plankeep("attest", "--clear"));
    p.append("b.js", "later\n");
    lacks(ok(p.plankeep("go", "close")), CAUGHT);
  });

  test(`${format}: an edit under a void attestation is named once, and earlier steps' are not`, (t) => {
    const { p, file } = attested(t, "One", "Two", "Three");
    p.edit(file, "Three", "Third");
    p.append("b.js", "early\n");
    ok(p.plankeep("approve"), "changed since the approval was last seen to hold: b.js.");
    p.append("a.js", "allowed\n");
    lacks(ok(p.plankeep("revise", "add", "Four")), CAUGHT);
    p.write("new.js", "");
    ok(p.plankeep("approve"), named("without an approval", "new.js."));
    for (const args of [["approve"], ["step", "done", ...pk.PASS]]) lacks(ok(p.plankeep(...args)), CAUGHT);
    ok(p.plankeep("attest", "--show"));
  });

  test(`${format}: an edit past the leash is named`, (t) => {
    const { p } = attested(t, "One", "Two");
    for (const text of ["1", "2", "3"]) {
      p.write("a.js", text);
      pk.fails(pk.done(p, ...pk.FAIL));
    }
    p.append("b.js", "a fourth try\n");
    ok(p.plankeep("step", "start", "--retry", "-m", "Go on"), named("past the leash", "b.js."));
  });
}
