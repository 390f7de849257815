// Release 0.3.0 leaves plans half done, and this one goes on with them.
import assert from "node:assert/strict";
import nodeTest from "node:test";
import { count, has, lacks, ok, refused } from "./support/expect.mjs";
import { REPORT, failing } from "./support/failures.mjs";
import { jsonLines, status, statuses } from "./support/light.mjs";
import * as release from "./support/old-release.mjs";
import { POSIX, project } from "./support/project.mjs";
import { commitCount, committed, dirty, done, fails, hook, js, until } from "./support/protocol.mjs";
import { CHECK, FORMATS, agent, stepsGiven } from "./support/runs.mjs";
import { copyOf, inProcess, sample } from "./support/stories.mjs";

const { BREAKS, MISSING, PASSES, approved, commitIn, exported, halfDone, killable, local, old, verified } = release;
const LIGHT = ["phases", "steps"];

if (MISSING) console.error(`SKIPPED: ${MISSING}`);
const test = (name, body, { skip } = {}) => nodeTest(name, { skip: MISSING || skip }, body);
const inEach = (formats, name, body, options) =>
  formats.forEach((format) => test(`${format}: ${name}`, (t) => body(t, format), options));

const formatOf = (p) => JSON.parse(local(p).read("record.json")).format;
const finished = (p) => statuses(p).map((state) => state === "done");
const contents = (p) => ["a.js", "b.js", "c.js", "mine.js"].map((file) => p.read(file));
const deadEnds = (step) => step.attempts.filter(({ kind }) => kind === "dead-end").length;

const results = (p) => exported(p).criteria.map((criterion) => criterion.result);

/** Tries the current step again, with a check that fails. */
function fail(p, why) {
  p.append("c.js", `${why}\n`);
  fails(done(p, ...js(`console.log('Error: ${why}');process.exit(1)`)), `Error: ${why}`);
}

/** Has the record written in the new format, and leaves the plan where it stood. */
function migrate(p) {
  ok(p.plankeep("lesson", "Quote early"));
  if (formatOf(p) === 1) ["pause", "resume"].forEach((command) => ok(p.plankeep(command)));
  assert.equal(formatOf(p), 2);
}

/** Runs `check` on the record as 0.3.0 left it, and again once it is migrated. */
function beforeAndAfter(p, check) {
  assert.equal(formatOf(p), 1);
  check();
  migrate(p);
  check();
}

inEach(FORMATS, "proofs, output and attempts are shown as 0.3.0 showed them", (t, format) => {
  const p = halfDone(t, format);
  const shown = (q) =>
    exported(q, "--with-output").steps.map((step) => ({
      proof: step.proof,
      output: step.proof && step.output,
      failures: deadEnds(step),
    }));
  const [page, { evidence }] = [shown(old(p)), status(old(p))];
  has(page[0].proof, "PASSED-", "exit 0");
  has(page[1].proof, "the columns line up");
  beforeAndAfter(p, () => {
    assert.deepEqual(shown(p), page);
    if (format !== "iterative") {
      assert.deepEqual(status(p).evidence, evidence);
      ok(p.plankeep("report"), evidence[1], "step 2: observed");
    }
    ok(p.plankeep("next"), "BROKE-42");
    lacks(JSON.stringify(exported(p)), "BROKE-42", "PASSED-42");
  });
  lacks(local(p).read("events.jsonl"), "BROKE-42", "PASSED-42");
});

test("a proof keeps backticks in its command and in what it expected", (t) => {
  const p = approved(t, "phases");
  ok(done(old(p), ...js("0 // `a`: b")));
  ok(done(old(p), "--expect-fail", "`x`: no", ...js("console.log('`x`: no');process.exit(1)")));
  ok(done(old(p), "--observed", "`ls`: two files"));
  const { evidence } = status(old(p));
  assert.equal(Object.keys(evidence).length, 3);
  beforeAndAfter(p, () => assert.deepEqual(status(p).evidence, evidence));
});

inEach(FORMATS, "the plan is resumed and closed, and only the step's own work is committed", (t, format) => {
  const p = halfDone(t, format);
  ok(p.plankeep("resume"), "Third part");
  ok(done(p, "3", ...commitIn(format), ...PASSES));
  assert.deepEqual(
    committed(p).filter((file) => file.endsWith(".js")),
    ["c.js"],
  );
  assert.ok(dirty(p).includes(" M mine.js"));
  refused(done(p, ...PASSES), "IRREVERSIBLE");
  ok(done(p, "--consent", "go on", ...PASSES));
  if (format === "iterative") {
    ok(p.plankeep("go", "reflect"));
    ok(p.plankeep("verify", "all", ...PASSES));
  }
  lacks(ok(p.plankeep("go", "close", "-m", "It works")), "No check is on record");
  const page = release.exportedClosed(p);
  assert.equal(page.closed, true);
  has(page.steps[1].proof, "the columns line up");
  has(JSON.stringify(page.steps[0].attempts), "exit 1");
});

inEach(FORMATS, "the count of failed fixes carries on", (t, format) => {
  const p = halfDone(t, format);
  fail(old(p), "second try");
  lacks(ok(p.plankeep("next"), "BROKE-42", "second try"), "--retry");
  fail(p, "third try");
  fails(done(p, ...PASSES), "--retry");
  assert.equal(deadEnds(exported(p).steps[2]), 3);
});

inEach(FORMATS, "a leash that held still holds, and a retry is remembered", (t, format) => {
  const p = halfDone(t, format);
  for (const why of ["second try", "third try"]) fail(old(p), why);
  const retried = copyOf(t, p);
  beforeAndAfter(p, () => fails(done(p, ...PASSES), "--retry"));

  ok(old(retried).plankeep("step", "start", "--retry", "-m", "go on"));
  fail(old(retried), "fourth try");
  lacks(ok(retried.plankeep("next"), "fourth try"), "--retry");
  fail(retried, "fifth try");
  fails(done(retried, ...PASSES), "--retry");
});

test("a retry before any failure does not shorten the leash", (t) => {
  const p = approved(t, "phases");
  ok(old(p).plankeep("step", "start", "--retry", "-m", "go on"));
  for (const why of ["first try", "second try"]) fail(old(p), why);
  for (const q of [old(p), p]) lacks(ok(q.plankeep("next"), "second try"), "--retry");
});

test("fresh evidence stays fresh, and the plan closes with no check run again", (t) => {
  const p = verified(t);
  const shown = (q) => exported(q, "--with-output").criteria;
  const criteria = shown(old(p));
  has(criteria[0].output, "PASSED-42");
  ok(copyOf(t, p).plankeep("go", "close"));
  beforeAndAfter(p, () => {
    assert.deepEqual(shown(p), criteria);
    ok(p.plankeep("report"), "1. PASS", "2. PASS", "3. WAIVED", "step 2: observed");
  });
  const { plan } = p;
  ok(p.plankeep("go", "close"));
  has(plan.read("verification.md"), "PASSED-42", "they do", "no way to time it");
});

test("stale evidence stays stale, and a failure stays a failure", (t) => {
  const p = verified(t);
  p.append("a.js", "later\n");
  fails(old(p).plankeep("verify", "2", ...BREAKS));
  beforeAndAfter(p, () => {
    assert.deepEqual(results(p), ["STALE", "FAIL", "WAIVED"]);
    fails(p.plankeep("go", "close"), "criterion 1 has stale evidence", "criterion 2 failed");
  });
});

inEach(FORMATS, "consent to an irreversible step is not asked for again", (t, format) => {
  const p = halfDone(t, format);
  ok(done(old(p), ...PASSES));
  ok(old(p).plankeep("step", "start", "4", "--consent", "yes (drop it): now"));
  migrate(p);
  ok(done(p, "4", ...PASSES), /4 is done/);
});

inEach(FORMATS, "a paused plan stays paused, and edits made meanwhile are the user's", (t, format) => {
  const p = halfDone(t, format);
  ok(old(p).plankeep("pause"));
  p.append("a.js", "during the pause\n");
  assert.equal(status(p).paused, true);
  refused(done(p, ...PASSES), "paused");
  ok(p.plankeep("resume"));
  ok(done(p, "3", ...commitIn(format), ...PASSES));
  has(committed(p).join(), "c.js");
  assert.ok(dirty(p).includes(" M a.js"));
  ok(p.plankeep("rollback", "cp-000"));
  assert.deepEqual(contents(p), ["a\none\nduring the pause\n", "b\n", "c\n", "mine\nthe user's\n"]);
});

inEach(FORMATS, "a file added with --also stays the plan's", (t, format) => {
  const p = approved(t, format);
  p.write("new.js", "one\n");
  ok(done(old(p), ...commitIn(format), "--also", "new.js", "-m", "it needs a helper", ...PASSES));
  p.append("new.js", "two\n");
  lacks(ok(done(p, ...commitIn(format), ...PASSES)), "--also");
  has(committed(p).join(), "new.js");
  has(JSON.stringify(exported(p)), "it needs a helper");
  ok(p.plankeep("rollback", "cp-000"));
  assert.equal(p.exists("new.js"), false);
});

inEach(FORMATS, "comments wait for their answers", (t, format) => {
  const p = approved(t, format);
  for (const text of ["Mind the quotes", "Mind the commas"]) release.comment(p, text);
  ok(old(p).plankeep("comments", "1", "-m", "Quotes are doubled"));
  lacks(ok(p.plankeep("comments"), "Mind the commas"), "Mind the quotes");
  ok(p.plankeep("comments", "2", "-m", "Commas are quoted"));
  has(local(p).read("comments.json"), "Quotes are doubled", "Commas are quoted");
});

inEach(FORMATS, "a rollback takes back the current step, or all, and never the user's work", (t, format) => {
  const p = halfDone(t, format);
  const whole = copyOf(t, p);
  ok(p.plankeep("rollback", "--uncommitted"));
  assert.deepEqual(contents(p), ["a\none\n", "b\ntwo\n", "c\n", "mine\nthe user's\n"]);
  assert.deepEqual(finished(p), [true, true, false, false]);

  ok(whole.plankeep("rollback", "cp-000"));
  assert.deepEqual(contents(whole), ["a\n", "b\n", "c\n", "mine\nthe user's\n"]);
  assert.deepEqual(
    exported(whole).steps.map(({ step, proof }) => [step.status === "done", proof]),
    release.TITLES.map(() => [false, ""]),
  );
});

test("a checkpoint of 0.3.0 is rolled back to by name", (t) => {
  const p = halfDone(t, "iterative");
  ok(done(old(p), ...PASSES));
  const [name] = ok(old(p).plankeep("checkpoint")).match(/cp-\d+-iter1/);
  p.append("a.js", "four\n");
  ok(done(old(p), "--consent", "yes", ...PASSES));
  ok(p.plankeep("rollback", name));
  assert.deepEqual(contents(p), ["a\none\n", "b\ntwo\n", "c\nthree\n", "mine\nthe user's\n"]);
  assert.deepEqual(finished(p), [true, true, true, false]);
});

inEach(LIGHT, "a step whose uncommitted work is rolled back is open again", (t, format) => {
  const p = halfDone(t, format);
  ok(done(old(p), ...PASSES));
  ok(p.plankeep("rollback", "--uncommitted"));
  assert.deepEqual(contents(p), ["a\none\n", "b\ntwo\n", "c\n", "mine\nthe user's\n"]);
  assert.deepEqual(finished(p), [true, true, false, false]);
});

test("a rollback goes back past a step that has two commits", (t) => {
  const p = approved(t, "phases");
  const { path } = status(p);
  p.append("a.js", "one\n");
  ok(done(old(p), "1", "--commit", ...PASSES));
  p.edit(`${path}/task_plan.md`, "** complete", "** pending");
  ok(old(p).plankeep("approve"));
  p.append("b.js", "more\n");
  ok(done(old(p), "1", "--commit", ...PASSES));
  ok(p.plankeep("rollback", "cp-000"));
  assert.deepEqual(contents(p), ["a\n", "b\n", "c\n", "mine\nthe user's\n"]);
});

inEach(FORMATS, "a rollback keeps what the user had written in a file that a step adopted", (t, format) => {
  const p = approved(t, format);
  p.append("a.js", "one\n");
  p.append("mine.js", "the step's\n");
  ok(done(old(p), ...commitIn(format), "--adopt", "mine.js", "-m", "the user agrees", ...PASSES));
  ok(p.plankeep("rollback", "cp-000"));
  assert.equal(p.read("a.js"), "a\n");
  has(p.read("mine.js"), "the user's");
});

test("a rollback leaves the commits of an earlier plan of the same name", (t) => {
  const p = approved(t, "phases");
  p.append("a.js", "earlier\n");
  ok(done(old(p), "--commit", ...PASSES));
  ok(old(p).plankeep("close"));
  ok(old(p).plankeep("new", "--format", "phases", "Mend the export", "--step", "One", "--step", "Two"));
  ok(done(old(p), ...PASSES));
  p.append("a.js", "later\n");
  ok(done(old(p), "--commit", ...PASSES));
  ok(p.plankeep("rollback", "cp-000"));
  assert.deepEqual(contents(p), ["a\nearlier\n", "b\n", "c\n", "mine\nthe user's\n"]);
});

inEach(FORMATS, "undo takes back a command of 0.3.0, and one that migrated", (t, format) => {
  const p = halfDone(t, format);
  const files = () => Object.entries(p.snapshot()).filter(([name]) => !/\/$|\/undo$|\/(trees|copies)\//.test(name));
  const before = files();
  for (const q of [old(p), p]) {
    ok(q.plankeep("step", "skip", "3", "-m", "needless"));
    ok(p.plankeep("undo"), "step");
    assert.deepEqual(files(), before);
  }
});

inEach(
  FORMATS,
  "a step that 0.3.0 was killed in is recorded once, with its proof",
  (t, format) => {
    const p = halfDone(t, format);
    hook(p, "post-commit", 'rm "$0"; kill -9 "$PLANKEEP_PID"');
    assert.equal(done(killable(old(p)), ...commitIn(format), ...PASSES).signal, "SIGKILL");
    const commits = commitCount(p);
    ok(p.plankeep("resume"), /3 is done/);
    assert.equal(commitCount(p), commits);
    const step = exported(p, "--with-output").steps[2];
    has(step.proof, "PASSED-", "exit 0");
    ok(p.plankeep("rollback", "--uncommitted"));
    assert.deepEqual(finished(p), [true, true, true, false]);
    ok(p.plankeep("rollback", "cp-000"));
    assert.deepEqual(contents(p), ["a\n", "b\n", "c\n", "mine\nthe user's\n"]);
  },
  POSIX,
);

inEach(FORMATS, "a check that 0.3.0 started in the background is collected, not run again", async (t, format) => {
  const p = halfDone(t, format);
  const [starts, end] = ["starts", "end"].map((name) => JSON.stringify(p.outside.path(name)));
  const waits = `fs.appendFileSync(${starts}, 'x'); setInterval(() => fs.existsSync(${end}) && process.exit(), 20)`;
  const slow = ["--background", "--timeout", "30", ...js(waits)];
  ok(done(old(p), ...slow), "background");
  await until(() => p.outside.exists("starts"));
  const next = p.plankeep("next");
  p.outside.write("end", "");
  ok(next, "--background");
  ok(done(p, ...slow), /3 is done/);
  assert.equal(p.outside.read("starts"), "x");
});

inEach(
  FORMATS,
  "a run that was killed while its agent worked goes on from that step",
  (t, format) => {
    const p = approved(t, format);
    const kill = ["node", "-e", "process.kill(process.env.PLANKEEP_PID, 'SIGKILL')"];
    const scripted = agent(p, [[["work"]], [["work", "bad"]], [kill]]);
    const args = ["run", "--agent", scripted.command, "--check", CHECK];
    assert.equal(killable(old(p)).plankeep(...args).signal, "SIGKILL");
    const result = p.plankeep(...args);
    assert.equal(stepsGiven(scripted), "1 2 2 2 3", result.stdout + result.stderr);
    has(scripted.calls()[3].prompt, "the part is not right");
    assert.deepEqual(finished(p), [true, true, true, false]);
    assert.equal(deadEnds(exported(p).steps[1]), 1);
  },
  POSIX,
);

inEach(FORMATS, "a plan that 0.3.0 closed is in the viewer", (t, format) => {
  const p = format === "iterative" ? verified(t) : halfDone(t, format);
  ok(old(p).plankeep(...(format === "iterative" ? ["go", "close"] : ["close"])));
  const shown = (q) => {
    const { closed, steps, criteria } = release.exportedClosed(q);
    return { closed, criteria, steps: steps.map((step) => [step.step.status, step.proof, deadEnds(step)]) };
  };
  const page = p.unchangedBy(() => shown(p));
  assert.equal(page.closed, true);
  assert.deepEqual(page, shown(old(p)));
});

test("a review is taken up after a failed agent, with its rounds and comments, and closed", (t) => {
  const p = project(t, { git: true });
  p.commit({ "a.js": "a\n" });
  ok(old(p).plankeep("review", "Mend the export"));
  const { path } = status(old(p));
  p.write(`${path}/plan-v1.md`, "# Export\n## Steps\n1. Quote the cells\n");
  p.write(`${path}/feedback-v1.md`, "1. Too short\n\nVerdict: REQUEST_CHANGES\n");
  ok(old(p).plankeep("review", "next"));
  release.comment(p, "Mind the quotes");
  ok(old(p).plankeep("review", "fail", "-m", "It crashed"));

  assert.deepEqual(statuses(p), ["done", "failed"]);
  ok(p.plankeep("resume"), "It crashed", "review retry");
  ok(p.plankeep("comments"), "Mind the quotes");
  ok(p.plankeep("review", "retry"));
  p.write(`${path}/plan-v2.md`, "# Export\n## Steps\n1. Quote the cells\n2. Test them\n");
  p.write(`${path}/feedback-v2.md`, "Verdict: APPROVE\n");
  ok(p.plankeep("review", "next"));
  ok(p.plankeep("approve"));
  ok(p.plankeep("close"));
  const page = release.exportedClosed(p);
  assert.equal(page.closed, true);
  has(JSON.stringify(page), "Too short");
});

inEach(FORMATS, "a conversation stays bound, and the stop gate stays on", (t, format) => {
  const p = halfDone(t, format);
  p.outside.mkdir("tmp");
  const fire = (id, event, more) => {
    const input = JSON.stringify({ session_id: id, cwd: p.root, ...more });
    return ok(p.with({ input, env: { TMPDIR: p.outside.path("tmp") } }).plankeep("hook", "--host", "claude", event));
  };
  ok(old(p).plankeep("config", "gate", "on"));
  ok(old(p.with({ env: { CLAUDE_CODE_SESSION_ID: "one" } })).plankeep("step", "start", "3"));
  has(fire("one", "SessionStart", { source: "compact" }), "Third part", "BROKE-42");
  has(fire("one", "Stop"), '"block"');
  assert.equal(fire("two", "Stop"), "");
});

test("the settings in .plankeep.json hold", (t) => {
  const p = halfDone(t, "iterative");
  ok(old(p).plankeep("config", "commits", "none"));
  const [settings, commits] = [p.read(".plankeep.json"), commitCount(p)];
  ok(done(p, ...PASSES), /3 is done/);
  assert.deepEqual([p.read(".plankeep.json"), commitCount(p)], [settings, commits]);
});

test("what 0.3.0 installed is replaced or removed, and the user's edit is kept", (t) => {
  const p = project(t, { git: true });
  const fresh = project(t, { git: true });
  const files = (q) => Object.keys(q.snapshot()).filter((name) => /\/scripts\/.*[^/]$/.test(name));
  ok(old(p).plankeep("install", "--host", "claude"));
  const removed = copyOf(t, p);
  ok(p.plankeep("install", "--host", "claude"));
  ok(fresh.plankeep("install", "--host", "claude"));
  assert.deepEqual(files(p), files(fresh));
  assert.equal(p.read(".claude/settings.json"), fresh.read(".claude/settings.json"));

  const edited = Object.keys(removed.snapshot()).find((name) => name.endsWith("SKILL.md"));
  removed.append(edited, "Mine\n");
  has(removed.plankeep("uninstall", "--host", "claude").stderr, "SKILL.md has been edited");
  assert.deepEqual(files(removed), []);
  has(removed.read(edited), "Mine");
});

inEach(FORMATS, "commands that only look leave the old record as it is", async (t, format) => {
  const p = halfDone(t, format);
  const before = p.snapshot();
  const dryRuns = [["pause"], ["rollback"], ["close"]].map((args) => [...args, "--dry-run"]);
  for (const args of [
    ...["status", "next", "report", "list", "comments", "validate", "tidy"].map((name) => [name]),
    ...dryRuns,
  ]) {
    const result = await inProcess(p, { args });
    lacks(result.stderr, "ERROR");
  }
  exported(p);
  assert.deepEqual(p.snapshot(), before);
});

for (const kind of ["kill", "refuse"]) {
  inEach(
    ["iterative", "phases"],
    `a migration leaves the old record or the new: ${kind} at each write`,
    async (t, format) => {
      const source = format === "iterative" ? verified(t) : halfDone(t, format);
      const record = (p) => {
        const { format: number, paused, quotes = {}, checkpoints } = JSON.parse(local(p).read("record.json"));
        const events = local(p).exists("events.jsonl") ? jsonLines(local(p).read("events.jsonl")) : [];
        const facts = events.map(({ id, step, fact }) => [step, fact, quotes[id]]);
        return { number, paused, checkpoints, facts, history: local(p).exists("history") };
      };
      const whole = copyOf(t, source);
      ok(failing(whole, kind, 0).plankeep("pause"));
      const [before, after, writes] = [record(source), record(whole), Number(whole.outside.read(REPORT))];
      assert.ok(writes >= 5 && after.number === 2 && after.facts.length >= 5);

      // A light plan has one more file to migrate, so all of its writes are broken, and a sample of the other's.
      const all = Array.from({ length: writes }, (_, n) => n + 1);
      const places = format === "iterative" ? sample(all, 4) : all;
      const copies = places.map(() => copyOf(t, source));
      const broken = [];
      // Most of a command's time goes to waiting for the disk, so some run together.
      for (let at = 0; at < places.length; at += 4) {
        const start = (p, n) => failing(p.async, kind, places[at + n]).plankeep("pause");
        broken.push(...(await Promise.all(copies.slice(at, at + 4).map(start))));
      }
      for (const [position, p] of copies.entries()) {
        const result = broken[position];
        const said = `${p.outside.read(REPORT)}: exit ${result.code}\n${result.stdout}${result.stderr}`;
        ok(await inProcess(p, { args: ["next"] }));
        if (result.code !== 0 && formatOf(p) === 1) {
          assert.deepEqual(record(p), before, said);
          ok(await inProcess(p, { args: ["pause"] }));
        }
        assert.deepEqual(record(p), after, said);
      }
    },
  );
}

/** Each of these commands names the file, and changes nothing. */
async function isNamedAndLeft(p, ...parts) {
  const before = p.snapshot();
  for (const args of [["step", "fail", "-m", "No"], ["step", "done", ...PASSES], ["rollback"]]) {
    refused(await inProcess(p, { args }), ...parts);
  }
  assert.deepEqual(p.snapshot(), before);
}

inEach(["iterative", "phases"], "a damaged record of 0.3.0 is named and left as it is", async (t, format) => {
  const p = halfDone(t, format);
  const text = local(p).read("record.json");
  const changed = (fields) => JSON.stringify({ ...JSON.parse(text), ...fields });
  const shapes = [
    { proofs: 1 },
    { evidence: [{}] },
    { touches: "x" },
    { pending: { files: 1 } },
    { pending: { proof: 1 } },
  ];
  for (const damaged of [text.slice(0, 100), "", "[]", "null", ...shapes.map(changed)]) {
    local(p).write("record.json", damaged);
    await isNamedAndLeft(p, "record.json", "damaged");
  }
});

inEach(["iterative", "phases"], "a damaged or later record is named and left as it is", async (t, format) => {
  const p = halfDone(t, format);
  migrate(p);
  const [record, events] = ["record.json", "events.jsonl"].map((name) => local(p).read(name));
  local(p).write("record.json", record.slice(0, 100));
  await isNamedAndLeft(p, "record.json", "damaged");
  local(p).write("record.json", '{"format":3,"baseline":{"trees":[]}}');
  await isNamedAndLeft(p, "record.json", "newer plankeep");
  local(p).write("record.json", record);
  local(p).write("events.jsonl", events.slice(0, -20));
  await isNamedAndLeft(p, "events.jsonl", `damaged at line ${count(events, "\n")}`);
});

inEach(["iterative", "phases"], "close names a damaged or later record, and leaves it as it is", (t, format) => {
  for (const text of ['{"format":1,"baseline":"', '{"format":3}']) {
    const p = halfDone(t, format);
    const folder = local(p);
    folder.write("record.json", text);
    const result = p.plankeep("close");
    assert.equal(folder.read("record.json"), text);
    has(result.stdout + result.stderr, "record.json");
  }
});

test("0.3.0 refuses a migrated record, and leaves it as it is", (t) => {
  const p = halfDone(t, "phases");
  migrate(p);
  p.unchangedBy(() => refused(done(old(p), ...PASSES), "newer plankeep"));
});
