// emit-state.mjs and emit-template.mjs.
import assert from "node:assert/strict";
import test from "node:test";
import { has, ok } from "./support/expect.mjs";
import { SECTIONS } from "./support/plan.mjs";
import { project } from "./support/project.mjs";

const CONTRACTS = ["EXPLORE", "PLAN", "EXECUTE-STEP", "EXECUTE-LEASH", "REFLECT", "PIVOT"].map((name) => `PC-${name}`);
const LESSONS = ["Recurring Patterns", "Failed Approaches", "Successful Strategies", "Codebase Gotchas"];

// Each value, with literals that show it got its own text.
const STATES = {
  explore: ["EXPLORE"],
  plan: ["PLAN"],
  execute: ["EXECUTE"],
  reflect: ["REFLECT"],
  pivot: ["PIVOT"],
};
const TEMPLATES = {
  state: ["# Current State:", "## Fix Attempts", "## Transition History"],
  plan: Object.keys(SECTIONS).map((name) => `## ${name}`),
  decisions: ["# Decision Log", "**Trade-off**:"],
  findings: ["# Findings", "## Index"],
  progress: ["## Completed", "## Remaining"],
  verification: ["## Criteria Verification", "## Verdict"],
  checkpoints: ["# Checkpoint ", "## Rollback:"],
  "findings-consolidated": ["FINDINGS.md"],
  "decisions-consolidated": ["DECISIONS.md"],
  lessons: ["[I:"],
  system: ["## Invariants"],
  index: ["Key Topics"],
  "lessons-snapshot": ["lessons_snapshot.md"],
  changelog: ["radius:"],
  summary: ["# Summary:", "## Outcome"],
  "presentation-contracts": CONTRACTS,
  "lessons-synthesis": LESSONS,
};

for (const [script, flag, kind, texts] of [
  ["emit-state.mjs", "--state", "state", STATES],
  ["emit-template.mjs", "--name", "template", TEMPLATES],
]) {
  const values = Object.keys(texts);

  test(`${script} prints a different text for each value, with no plan about`, (t) => {
    const p = project(t);
    const printed = values.map((value) => ok(p.script(script, flag, value), ...texts[value]));
    assert.equal(new Set(printed).size, values.length);
    assert.deepEqual(p.list(), []);
  });

  test(`${script} exits 2 without a flag and its value`, (t) => {
    const p = project(t);
    for (const args of [[], [flag], [`${flag}=plan`]]) {
      const { code, stdout, stderr } = p.script(script, ...args);
      assert.deepEqual([code, stdout], [2, ""]);
      has(stderr, /^Usage: /);
    }
  });

  test(`${script} exits 1 on an unknown value, and lists the valid ones`, (t) => {
    const p = project(t);
    for (const value of ["close", "PLAN"]) {
      const { code, stdout, stderr } = p.script(script, flag, value);
      assert.deepEqual([code, stdout], [1, ""]);
      has(stderr, `unknown ${kind} '${value}'; valid: ${values.join("|")}`);
    }
  });
}
