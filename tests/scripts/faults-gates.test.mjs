// Faults of iterative-planner 2.57.2 in which a gate fails open or misfires.
import assert from "node:assert/strict";
import fs from "node:fs";
import test from "node:test";
import { clean, gateSays, has, issues, ok, refused, reports, reportsUnder } from "./support/expect.mjs";
import {
  GOAL,
  ID,
  OLD,
  VERDICT,
  activate,
  anchor,
  attempts,
  fixRounds,
  historyTo,
  move,
  planned,
  range,
  stateMd,
  text,
} from "./support/plan.mjs";
import { SKILL } from "./support/project.mjs";

test("F17 the scripts work through a linked skill folder", (t) => {
  const p = planned(t, { tries: attempts(2) });
  fs.symlinkSync(SKILL, p.outside.path("link"), "junction");
  const linked = p.with({ skill: p.outside.path("link") });
  gateSays(linked.gate(), "GATE:FAIL [leash-cap] attempts=2 cap=2");
  clean(linked.validate());
  ok(linked.bootstrap("status"), "[EXECUTE] iter=1");
  assert.equal(ok(linked.emitState("--state", "plan"), /\S/), p.emitState("--state", "plan").stdout);
  assert.equal(ok(linked.emitTemplate("--name", "plan"), /\S/), p.emitTemplate("--name", "plan").stdout);
});

for (const spelling of [
  "* Step 1, attempt N",
  "  - Step 1, attempt N",
  "- **Step 1, attempt N**",
  "- Step 1: attempt N",
  "- Step 1 (attempt N)",
  "- Step 2a, attempt N",
  "- Step 2.1, attempt N",
  "- Attempt #N",
  "1. Attempt N",
  "- Fix attempt N",
  "- [x] Attempt N",
]) {
  test(`F18 attempts written as "${spelling}" are counted`, (t) => {
    const p = planned(t, { tries: range(4, (n) => `${spelling.replace("N", n)}: still failing`) });
    gateSays(p.gate(), "GATE:FAIL [leash-cap] attempts=4 cap=2");
    reports(p.validate(), ["ERROR leash", "4 fix attempts"]);
  });
}

test("F18 attempts are counted under a heading with a colon", (t) => {
  const p = planned(t, { tries: attempts(2) });
  p.plan.edit("state.md", "## Fix Attempts (resets per plan step)", "## Fix Attempts:");
  gateSays(p.gate(), "GATE:FAIL [leash-cap] attempts=2 cap=2");
});

test("F18 placeholders, notes and the leash line are not attempts", (t) => {
  const notes = ["- (none yet)", "- Note: the build is slow", "- Step 1: LEASH HIT after 2 attempts"];
  gateSays(planned(t, { tries: [...attempts(1), ...notes] }).gate(), "GATE:PASS");
});

test("F19 attempts on different steps are not added up", (t) => {
  const p = planned(t, { tries: range(4, (step) => attempts(1, step)).flat() });
  gateSays(p.gate(), "GATE:PASS");
  clean(p.validate());
});

test("F19 the largest count is taken, even if its step is not current", (t) => {
  const p = planned(t, { tries: [...attempts(1, 1), ...attempts(3, 2)] });
  gateSays(p.gate(), "GATE:FAIL [leash-cap] attempts=3 cap=2");
  reports(p.validate(), ["WARN leash", "3 fix attempts"]);
});

test("F20 completion-fix rounds stay in one iteration", (t) => {
  const p = planned(t, { more: fixRounds(6) });
  clean(p.validate());
  gateSays(p.gate(), "GATE:PASS");
});

test("F21 the gate counts the iterations in the history", (t) => {
  const p = planned(t, { iteration: 0, history: historyTo("EXECUTE", 8) });
  gateSays(p.gate(), "GATE:FAIL [iteration-cap] iteration=7 hard-cap=6");
  reportsUnder("iteration", p.validate(), ["ERROR iteration", "Iteration 7", "declared=0, derived=7"]);
});

test("F21 emphasis on the iteration is ignored", (t) => {
  const p = planned(t, { iteration: 7, history: historyTo("EXECUTE") });
  p.plan.edit("state.md", "Iteration: 7", "Iteration: **7**");
  gateSays(p.gate(), "GATE:FAIL [iteration-cap] iteration=7 hard-cap=6");
  reports(p.validate(), ["ERROR iteration", "Iteration 7"]);
});

for (const label of ["**EXECUTE**", "EXECUTE (step 2)", "execute"]) {
  test(`F22 the state "${label}" is EXECUTE to every command`, (t) => {
    const p = planned(t, { label });
    gateSays(p.gate(), "GATE:PASS");
    ok(p.bootstrap("status"), /^\[EXECUTE\] /);
    p.plan.write("state.md", stateMd({ label, tries: attempts(4) }));
    reports(p.validate(), ["ERROR leash", "4 fix attempts"]);
    ok(p.bootstrap("close"));
    has(p.read(`plans/${ID}/state.md`), "# Current State: CLOSE\n", "\n- EXECUTE → CLOSE (bootstrap close)\n");
    reportsUnder("transition", p.validate(ID));
  });
}

test("F22 an unknown state is an error", (t) => {
  reportsUnder("state", planned(t, { label: "BANANA" }).validate(), ["ERROR state", "BANANA"]);
});

test("F22 a lower-case close is an incomplete close", (t) => {
  const p = planned(t, { state: "CLOSE", label: "close" });
  ok(p.bootstrap("status"), /^\[CLOSE\] /, " | INCOMPLETE CLOSE: ");
  ok(p.bootstrap("resume"), "INCOMPLETE CLOSE");
});

for (const line of ["- **EXPLORE** → **EXECUTE**", "- EXPLORE→EXECUTE", "* EXPLORE → EXECUTE"]) {
  test(`F23 "${line}" is an illegal move`, (t) => {
    const p = planned(t, { history: [move("INIT", "EXPLORE"), line] });
    reportsUnder("transition", p.validate(), ["ERROR transition", "Invalid transition: EXPLORE→EXECUTE"]);
  });
}

test("F23 a timestamp before a legal move is no error", (t) => {
  const p = planned(t);
  p.plan.edit("state.md", "- EXPLORE → PLAN", "- 2026-06-01T12:30:00Z EXPLORE → PLAN");
  clean(p.validate());
});

test("F23 an arrow in a note is not a move", (t) => {
  clean(planned(t, { more: ["- Note: renamed foo → bar"] }).validate());
});

test("F24 a state that the history never reached is a warning, and leaves the gate alone", (t) => {
  const p = planned(t, { history: historyTo("EXPLORE") });
  reports(p.validate(), ["WARN state-history"]);
  gateSays(p.gate(), "GATE:PASS");
});

test("F24 a close over a failed criterion is an error, with or without a verdict", (t) => {
  const p = planned(t, { state: "CLOSE" });
  p.plan.edit("verification.md", "| PASS |", "| FAIL |");
  reports(p.validate(), ["ERROR close-unverified"]);
  p.plan.edit("verification.md", `## Verdict\n${VERDICT}`, "");
  reports(p.validate(), ["ERROR close-unverified"]);
});

for (const [id, severity] of [
  [ID, "ERROR"],
  [OLD, "WARN"],
  ["plan_2026-06-01_0a1b2c3d", "ERROR"],
]) {
  test(`F25 with no INIT timestamp, a missing preamble in ${id} is ${severity}`, (t) => {
    const p = planned(t);
    activate(p, id).edit("decisions.md", `*Plan: ${id}*\n`, "");
    reports(p.validate(), [`${severity} preamble-missing`, "decisions.md"]);
  });
}

test("F26 findings with no Index are zero findings", (t) => {
  const p = planned(t, { state: "PLAN" });
  p.plan.write("findings.md", "# Findings\n");
  reports(p.validate(), ["WARN findings", "Only 0 indexed findings"]);
});

test("F26 a missing progress.md does not hide a missing decision log", (t) => {
  const p = planned(t);
  p.plan.remove("progress.md", "decisions.md");
  reports(p.validate(), ["ERROR consistency", "decisions.md not found"], ["WARN progress", "progress.md not found"]);
});

for (const pointer of ["../other", ""]) {
  test(`F27 the pointer "${pointer}" names no plan in any command`, (t) => {
    const p = planned(t, { git: true });
    fs.cpSync(p.plan.root, p.path("other"), { recursive: true });
    p.commit({ "src/parser.js": "", "plans/.current_plan": pointer });
    assert.equal(ok(p.bootstrap("status")), "No active plan.\n");
    gateSays(p.gate(), "GATE:FAIL [no-plan]");
    refused(p.validate(), "No active plan");
    ok(p.blast("src/parser.js", "--verbose"), "hist=0");
  });
}

test("F28 a long report reaches a pipe whole, however slow the reader", async (t) => {
  const p = planned(t);
  p.write("a.py", text(range(3000, (n) => `# ${anchor(ID, n + 1)}: ${GOAL}`)));
  for (const result of [p.validate(), await p.async.with({ readAfterMs: 700 }).validate()]) {
    assert.equal(issues(result).filter((issue) => issue.slug === "anchor-orphan").length, 3000);
  }
});
