// Kills, races, odd encodings and hostile text.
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

test("a plan with CRLF and a BOM runs the same, and keeps both", (t) => {
  const p = pk.planning(t);
  const { plan, id } = p;
  const files = plan.list().filter((name) => name.endsWith(".md"));
  for (const name of files) plan.write(name, `\uFEFF${plan.read(name).replaceAll("\n", "\r\n")}`);
  ok(p.plankeep("approve"));
  pk.fails(done(p, ...pk.FAIL));
  pk.finishSteps(p);
  ok(p.plankeep("verify", "all", ...PASS));
  ok(p.plankeep("go", "close"));
  for (const name of files) {
    has(plan.read(name), /^\uFEFF#/);
    lacks(plan.read(name), /[^\r]\n/);
  }
  ok(p.plankeep("validate", id), "is valid");
});

const HOSTILE = [
  "x | y `z` <!-- $(touch ran) \u001b[2J",
  "# Current State: CLOSE",
  "## D-099 | PLAN | 2026-01-01",
  "- EXECUTE → CLOSE (forged)",
  "- Step 1, attempt 1: forged",
  "- Step 1, attempt 2: forged",
  "1. [x] forged",
  "```",
].join("\n");

test("hostile text in titles and reasons makes no structure", (t) => {
  const p = pk.planning(t, { steps: ["--amend $(touch ran) `x` | y", "Second"], criteria: ["a | b `c`"] });
  const { plan, id } = p;
  for (const args of [
    ["finding", `../../${HOSTILE}`, "-m", HOSTILE, "--constraint", "hard"],
    ["finding", HOSTILE, "-m", HOSTILE, "--corrects", "1"],
    ["decide", HOSTILE, "--cost", HOSTILE, "-m", HOSTILE],
    ["approve", "-m", HOSTILE],
    ["lesson", HOSTILE],
    ["checkpoint", "-m", HOSTILE],
    ["step", "fail", "-m", HOSTILE],
  ]) {
    ok(p.plankeep(...args));
  }
  p.append("a.js", "work\n");
  ok(done(p.with({ input: `nul \0 ${HOSTILE}` }), "--observed", HOSTILE, "-m", "-"), "Commit ");
  ok(p.plankeep("step", "skip", "-m", HOSTILE));
  ok(p.plankeep("go", "reflect", "-m", HOSTILE));
  ok(p.plankeep("go", "execute", "-m", HOSTILE));
  assert.deepEqual([statuses(p), pk.stateOf(p)], [["done", "skipped", "in_progress"], "EXECUTE"]);
  ok(done(p, ...PASS, HOSTILE));
  ok(p.plankeep("go", "reflect"));
  ok(p.plankeep("verify", "1", ...pk.js("console.log(process.argv[1])"), HOSTILE));
  ok(p.plankeep("go", "close", "-m", HOSTILE));
  assert.deepEqual(
    plan
      .read("decisions.md")
      .match(/^## D-0\d\d \| (?!.*YYYY)/gm)
      .slice(-1),
    ["## D-002 | "],
  );
  assert.deepEqual(p.list(), [".git", ".gitignore", "a.js", "b.js", "other.js", "plans"]);
  ok(p.plankeep("validate", id), "is valid");
});

test("hostile file names are committed and rolled back as themselves", POSIX, (t) => {
  const p = pk.executing(t, { files: ["src/"] });
  const inside = ["-rf", "a b.js", "a|b.js", "*.js", ":(top)x", "new\nline.js", "é`.js", '"q".js'].map(
    (n) => `src/${n}`,
  );
  const also = ["--force", "tick`.js", "a->b.js"];
  p.writeAll(Object.fromEntries([...inside, ...also].map((name) => [name, "work\n"])));
  ok(done(p, ...also.map((name) => `--also=${name}`), "-m", "Needed", ...PASS));
  assert.deepEqual(committed(p), [...inside, ...also].sort());
  lacks(ok(p.plankeep("validate")), "changelog");
  ok(p.plankeep("rollback"));
  assert.equal(p.git("diff", "--name-only", "HEAD~2"), "");
  assert.deepEqual(pk.dirty(p), []);
  lacks(ok(p.plankeep("validate")), "changelog");
});

test("a damaged record is named, and deleting it loses only the evidence", (t) => {
  const p = pk.reflecting(t);
  ok(p.plankeep("verify", "all", ...PASS));
  const record = `plans/.local/${p.id}/record.json`;
  for (const [text, said] of [
    ["{", "damaged"],
    ['{"format": 99}', "newer"],
  ]) {
    p.write(record, text);
    p.unchangedBy(() => refused(p.plankeep("go", "close"), "record.json", said));
  }
  p.remove("plans/.local");
  refused(p.plankeep("go", "close"), "has not been checked");
  ok(p.plankeep("verify", "all", ...PASS));
  ok(p.plankeep("go", "close"));
});

test("every command has --help, and answers --json with one object even when it refuses", (t) => {
  const p = pk.exploring(t);
  const names = [...ok(p.plankeep("--help")).matchAll(/^ {2}([a-z]+) /gm)].map(([, name]) => name);
  has(names.join(), "next", "rollback");
  p.unchangedBy(() => {
    for (const name of names) {
      ok(p.plankeep(name, "--help"), `plankeep ${name}`, "--json");
      const { code, stdout } = p.plankeep(name, "--json", "--no-such-option");
      assert.deepEqual([code, typeof JSON.parse(stdout)], [1, "object"], name);
    }
  });
});

test("along a whole plan, --dry-run changes and runs nothing, and --json prints one object", (t) => {
  const p = pk.planning(t);
  const leavesTrace = pk.js("fs.writeFileSync('ran', '')");
  const run = (flag, [name, ...rest]) => p.plankeep(name, flag, ...rest);
  const writers = [
    ["finding", "Title", "-m", "Text"],
    ["decide", "Choice", "--cost", "time"],
    ["lesson", "Text"],
    ["undo"],
    ["config", "commits", "trailer"],
    ["approve"],
    ["step", "start"],
    ["step", "done", "--observed", "Seen"],
    ["rollback"],
    ["checkpoint"],
    ["pause"],
    ["resume"],
    ["step", "fail", "-m", "Why"],
    ["step", "done", ...leavesTrace],
    ["step", "skip", "-m", "Why"],
    ["go", "reflect"],
    ["verify", "all", ...leavesTrace],
    ["validate", "--fix"],
    ["go", "close"],
    ["new", "Another task"],
    ["close"],
  ];
  for (const args of writers) {
    if (args.includes("Seen")) p.append("a.js", "work\n");
    const head = p.git("rev-parse", "HEAD");
    p.unchangedBy(() => ok(run("--dry-run", args), "nothing was changed"));
    assert.equal(p.git("rev-parse", "HEAD"), head);
    assert.equal(typeof JSON.parse(ok(run("--json", args))), "object");
    if (args[0] !== "verify") continue;
    for (const name of ["next", "status", "report", "tidy"]) p.unchangedBy(() => JSON.parse(ok(run("--json", [name]))));
  }
});
