// Running checks: the awkward ones of real projects, and those that hang, flood or cannot start.
import assert from "node:assert/strict";
import test from "node:test";
import { has, lacks, ok, refused } from "./support/expect.mjs";
import { POSIX } from "./support/project.mjs";
import * as pk from "./support/protocol.mjs";

const { FAIL, PASS, done, fails, js } = pk;
const outside = (p, name) => JSON.stringify(p.outside.path(name));
const hasNoFailure = (p) => lacks(p.plan.read("state.md"), "first failure", "attempt 1");
const report = (p) => ok(p.plankeep("go", "reflect", "-m", "To see the report"));

test("the check needs a variable: leading words set it, in the caller's folder, with standard input closed", (t) => {
  const p = pk.executing(t);
  p.mkdir("sub");
  const code = `console.log([process.env.TOKEN, path.basename(process.cwd()), fs.readFileSync(0).length].join()); process.exit(1)`;
  const caller = p.with({ cwd: "sub", input: "typed" });
  fails(done(caller, "--", "TOKEN=s3 cret", "node", "-e", code), "s3 cret,sub,0");
  ok(done(p, "--", "TOKEN=hunter2", "node", "-e", "0"));
  lacks(Object.values(p.folder("plans").snapshot()).join(), "hunter2");
});

test("the check needs a pipe or &&: --shell runs it, and a failure anywhere in a pipe fails it", POSIX, (t) => {
  const p = pk.executing(t);
  p.unchangedBy(() => refused(done(p, ...PASS, "&&", "node"), "--shell"));
  fails(done(p, "--shell", "node -e 'process.exit(3)' | node -e 0"), "exit 3");
  fails(done(p, "--shell", "node -e 0 && node -e 'process.exit(4)'"), "exit 4");
  ok(done(p, "--shell", "node -e 0 | node -e 0 && node -e 0"), "Step 1 is done");
});

test("a test is written first, and should fail", (t) => {
  const p = pk.executing(t);
  fails(done(p, "--expect-fail", "it broke", ...js("console.log('it broke')")), "should fail");
  fails(done(p, "--expect-fail", "not defined", ...FAIL), "without the expected text");
  const early = js("fs.writeSync(1, 'it broke'); console.log('x'.repeat(2e5)); process.exitCode = 1");
  ok(done(p, "--expect-fail", "it broke", ...early), "Step 1 is done");
});

test("a flaky test", (t) => {
  const p = pk.executing(t);
  const flaky = js(`fs.writeFileSync('junit.xml', '' + Math.random()); fs.statSync(${outside(p, "lucky")})`);
  p.append("a.js", "work\n");
  for (let run = 0; run < 4; run++) fails(done(p, ...flaky));
  assert.equal(pk.attempts(p), 0);
  p.outside.write("lucky", "");
  ok(done(p, ...flaky), "flaky");
  has(report(p), /step 1: .* flaky/);
});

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

test("the check writes junit.xml, also inside a folder that the plan lists", (t) => {
  const p = pk.executing(t, { files: ["src/"], steps: ["All of it"] });
  const writes = js("for (const f of ['junit.xml', 'src/junit.xml']) fs.writeFileSync(f, '' + Math.random())");
  p.writeAll({ "src/new.js": "work\n", "src/__pycache__/x.pyc": "cache" });
  lacks(ok(done(p, ...writes)), "drift");
  assert.deepEqual(pk.committed(p), ["src/new.js"]);
  ok(p.plankeep("go", "reflect"));
  for (const criterion of ["1", "2"]) ok(p.plankeep("verify", criterion, ...writes), "PASS");
  p.remove("junit.xml");
  ok(p.plankeep("go", "close"));
});

test("someone edits another package of the monorepo", (t) => {
  const p = pk.planning(t);
  p.commit({ "ours/lib.js": "1\n", "theirs/lib.js": "1\n" });
  ok(p.plankeep("approve", "--scope", "ours"));
  p.append("theirs/lib.js", "during a step\n");
  pk.finishSteps(p);
  assert.deepEqual(pk.dirty(p), [" M theirs/lib.js"]);
  ok(p.plankeep("verify", "all", ...PASS));
  p.commit({ "theirs/lib.js": "2\n", "ours/lib.js": "2\n" });
  lacks(fails(p.plankeep("go", "close"), "ours/lib.js"), "theirs/lib.js");
  ok(p.plankeep("approve", "--scope", "elsewhere"));
  ok(p.plankeep("report"), "scope was changed");
});

test("evidence goes stale with a step's unlisted new file, and with a file that became tracked", (t) => {
  const p = pk.executing(t);
  p.write("helper.js", "1\n");
  pk.finishSteps(p);
  p.write("scratch.js", "1\n");
  ok(p.plankeep("verify", "all", ...PASS));
  p.write("scratch.js", "2\n");
  ok(p.plankeep("go", "close", "--dry-run"));
  p.git("add", "scratch.js");
  p.write("helper.js", "2\n");
  refused(p.plankeep("go", "close"), "helper.js", "scratch.js");
});

test("a criterion cannot be checked", (t) => {
  const p = pk.reflecting(t);
  const { plan } = p;
  ok(p.plankeep("verify", "1", "--observed", "It renders"));
  ok(p.plankeep("verify", "2", "--waive", "No printer here"), "observed, not run", /WAIVED.*No printer here/);
  ok(p.plankeep("go", "close"), "1 of 2", "waived: No printer here");
  has(plan.read("summary.md"), "No printer here");
  has(plan.read("verification.md"), /\| observed \|.*It renders/);
});

test("the agent swaps a failing check for true or --observed", (t) => {
  const p = pk.executing(t);
  fails(done(p, ...FAIL));
  ok(done(p, ...PASS));
  fails(done(p, ...FAIL));
  ok(done(p, "--observed", "Looks fine"));
  ok(p.plankeep("go", "reflect"));
  fails(p.plankeep("verify", "all", ...FAIL));
  const changes = [
    /step 1: .*it broke.* to `node -e 0`/,
    /step 2: .* to `--observed`/,
    /criterion 2: .* to `node -e 0`/,
  ];
  ok(p.plankeep("verify", "2", ...PASS), ...changes);
});

test("the user tells the host always to allow plankeep: the skill pre-allows nothing, and plan text never runs", (t) => {
  const p = pk.planning(t);
  const trap = "node -e \"fs.writeFileSync('ran', '')\"";
  p.plan.edit("plan.md", "Run the tests.", `1. \`${trap}\``);
  ok(p.plankeep("approve"));
  refused(done(p), "check");
  pk.finishSteps(p);
  refused(p.plankeep("verify", "1"), "check");
  refused(p.plankeep("finding", "Title", "--shell", trap));
  assert.ok(!p.exists("ran"));
  lacks(
    p.node("-p", "fs.readFileSync(process.argv[1], 'utf8')", `${p.options.skill}/SKILL.md`).stdout,
    /allowed-tools/,
  );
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

test("huge output is capped, and its tail kept", (t) => {
  const p = pk.executing(t);
  const floods = js("console.log('noise\\n'.repeat(5e6) + '\\x1b[31mthe\\x1b[0m ' + 'end'); process.exitCode = 1");
  assert.ok(fails(done(p, ...floods), "the end").length < 3000);
  const stored = Object.values(p.folder("plans").snapshot()).join();
  has(stored, "noise\nthe end");
  assert.ok(stored.length < 200_000);
});

test("a missing program is an error that costs no attempt", (t) => {
  const p = pk.executing(t);
  fails(done(p, "--", "no-such-program-here"), "no-such-program-here", "no attempt");
  fails(done(p, "--", "node -e 0"), "--shell");
  if (!POSIX.skip) fails(done(p, "--shell", "no-such-program-here"), "no attempt");
  hasNoFailure(p);
});

test("a check is not credited once the plan has changed under it", (t) => {
  const p = pk.executing(t);
  const file = JSON.stringify(p.plan.path("plan.md"));
  refused(done(p, ...js(`fs.writeFileSync(${file}, fs.readFileSync(${file}, 'utf8').replace('First', 'Other'))`)));
  assert.deepEqual(pk.statuses(p), ["in_progress", "pending"]);
});

test("one check can prove hundreds of criteria", (t) => {
  const p = pk.reflecting(t, { criteria: Array.from({ length: 200 }, (_, n) => `Case ${n} works`) });
  ok(p.plankeep("verify", "all", ...PASS), "200/200");
});

test("a waiver does not hide the failure before it", (t) => {
  const p = pk.reflecting(t);
  const plan = p.plan;
  pk.fails(p.plankeep("verify", "1", "--", "node", "-e", "process.exit(1)"));
  ok(p.plankeep("verify", "2", "--observed", "The page is blank", "--failed"));
  const failures = [/its check `node -e .*` failed/, "seen to fail: The page is blank"];
  ok(p.plankeep("verify", "all", "--waive", "Cannot be checked here"), "0/2 met, 2 waived", ...failures);
  ok(p.plankeep("go", "close"), ...failures);
  for (const file of ["summary.md", "verification.md"]) has(plan.read(file), ...failures);
});

test("a variable that a shell line sets is not stored", POSIX, (t) => {
  const p = pk.reflecting(t);
  ok(p.plankeep("verify", "1", "--shell", "cd . && TOKEN='hunter3' printenv TOKEN | wc -c | grep -q 8"), "PASS");
  ok(p.plankeep("verify", "2", "--", "env", "TOKEN=hunter3", "sh", "-c", "KEY=hunter3 true"), "KEY=… true");
  lacks(JSON.stringify(p.folder("plans").snapshot()), "hunter3");
});
