// The lock and the journal, beside editors, other users and copies of the project.
import assert from "node:assert/strict";
import fs from "node:fs";
import test from "node:test";
import { fileURLToPath } from "node:url";
import { count, has, ok, refusedInOneLine } from "./support/expect.mjs";
import { ID, OLD, anchor, attempts, planned } from "./support/plan.mjs";
import { POSIX, project } from "./support/project.mjs";

const PRELOAD = fileURLToPath(new URL("support/meanwhile.cjs", import.meta.url));
const WHILE_PREPARING = { call: "openSync", ending: ".plankeep-tmp" };
const KILLED_AT_THE_END = { call: "unlinkSync", ending: ".journal", die: true };

const meanwhile = (p, event) => p.with({ nodeArgs: ["--require", PRELOAD], env: { MEANWHILE: JSON.stringify(event) } });

test("an edit saved while a change is being prepared is kept", (t) => {
  const p = planned(t);
  const plan = p.plan;
  ok(meanwhile(p, { ...WHILE_PREPARING, append: ["plans/FINDINGS.md", "\n## My notes\n"] }).bootstrap("close"));
  has(p.read("plans/FINDINGS.md"), `## ${ID}`, "## My notes");
  assert.equal(count(plan.read("state.md"), "- EXECUTE → CLOSE"), 1);
  assert.doesNotMatch(Object.keys(p.snapshot()).join("\n"), /plankeep-tmp|\.journal|\.lock/);
});

test("a file created while a change is being prepared is not replaced", (t) => {
  const p = project(t);
  ok(meanwhile(p, { ...WHILE_PREPARING, write: ["plans/LESSONS.md", "Mine.\n"] }).bootstrap("new", "goal"));
  assert.equal(p.read("plans/LESSONS.md"), "Mine.\n");
  has(p.plan.read("plan.md"), "goal");
});

test("a lock that has passed to another process is not ours, though its inode is the same", (t) => {
  const p = planned(t, { tries: attempts(2) });
  const overtaken = meanwhile(p, { ...WHILE_PREPARING, write: ["plans/.lock", String(process.pid)] });
  const result = overtaken.with({ env: { PLANKEEP_LOCK_WAIT_MS: "50" } }).bootstrap("reset-attempts");
  refusedInOneLine(result, `pid ${process.pid}`);
  assert.equal(p.read("plans/.lock"), String(process.pid));
  has(p.plan.read("state.md"), "attempt 2");
});

test("a lock that we may not read stops no reader", POSIX, (t) => {
  const p = planned(t);
  p.write("plans/.lock", String(process.pid));
  fs.chmodSync(p.path("plans/.lock"), 0);
  ok(p.unprivileged().bootstrap("status"), "[EXECUTE]");
});

test("a journal copied from elsewhere is not obeyed", POSIX, (t) => {
  const [source, copy] = [planned(t), project(t)];
  assert.equal(meanwhile(source, KILLED_AT_THE_END).bootstrap("close").signal, "SIGKILL");
  fs.cpSync(source.root, copy.root, { recursive: true, filter: (file) => !file.includes(".lock") });
  copy.unchangedBy(() => refusedInOneLine(copy.bootstrap("status"), "not trusted", "delete plans/.journal"));
  ok(source.bootstrap("status"), "[EXECUTE]");
});

test("recovery leaves a hard-linked file that was cut short since", POSIX, (t) => {
  const p = planned(t);
  p.write("a.py", `x = 1\n# ${anchor(OLD)}\n`);
  fs.linkSync(p.path("a.py"), p.outside.path("twin.py"));
  assert.equal(meanwhile(p, KILLED_AT_THE_END).bootstrap("retire", OLD).signal, "SIGKILL");
  p.write("a.py", "x = 1\n");
  refusedInOneLine(p.bootstrap("status"), "a.py was changed");
  assert.equal(p.read("a.py"), "x = 1\n");
});
