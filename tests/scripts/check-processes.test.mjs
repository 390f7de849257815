// Checks as processes: in the background, interrupted, and stopped at their time limit.
import assert from "node:assert/strict";
import test from "node:test";
import { lacks, ok } from "./support/expect.mjs";
import { POSIX } from "./support/project.mjs";
import * as pk from "./support/protocol.mjs";

const { done, fails, js } = pk;
const outside = (p, name) => JSON.stringify(p.outside.path(name));
const hasNoFailure = (p) => lacks(p.plan.read("state.md"), "first failure", "attempt 1");

test("the suite takes 20 minutes, and the host kills commands at 2", async (t) => {
  const p = pk.executing(t);
  const waits = `setInterval(() => fs.existsSync(${outside(p, "end")}) && process.exit(), 20)`;
  const slow = ["--background", "--timeout", "30", ...js(`fs.appendFileSync(${outside(p, "starts")}, 'x'); ${waits}`)];
  p.append("a.js", "work\n");
  ok(done(p, ...slow), "background");
  await pk.until(() => p.outside.exists("starts"));
  ok(p.plankeep("next"), "--background");
  const waiting = done(p.async, ...slow);
  p.outside.write("end", "");
  ok(await waiting, "Step 1 is done");
  assert.equal(p.outside.read("starts"), "x");
});

test("a background result does not count for files that changed after it started", (t) => {
  const p = pk.executing(t);
  const check = ["--background", ...js("setTimeout(() => {}, 300)")];
  ok(done(p, ...check), "background");
  p.append("a.js", "untested\n");
  fails(done(p, ...check), "a.js changed");
  assert.equal(pk.commitCount(p), 1);
  hasNoFailure(p);
});

test("an interrupted check costs no attempt", POSIX, (t) => {
  const p = pk.executing(t);
  fails(done(p, ...js("process.kill(process.ppid, 'SIGTERM'); setTimeout(() => {}, 20000)")), "interrupted");
  hasNoFailure(p);
});

test("a check that hangs is stopped with its children, at a stated limit", async (t) => {
  const p = pk.executing(t);
  const beats = `setInterval(() => fs.appendFileSync(${outside(p, "beats")}, 'x'), 10); setTimeout(process.exit, 30000)`;
  const parent = js(`child_process.spawn(process.execPath, ['-e', ${JSON.stringify(beats)}], { stdio: 'inherit' })`);
  ok(p.plankeep("step", "--help"), /--timeout.*600/);
  fails(done(p, "--timeout", "2", ...parent), "stopped after 2 s", "--timeout");
  const before = p.outside.read("beats");
  await new Promise((resolve) => setTimeout(resolve, 200));
  assert.equal(p.outside.read("beats"), before);
});
