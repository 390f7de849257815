// Commits, checkpoints and rollback, among the user's own work.
import assert from "node:assert/strict";
import fs from "node:fs";
import test from "node:test";
import { has, lacks, ok, refused } from "./support/expect.mjs";
import { POSIX, project } from "./support/project.mjs";
import * as pk from "./support/protocol.mjs";

const { PASS, committed, dirty, done, fails } = pk;
const COLLEAGUE = { env: { GIT_AUTHOR_EMAIL: "colleague@example.invalid" } };
const message = (p) => p.git("log", "-1", "--format=%B").trim();

function doStep(p, files, ...args) {
  p.writeAll(files);
  return ok(done(p, ...args, ...PASS));
}

test("the user has uncommitted or staged work", (t) => {
  const p = pk.planning(t, { files: ["a.js", "b.js", "new.js"] });
  p.writeAll({ "other.js": "staged\n", "b.js": "theirs\n", "notes.txt": "untracked\n" });
  p.git("add", "other.js");
  const theirs = dirty(p);
  ok(p.plankeep("approve"), "b.js");
  has(doStep(p, { "a.js": "ours\n", "b.js": "theirs\nours\n", "new.js": "ours\n" }), /uncommitted.*b\.js/);
  assert.deepEqual([committed(p), dirty(p)], [["a.js", "new.js"], theirs]);
  ok(p.plankeep("rollback"));
  assert.deepEqual([p.read("a.js"), p.read("b.js"), p.exists("new.js"), dirty(p)], ["a\n", "theirs\n", false, theirs]);
});

test("a file with the user's changes is committed only when it is adopted", (t) => {
  const p = pk.planning(t);
  p.write("other.js", "theirs\n");
  ok(p.plankeep("approve"));
  has(doStep(p, { "a.js": "ours\n" }, "--also", "other.js", "-m", "Needed"), /uncommitted.*other\.js/, "--adopt");
  assert.deepEqual(committed(p), ["a.js"]);
  ok(done(p, "1", "--adopt", "other.js", "-m", "They agreed"));
  assert.deepEqual([committed(p), pk.statuses(p)], [["other.js"], ["done", "in_progress"]]);
});

test("a pre-commit hook formats and re-adds files", POSIX, (t) => {
  const p = pk.executing(t);
  pk.hook(p, "pre-commit", "echo formatted >> a.js; echo built >> other.js; git add a.js other.js");
  has(doStep(p, { "a.js": "work\n" }), /hook changed a\.js/, /hook added other\.js/);
  assert.deepEqual([p.git("show", "HEAD:a.js"), dirty(p)], ["work\nformatted\n", []]);
});

test(
  "a hook wants Conventional Commits: the rejected commit leaves the step open and the work in place",
  POSIX,
  (t) => {
    const p = pk.executing(t, { files: ["a.js", "new.js"] });
    pk.hook(p, "commit-msg", `head -1 "$1" | grep -q '^fix: ' || { echo 'not conventional'; exit 1; }`);
    p.writeAll({ "a.js": "work\n", "new.js": "work\n" });
    fails(done(p, ...PASS), "not conventional", "config commits");
    assert.deepEqual([dirty(p), pk.statuses(p)[0]], [[" M a.js", "?? new.js"], "in_progress"]);
    lacks(p.plan.read("state.md"), "first failure");
    ok(p.plankeep("config", "commits", "trailer"));
    ok(done(p, "--subject", "fix: quote cells", ...PASS));
    has(message(p), /^fix: quote cells\n\n\S+: \[plan-.*\/iter-1\/step-1\]$/);
    assert.deepEqual(committed(p), ["a.js", "new.js"]);
  },
);

test("the user wants no commits", (t) => {
  const p = pk.planning(t);
  ok(p.plankeep("config", "commits", "none"));
  ok(p.plankeep("report"), "nothing is committed");
  ok(p.plankeep("approve"), "nothing is committed");
  doStep(p, { "a.js": "one\n" });
  ok(p.plankeep("checkpoint"));
  lacks(doStep(p, { "a.js": "one\ntwo\n" }), "user's");
  ok(p.plankeep("rollback"));
  assert.deepEqual([p.read("a.js"), pk.commitCount(p), pk.statuses(p)], ["one\n", 1, ["done", "in_progress"]]);
  p.write(".plankeep.json", '{"commits": "never"}');
  p.unchangedBy(() => refused(done(p, ...PASS), ".plankeep.json"));
});

const savedDiff = (p, printed) => p.read(printed.match(/diff is in (\S+)\./)[1]);

test(".git is read-only, as in a sandbox", POSIX, (t) => {
  const p = pk.executing(t).unprivileged();
  const printed = p.withModes({ ".git": 0o555 }, () => doStep(p, { "a.js": "work\n" }));
  has(printed, "uncommitted", "read-only");
  has(savedDiff(p, printed), "-a\n+work\n");
  has(p.plan.read("changelog.md"), "| uncommitted | a.js |");
  assert.deepEqual(pk.statuses(p), ["done", "in_progress"]);
});

test(".git is absent", (t) => {
  const p = pk.executing(t, { git: false });
  has(savedDiff(p, doStep(p, { "a.js": "work\n" })), "-a\n+work\n");
  ok(p.plankeep("rollback"));
  assert.equal(p.read("a.js"), "a\n");
  pk.finishSteps(p);
  ok(p.plankeep("verify", "all", ...PASS));
  p.append("other.js", "later\n");
  refused(p.plankeep("go", "close"), "stale", "other.js");
  ok(p.plankeep("verify", "all", ...PASS));
  ok(p.plankeep("go", "close"));
});

test("a repository that git cannot read is not taken for none", (t) => {
  const p = pk.executing(t);
  p.write(".git/index", "damaged");
  p.unchangedBy(() => refused(done(p, ...PASS), "git status"));
});

test("a repository with no commit yet gets its first", (t) => {
  const p = project(t, { git: true });
  ok(p.plankeep("new", "Start"));
  pk.explore(p);
  p.plan.write("plan.md", pk.planText());
  ok(p.plankeep("decide", "Begin", "--cost", "time"));
  ok(p.plankeep("approve"));
  doStep(p, { "a.js": "work\n" });
  assert.deepEqual(committed(p), ["a.js"]);
});

test("the agent has already committed", (t) => {
  const p = pk.executing(t);
  p.commit({ "a.js": "work\n" });
  const hash = p.git("rev-parse", "HEAD").slice(0, 7);
  ok(done(p, ...PASS), hash);
  assert.equal(pk.commitCount(p), 2);
  has(p.plan.read("changelog.md"), `step-1 | ${hash} | a.js |`);
});

test("a rename that the agent staged is committed whole", (t) => {
  const p = pk.executing(t, { files: ["a.js", "new.js"] });
  p.git("mv", "a.js", "new.js");
  ok(done(p, ...PASS));
  assert.deepEqual(dirty(p), []);
  ok(p.plankeep("rollback"));
  assert.deepEqual([p.read("a.js"), p.exists("new.js"), dirty(p)], ["a\n", false, []]);
});

test("the branch changed", (t) => {
  const p = pk.reflecting(t);
  p.git("checkout", "--quiet", "-b", "elsewhere");
  for (const args of [["verify", "1", ...PASS], ["rollback"], ["go", "execute", "-m", "A fix"]]) {
    p.unchangedBy(() => refused(p.plankeep(...args), "elsewhere", "resume --here"));
  }
  ok(p.plankeep("resume", "--here"));
  ok(p.plankeep("go", "execute", "-m", "A fix"));
  p.git("checkout", "--quiet", "-b", "third");
  refused(done(p, ...PASS), "third");
  ok(p.plankeep("resume", "--here"));
  ok(done(p, ...PASS));
  ok(p.plankeep("go", "reflect"), /moved from branch .* to elsewhere/);
});

test("a merge or rebase is under way", (t) => {
  const p = pk.executing(t);
  p.git("checkout", "--quiet", "-b", "side");
  p.commit({ "other.js": "side\n" });
  p.git("checkout", "--quiet", "-");
  p.git("merge", "--quiet", "--no-ff", "--no-commit", "side");
  p.unchangedBy(() => refused(done(p, ...PASS), "merge"));
  p.git("merge", "--abort");
  p.mkdir(".git/rebase-merge");
  p.unchangedBy(() => refused(p.plankeep("rollback"), "rebase"));
});

test("the team commits plans/, and a colleague goes on from a clone", (t) => {
  const p = project(t, { git: true });
  p.commit({ "plans/LESSONS.md": "# Lessons\n", "a.js": "a\n" });
  ok(p.plankeep("new", "Shared"));
  pk.explore(p);
  p.plan.write("plan.md", pk.planText());
  ok(p.plankeep("decide", "Begin", "--cost", "time"));
  ok(p.plankeep("approve"));
  fails(done(p, ...pk.js("console.log('Error: sec' + 'ret'); process.exit(1)")), "secret");
  p.commit();
  has(p.git("ls-files"), `${p.id}/plan.md`, `${p.id}/state.md`);
  lacks(p.git("ls-files"), ".local", ".current_plan");
  lacks(p.git("show"), "secret");

  p.remove("plans/.local");
  ok(p.plankeep("resume"));
  doStep(p, { "a.js": "work\n" });
  assert.deepEqual(committed(p), ["a.js"]);
});

test("with no record of where the step began, changed files are named and not committed", (t) => {
  const p = pk.executing(t);
  p.remove("plans/.local");
  has(doStep(p, { "a.js": "whose?\n" }), /uncommitted.*a\.js/, "--adopt");
  assert.equal(pk.commitCount(p), 1);
});

test("a step adds an anchor", (t) => {
  const p = pk.executing(t);
  const { anchor } = JSON.parse(ok(p.plankeep("decide", "Bare", "--cost", "a rule", "--anchor", "a.js", "--json")));
  has(anchor, `// DECISION ${p.id}/D-002`);
  doStep(p, { "a.js": `a\n${anchor}\ncode\n` });
  assert.deepEqual(committed(p), ["a.js", "plans/ANCHORS.md"]);
  has(p.git("show", "HEAD:plans/ANCHORS.md"), `${p.id}/D-002 | `);
  has(p.plan.read("decisions.md"), /\*\*Anchor-Refs\*\*: `a\.js:2`/);
  has(p.plan.read("changelog.md"), /a\.js .*\| D-002 \|/);
  ok(p.plankeep("validate"), "is valid");
});

test("a linked worktree", (t) => {
  const main = pk.exploring(t);
  main.git("worktree", "add", "--quiet", "-b", "side", main.outside.path("linked"));
  const [p, linked] = [main.with({ cwd: "../linked" }), main.outside.folder("linked")];
  const before = main.id;
  ok(p.plankeep("new", "Side task"));
  const id = linked.read("plans/.current_plan").trim();
  ok(p.plankeep("finding", "Kept", "-m", "Found on the side"));
  ok(p.plankeep("close"));
  main.git("worktree", "remove", "--force", linked.root);
  assert.equal(main.id, before);
  has(main.read(`plans/${id}/findings/kept.md`), "Found on the side");
});

test("checkpoints are taken at approval, and before a risky, wide or irreversible step", (t) => {
  const steps = ["Plain", "Hard [RISK: high]", "Plain", "Edit a.js, b.js and other.js", "[IRREVERSIBLE] Drop it"];
  const p = pk.executing(t, { steps, files: ["a.js", "b.js", "other.js"] });
  assert.deepEqual(p.plan.list("checkpoints"), ["cp-000-iter1.md"]);
  const counts = [1, 2, 3, 4].map((n) => doStep(p, { "a.js": `${n}\n` }) && p.plan.list("checkpoints").length);
  assert.deepEqual(counts, [2, 2, 3, 4]);
  ok(p.plankeep("rollback", "cp-001"));
  assert.deepEqual([p.read("a.js"), pk.statuses(p).slice(0, 3)], ["1\n", ["done", "in_progress", "pending"]]);
  refused(p.plankeep("rollback", "cp-009"), "cp-000-iter1");
});

test("rollback touches only the step's files, recoverably, and never cleans", (t) => {
  const p = pk.executing(t, { files: ["a.js", "b.js", "new.js"] });
  doStep(p, { "a.js": "done\n" });
  p.writeAll({ "b.js": "half\n", "new.js": "half\n", "notes.txt": "theirs\n", "other.js": "theirs\n" });
  const saved = p.folder(ok(p.plankeep("rollback", "--uncommitted")).match(/saved in (\S+)\/\./)[1]);
  assert.deepEqual(saved.snapshot(), { "b.js": "half\n", "new.js": "half\n" });
  assert.deepEqual([p.read("a.js"), p.read("b.js"), dirty(p)], ["done\n", "b\n", [" M other.js", "?? notes.txt"]]);
});

test("rollback restores a file's mode", POSIX, (t) => {
  const p = pk.executing(t);
  fs.chmodSync(p.path("a.js"), 0o755);
  ok(p.plankeep("rollback", "--uncommitted"));
  assert.deepEqual(dirty(p), []);
});

const ARRIVALS = {
  "a colleague's commit": (p) => p.with(COLLEAGUE).commit({ "a.js": "ours\ntheirs\n" }),
  "a merge"(p) {
    p.git("checkout", "--quiet", "-b", "side");
    p.commit({ "a.js": "ours\ntheirs\n" });
    p.git("checkout", "--quiet", "-");
    p.git("merge", "--quiet", "--no-ff", "--no-edit", "side");
  },
  "rewritten history"(p) {
    p.git("reset", "--quiet", "--soft", "HEAD~");
    p.commit({ "a.js": "ours\ntheirs\n" });
  },
  "another plan's step"(p) {
    p.write("a.js", "ours\ntheirs\n");
    p.git("commit", "--quiet", "--all", "-m", "[plan-2026-01-01-aaaaaaaa/iter-1/step-1] Other work");
  },
};
for (const [name, arrive] of Object.entries(ARRIVALS)) {
  test(`what came with ${name} is neither adopted nor rolled back`, (t) => {
    const p = pk.executing(t);
    doStep(p, { "a.js": "ours\n" });
    arrive(p);
    lacks(doStep(p, { "b.js": "ours\n" }), "Adopted");
    ok(p.plankeep("rollback"), /not rolled back.*a\.js/);
    assert.deepEqual([p.read("a.js"), p.read("b.js")], ["ours\ntheirs\n", "b\n"]);
  });
}

test("what the user edits in REFLECT survives every later rollback", (t) => {
  const p = pk.reflecting(t);
  p.write("a.js", "theirs\n");
  ok(p.plankeep("rollback"), /not rolled back.*a\.js/);
  ok(p.plankeep("go", "execute"));
  ok(p.plankeep("rollback"));
  assert.deepEqual([p.read("a.js"), p.read("b.js")], ["theirs\n", "b\n"]);
});

test("an anchor in the agent's own commit still gets its manifest line committed", (t) => {
  const p = pk.executing(t);
  p.write("a.js", `// DECISION ${p.id}/D-001: keep\n`);
  p.commit();
  ok(pk.done(p, ...pk.PASS));
  assert.deepEqual(committed(p), ["plans/ANCHORS.md"]);
  assert.deepEqual(pk.dirty(p), []);
});
