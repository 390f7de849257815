// What a reader of the output needs, and must not have to look up.
import assert from "node:assert/strict";
import test from "node:test";
import { has, ok } from "./support/expect.mjs";
import { project } from "./support/project.mjs";
import * as pk from "./support/protocol.mjs";

test("new says when it has changed .gitignore, and only then", (t) => {
  const p = project(t, { git: true });
  has(ok(p.plankeep("new", "First")), ".gitignore", "plans/ANCHORS.md");
  assert.doesNotMatch(ok(p.plankeep("new", "--force", "Second")), /gitignore/);
});

test("the plan shown for approval has its cost, assumptions and failure modes", (t) => {
  const shown = ok(pk.planning(t).plankeep("report"));
  has(shown, "at the cost of a test of each cell", "One function writes every cell", "Readers may reject quotes");
});

test("resume gives the plan's checks", (t) => {
  has(ok(pk.executing(t).plankeep("resume")), "Run the tests.");
});

test("a long step is committed under its first clause, and a long clause is cut between words", (t) => {
  const steps = [
    `Quote cells that need it; ${"leave the others alone ".repeat(4)}`,
    "Handle each separator ".repeat(5),
  ];
  const p = pk.reflecting(t, { steps });
  const subjects = p.git("log", "-2", "--reverse", "--format=%s").replace(/^\[.*?\] /gm, "");
  assert.equal(subjects, `Quote cells that need it\n${"Handle each separator ".repeat(3).trim()}…\n`);
});

test("the cause of a failure is shown even when it has scrolled out of the tail", (t) => {
  const check = pk.js("console.log('NameError: no x');for(let i=0;i<60;i++)console.log('line',i);process.exitCode=1");
  pk.fails(pk.done(pk.executing(t), ...check), "| NameError: no x", "| line 59");
});

test("a passing criterion shows its count, and a remark on it reaches the report", (t) => {
  const p = pk.reflecting(t);
  const said = ok(
    p.plankeep("verify", "all", "-m", "wrong folder before", ...pk.js("console.log(6+1,'passed\\nbye')")),
  );
  has(said, "| 7 passed", "criterion 1,2: wrong folder before");
});
