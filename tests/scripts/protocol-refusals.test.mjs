// The guards. A refusal changes nothing, and names the way on.
import assert from "node:assert/strict";
import test from "node:test";
import { gateSays, has, ok, refused } from "./support/expect.mjs";
import * as pk from "./support/protocol.mjs";

const { FAIL, PASS, done, fails } = pk;
const refuses = (p, args, ...parts) => p.unchangedBy(() => refused(p.plankeep(...args), ...parts));
const LEAVES_TRACE = ["step", "done", ...pk.js("fs.writeFileSync('ran', '')")];

test("planning on under three findings is refused, with all that is missing at once", (t) => {
  const p = pk.exploring(t);
  for (const title of ["One", "Two", "Two"]) ok(p.plankeep("finding", title, "-m", "See a.js:1"));
  refuses(p, ["go", "plan", "--confidence", "deep,open,clear"], "2 of the 3 findings", 'finding "<title>"');
  refuses(p, ["go", "plan", "--confidence", "shallow,open,blind"], "2 of the 3", "shallow", "blind");
  ok(p.plankeep("finding", "Three", "-m", "See b.js:1"));
  refuses(p, ["go", "plan"], "--confidence");
  ok(p.plankeep("go", "plan", "--confidence", "adequate,narrow,partial"));
});

test("approving a hollow plan is refused", (t) => {
  const p = pk.exploring(t);
  pk.explore(p);
  const required = ["Problem Statement", "Files To Modify", "Steps", "Assumptions", "Failure Modes", "Pre-Mortem"];
  refuses(p, ["approve"], ...required, "Success Criteria", "Verification Strategy", "decide");
  ok(p.plankeep("decide", "Quote", "--cost", "time"));
  p.plan.write("plan.md", pk.planText({ steps: ["TBD"] }).replace("Run the tests.", "TODO"));
  refuses(p, ["approve"], "Steps", "Verification Strategy");
  p.plan.write("plan.md", pk.planText({ steps: ["One [deps: 2]", "Two [deps: 1]", "Three [deps: 9]"] }));
  refuses(p, ["approve"], "deps of step");
  p.plan.write("plan.md", pk.planText());
  ok(p.plankeep("approve"));
  has(p.plan.read("plan.md"), "## Context\n", "## Complexity Budget\n");
});

test("a step before approval is refused, also when state.md was edited to EXECUTE", (t) => {
  const p = pk.planning(t);
  refuses(p, LEAVES_TRACE, "PLAN", "approve");
  refuses(p, ["go", "execute"], "approv");
  p.plan.edit("state.md", "State: PLAN", "State: EXECUTE");
  refuses(p, LEAVES_TRACE, "no approval", "approve");
});

test("a step after the plan changed is refused, and the difference shown", (t) => {
  const p = pk.executing(t);
  const approved = p.plan.read("plan.md");
  for (const [from, to] of [
    ["Second part", "Drop the table"],
    ["`b.js`", "`c.js`"],
    ["The first part works", "It compiles"],
  ]) {
    p.plan.write("plan.md", approved.replace(from, to));
    refuses(p, LEAVES_TRACE, new RegExp(`- .*${from}`), new RegExp(`\\+ .*${to}`), "approve");
  }
  p.plan.write("plan.md", approved.replace("1. [ ]", "1. [x]").replace("  ← CURRENT", "").replace("every", "each"));
  ok(done(p, ...PASS), "Step 2 is done");
});

test("a try past the leash is refused", (t) => {
  const p = pk.executing(t);
  for (const attempts of [0, 1, 2]) {
    gateSays(p.gate(), "GATE:PASS");
    p.append("a.js", "another try\n");
    fails(done(p, ...FAIL), "it broke");
    assert.equal(pk.attempts(p), attempts);
  }
  assert.equal(p.gate().code, 2);
  refuses(p, LEAVES_TRACE, "leash", "--retry");
  refuses(p, ["step", "done", "--observed", "It works"], "leash");
  refuses(p, ["step", "done", "2", ...PASS], "leash");
  refuses(p, ["step", "skip", "-m", "Not needed"], "leash");
  refuses(p, ["step", "start"], "leash");
  refuses(p, ["undo"], "stays on record");
  ok(p.plankeep("go", "reflect"));
});

test("a fifth iteration needs a decomposition, and a sixth is refused", (t) => {
  const p = pk.executing(t);
  for (const iteration of [2, 3, 4]) {
    pk.replan(p);
    ok(p.plankeep("approve"), `iteration ${iteration}`);
  }
  has(pk.replan(p), "decomposition");
  refuses(p, ["approve"], "--split");
  ok(p.plankeep("decide", "Split it", "--cost", "time", "--split", "Writer", "--split", "Reader"));
  ok(p.plankeep("approve"), "iteration 5");
  pk.replan(p);
  refuses(p, ["approve"], "iteration 6", "close");
});

test("closing on a failed or unchecked criterion is refused", (t) => {
  const p = pk.reflecting(t);
  fails(p.plankeep("verify", "1", ...FAIL));
  for (const extra of [[], ["--accept", "Just close it"]]) {
    refuses(p, ["go", "close", ...extra], "criterion 1 failed", "criterion 2 has not been checked", "verify 2");
  }
  ok(p.plankeep("verify", "1", ...PASS));
  p.plan.edit("verification.md", /PENDING \| not checked yet/, "PASS | 12/12 tests passed");
  refuses(p, ["go", "close"], "criterion 2 has not been checked");
  ok(p.plankeep("verify", "2", ...PASS));
  ok(p.plankeep("go", "close"));
});

test("closing on stale evidence is refused", (t) => {
  const p = pk.reflecting(t);
  ok(p.plankeep("verify", "all", ...PASS));
  p.append("a.js", "later\n");
  refuses(p, ["go", "close"], "stale", "a.js");
  p.commit();
  refuses(p, ["go", "close"], "stale", "a.js");
  ok(p.plankeep("resume"), "STALE", "verify 1");
  ok(p.plankeep("verify", "1", "2", ...PASS));
  ok(p.plankeep("go", "close"));
});
