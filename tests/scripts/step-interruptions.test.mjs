// A step that is killed, races another writer, or may not write to .git.
import assert from "node:assert/strict";
import test from "node:test";
import { count, has, lacks, ok, refused } from "./support/expect.mjs";
import { atEachWrite } from "./support/failures.mjs";
import { POSIX } from "./support/project.mjs";
import * as pk from "./support/protocol.mjs";

const { PASS, committed, done, statuses } = pk;

function isRecordedOnce(p) {
  assert.equal(pk.commitCount(p), 2);
  assert.equal(count(p.plan.read("changelog.md"), "| a.js |"), 1);
  has(p.plan.read("plan.md"), "1. [x]", "2. [ ]");
}

/** Kills plankeep from git's hook, when the commit exists and the record does not. */
function killAfterCommit(p) {
  pk.hook(p, "post-commit", 'rm "$0"; kill -9 "$PLANKEEP_PID"');
  p.outside.write("pid.cjs", "process.env.PLANKEEP_PID = process.pid;");
  p.append("a.js", "work\n");
  assert.equal(done(p.with({ nodeArgs: ["--require", p.outside.path("pid.cjs")] }), ...PASS).signal, "SIGKILL");
  has(p.plan.read("plan.md"), "1. [ ]");
}

test("a command killed between commit and record is finished by the next, with no second commit", POSIX, (t) => {
  for (const next of [["next"], ["step", "done", ...PASS], ["finding", "Later", "-m", "Text"]]) {
    const p = pk.executing(t);
    killAfterCommit(p);
    ok(p.plankeep(...next), "Step 1 is done");
    isRecordedOnce(p);
  }
});

test("work done after such a kill belongs to the next step", POSIX, (t) => {
  const p = pk.executing(t);
  killAfterCommit(p);
  p.append("a.js", "more\n");
  p.append("b.js", "work\n");
  lacks(ok(p.plankeep("next")), "hook");
  ok(done(p, ...PASS));
  assert.deepEqual(committed(p), ["a.js", "b.js"]);
});

test("step done survives a kill at each of its writes", async (t) => {
  await atEachWrite("kill", {
    setUp() {
      const p = pk.executing(t);
      p.append("a.js", "work\n");
      return p;
    },
    run: (p) => done(p, "1", "--observed", "It works"),
    async check(p) {
      const again = await done(p, "1", "--observed", "It works");
      if (again.code !== 0) refused(again, "finished already");
      isRecordedOnce(p.with({ async: false }));
    },
  });
});

test("parallel writers all survive, each with its own number", async (t) => {
  const p = pk.executing(t);
  p.append("a.js", "work\n");
  const writers = [1, 2, 3].flatMap((n) => [
    ["finding", "Same title", "-m", `Text ${n}`],
    ["decide", `Choice ${n}`, "--cost", "time"],
  ]);
  const results = await Promise.all([["step", "done", ...PASS], ...writers].map((args) => p.async.plankeep(...args)));
  results.forEach((result) => ok(result));
  has(p.plan.read("findings.md"), "Text 1", "Text 2", "Text 3", "same-title-3.md");
  has(p.plan.read("decisions.md"), "Choice 1", "Choice 2", "Choice 3", "## D-004");
  isRecordedOnce(p);
});

test("the same step finished twice at once is committed once", async (t) => {
  const p = pk.executing(t);
  p.append("a.js", "work\n");
  await Promise.all([1, 2].map(() => done(p.async, "1", ...PASS)));
  // One may have lost git's lock to the other.
  done(p, "1", ...PASS);
  isRecordedOnce(p);
});

test(".git is read-only, as in a sandbox", POSIX, (t) => {
  const p = pk.executing(t).unprivileged();
  p.write("a.js", "work\n");
  const printed = p.withModes({ ".git": 0o555 }, () => ok(done(p, ...PASS), "uncommitted", "read-only"));
  has(p.read(printed.match(/diff is in (\S+)\./)[1]), "-a\n+work\n");
  has(p.plan.read("changelog.md"), "| uncommitted | a.js |");
  assert.deepEqual(statuses(p), ["done", "in_progress"]);
});
