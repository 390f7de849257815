// Steps and rollbacks that untrack a file, swap a file and a folder, change a mode, or edit what git ignores.
import assert from "node:assert/strict";
import fs from "node:fs";
import test from "node:test";
import { has, lacks, ok } from "./support/expect.mjs";
import { POSIX } from "./support/project.mjs";
import * as pk from "./support/protocol.mjs";

const { PASS, committed, dirty, done } = pk;
const tracked = (p) => p.git("ls-tree", "-r", "--name-only", "HEAD").trim().split("\n");
const history = (p) => p.git("log", "-p");

/** An approved plan that lists `files`, in a project that `prepare` has changed. */
function approved(t, files, prepare, options = {}) {
  const p = pk.planning(t, { files, ...options });
  prepare(p);
  ok(p.plankeep("approve"));
  return p;
}
const withSecret = (t, files) => approved(t, files, (p) => p.commit({ ".env": "KEY=old\n" }));

for (const [name, listed, ignore, contents, byHand] of [
  ["rotated and ignored", false, true, "KEY=rotated\n"],
  ["listed, rotated and ignored", true, true, "KEY=rotated\n"],
  ["listed, and the only change", true, false, "KEY=old\n"],
  ["listed and rotated", true, false, "KEY=rotated\n"],
  ["by the agent's own commit", true, false, "KEY=rotated\n", true],
]) {
  test(`a file that a step untracks stays out of git: ${name}`, (t) => {
    const p = withSecret(t, [".gitignore", "a.js", ...(listed ? [".env"] : [])]);
    p.git("rm", "--quiet", "--cached", ".env");
    if (byHand) p.git("commit", "--quiet", "-m", "Untrack");
    if (ignore) p.append(".gitignore", ".env\n");
    p.write(".env", contents);
    ok(done(p, ...PASS), ".env DELETE(-1)", "still on disk: .env");
    p.write("a.js", "next\n");
    ok(done(p, ...PASS));
    assert.deepEqual(
      [tracked(p).includes(".env"), p.read(".env"), dirty(p)],
      [false, contents, ignore ? [] : ["?? .env"]],
    );
    lacks(history(p), "rotated");
    ok(p.plankeep("rollback"));
    assert.deepEqual([tracked(p).includes(".env"), p.read(".env"), dirty(p)], [true, "KEY=old\n", []]);
  });
}

test("an untracking leaves the user's staged work, outlasts a rejected commit, and can be taken back", POSIX, (t) => {
  const p = approved(t, [".env"], (q) => {
    q.commit({ ".env": "KEY=old\n" });
    q.writeAll({ "other.js": "staged\n", ".env": "KEY=theirs\n" });
    q.git("add", "other.js");
  });
  p.git("rm", "--quiet", "--cached", ".env");
  pk.hook(p, "pre-commit", "exit 1");
  pk.fails(done(p, ...PASS), "still open");
  p.remove(".git/hooks/pre-commit");
  ok(done(p, ...PASS), "--adopt");
  assert.deepEqual([committed(p), dirty(p)], [[".env"], ["?? .env", "M  other.js"]]);
  lacks(history(p), "theirs");
  ok(done(p, "1", "--adopt", ".env", "-m", "It is no secret"), ".env CREATE(+1)");
  assert.deepEqual(dirty(p), ["M  other.js"]);
});

test("a new file in the place of one that `git mv` moved is committed", (t) => {
  const p = pk.executing(t, { files: ["a.js", "moved.js"] });
  p.git("mv", "a.js", "moved.js");
  p.write("a.js", "shim\n");
  ok(done(p, ...PASS));
  assert.deepEqual([p.git("show", "HEAD:a.js"), dirty(p)], ["shim\n", []]);
});

test("work that was staged can be rolled back", (t) => {
  const p = pk.executing(t);
  p.write("a.js", "half\n");
  p.git("add", "a.js");
  p.git("rm", "--quiet", "b.js");
  ok(p.plankeep("rollback", "--uncommitted"));
  assert.deepEqual([p.read("a.js"), p.read("b.js"), dirty(p)], ["a\n", "b\n", []]);
});

for (const [from, to] of [
  ["tool", "tool/bin/main.sh"],
  ["tool/bin/main.sh", "tool"],
]) {
  for (const how of ["committed", "uncommitted", "without git"]) {
    test(`${from} becomes ${to}, and back: ${how}`, (t) => {
      const git = how !== "without git";
      const prepare = (q) => (git ? q.commit({ [from]: "old\n" }) : q.write(from, "old\n"));
      const p = approved(t, ["tool", "tool/bin/main.sh"], prepare, { git });
      p.remove("tool");
      p.write(to, "new\n");
      if (how !== "uncommitted") ok(done(p, ...PASS), `${from} DELETE(-1)`, `${to} CREATE(+1)`);
      if (how === "committed") assert.deepEqual([tracked(p).at(-1), dirty(p)], [to, []]);
      const said = ok(p.plankeep("rollback"));
      lacks(said, "not rolled back");
      assert.deepEqual([p.read(from), p.folder(said.match(/saved in (\S+)\/\./)[1]).read(to)], ["old\n", "new\n"]);
      if (git) assert.deepEqual([tracked(p).at(-1), dirty(p)], [from, []]);
    });
  }
}

test("a folder that holds the user's file does not make way for a rollback", (t) => {
  const p = approved(t, ["tool/main.sh"], (q) => q.commit({ tool: "old\n" }));
  p.remove("tool");
  p.writeAll({ "tool/main.sh": "new\n", "tool/notes.txt": "theirs\n" });
  ok(done(p, ...PASS));
  ok(p.plankeep("rollback"), /not rolled back.*: tool\./);
  assert.equal(p.read("tool/notes.txt"), "theirs\n");
});

for (const git of [true, false]) {
  test(`rollback takes back a finished step's modes, ${git ? "with" : "without"} git`, POSIX, (t) => {
    const prepare = (q) => {
      q.write("gone.sh", "run\n");
      for (const file of ["b.js", "gone.sh"]) fs.chmodSync(q.path(file), 0o755);
      if (git) q.commit();
    };
    const p = approved(t, ["a.js", "b.js", "gone.sh"], prepare, { git });
    fs.chmodSync(p.path("a.js"), 0o755);
    fs.chmodSync(p.path("b.js"), 0o644);
    p.remove("gone.sh");
    ok(done(p, ...PASS));
    ok(p.plankeep("rollback"), "a.js REVERT");
    assert.deepEqual(
      ["a.js", "b.js", "gone.sh"].map((file) => p.mode(file) & 0o100),
      [0, 0o100, 0o100],
    );
    if (git) assert.deepEqual(dirty(p), []);
  });

  test(`a listed file that is ignored is reported and rolled back, ${git ? "with" : "without"} git`, (t) => {
    const prepare = (q) => {
      q.append(".gitignore", "*.env\n");
      if (git) q.commit();
      q.write("a.env", "old\n");
    };
    const p = approved(t, ["a.env", "new.env", "a.js"], prepare, { git });
    p.writeAll({ "a.env": "hunter3\n", "new.env": "hunter3\n", "a.js": "work\n" });
    ok(p.plankeep("pause"));
    ok(p.plankeep("resume"));
    ok(done(p, ...PASS), "a.env EDIT(+1,-1)", "new.env CREATE(+1)", "not committed: a.env, new.env");
    if (git) assert.deepEqual(committed(p), ["a.js"]);
    lacks(p.read(`plans/.local/${p.id}/diffs/iter-1-step-1.diff`), "hunter3");
    ok(p.plankeep("rollback"), "a.env REVERT");
    assert.deepEqual([p.read("a.env"), p.exists("new.env"), p.read("a.js")], ["old\n", false, "a\n"]);
  });
}

test("an ignored file is named and left if the user changed it too, or if no copy is old enough", (t) => {
  const p = approved(t, ["a.env", "a.js"], (q) => {
    q.append(".gitignore", "*.env\n");
    q.commit({ "a.env": "old\n", "late.env": "old\n" });
  });
  p.write("a.env", "ours\n");
  ok(done(p, "--also", "late.env", "-m", "Needed", ...PASS));
  p.write("late.env", "ours\n");
  ok(done(p, ...PASS), "late.env EDIT");
  ok(p.plankeep("pause"));
  p.write("a.env", "theirs\n");
  ok(p.plankeep("resume"));
  has(ok(p.plankeep("rollback")), /not rolled back.*a\.env, late\.env/);
  assert.deepEqual([p.read("a.env"), p.read("late.env")], ["theirs\n", "ours\n"]);
});

test("a rollback does not commit what a file held while it was ignored", (t) => {
  const p = approved(t, [".env"], (q) => {
    q.append(".gitignore", ".env\n");
    q.commit({ ".env": "hunter3\n" });
  });
  p.write(".env", "harmless\n");
  p.git("add", "--force", ".env");
  ok(done(p, ...PASS), "Commit ");
  ok(p.plankeep("rollback"));
  assert.deepEqual([tracked(p).includes(".env"), p.read(".env"), dirty(p)], [false, "hunter3\n", []]);
  lacks(history(p), "hunter3");
});

test("copies of an ignored file are closed to other users", POSIX, (t) => {
  const p = approved(t, [".env"], (p) => {
    p.append(".gitignore", ".env\n");
    p.commit({ ".env": "KEY=old\n" });
  });
  p.write(".env", "KEY=new\n");
  ok(done(p, ...PASS));
  ok(p.plankeep("rollback"));
  const local = `plans/.local/${p.id}`;
  for (const folder of ["copies", `rolled-back/${p.list(`${local}/rolled-back`)[0]}`]) {
    assert.equal(fs.statSync(p.path(`${local}/${folder}`)).mode & 0o077, 0, folder);
  }
});
