// What iterative-planner 2.57.2 gets right under stress, which a replacement must match.
import assert from "node:assert/strict";
import test from "node:test";
import { count, has, headings, ok, refused } from "./support/expect.mjs";
import { atEachWrite } from "./support/failures.mjs";
import { ID, PREVIOUS, planned, range } from "./support/plan.mjs";
import { project } from "./support/project.mjs";

const race = (p, ...args) => Promise.all(range(12, () => p.async.bootstrap(...args)));
const plansIn = (p) => p.list("plans").filter((name) => name.startsWith("plan-"));
const indexed = (p) => p.read("plans/INDEX.md").match(/(?<=^\| )plan-\S+/gm);

function assertOneWinner(results) {
  const losers = results.filter((result) => result.code !== 0);
  assert.equal(losers.length, results.length - 1);
  for (const result of losers) refused(result);
}

test("replacement patterns in a goal are kept literally", (t) => {
  const p = project(t);
  const goal = "Keep $& and $1 and {{VERSION}}";
  ok(p.bootstrap("new", goal), `  Goal: ${goal}\n`);
  has(p.plan.read("plan.md"), `## Goal\n${goal}\n`);
  ok(p.bootstrap("close"));
  has(p.read("plans/INDEX.md"), `| ${goal} |`);
});

test("parallel new, then parallel close, each have one winner", async (t) => {
  const p = project(t);
  assertOneWinner(await race(p, "new", "goal"));
  const id = p.id;
  assert.deepEqual(plansIn(p), [id]);
  assertOneWinner(await race(p, "close"));
  assert.deepEqual(indexed(p), [id]);
  assert.equal(p.exists("plans/.lock"), false);
});

test("parallel new --force over a dead lock leaves one open plan and indexes the rest", async (t) => {
  const p = planned(t);
  p.write("plans/.lock", ok(p.node("-p", "process.pid")).trim());
  const winners = (await race(p, "new", "--force", "goal")).filter((result) => result.code === 0);
  assert.notEqual(p.id, ID);
  assert.equal(plansIn(p).length, 2 + winners.length);
  const open = plansIn(p).filter((id) => !p.read(`plans/${id}/state.md`).startsWith("# Current State: CLOSE"));
  assert.deepEqual(open, [p.id]);
  assert.deepEqual(
    indexed(p).sort(),
    plansIn(p).filter((id) => id !== p.id),
  );
});

test("a close killed at any write is finished by the next, with no leftovers", (t) => {
  const names = (p) => Object.keys(p.snapshot()).sort();
  const undisturbed = planned(t);
  ok(undisturbed.bootstrap("close"));
  return atEachWrite("kill", {
    setUp: () => planned(t),
    run: (p) => p.bootstrap("close"),
    async check(p) {
      const again = await p.bootstrap("close");
      // The first run may have died with only its lock left to release.
      if (again.code !== 0) refused(again, "No active plan");
      for (const file of ["FINDINGS", "DECISIONS"]) {
        assert.deepEqual(headings(p.read(`plans/${file}.md`)), [ID, PREVIOUS]);
      }
      assert.deepEqual(indexed(p), [PREVIOUS, ID]);
      assert.equal(count(p.read(`plans/${ID}/state.md`), "→ CLOSE (bootstrap close)"), 1);
      assert.deepEqual(names(p), names(undisturbed));
    },
  });
});
