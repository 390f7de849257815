// Git as people set it up: its settings, its environment and the forms that a repository takes.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import test from "node:test";
import { fileURLToPath } from "node:url";
import { has, lacks, ok, places, refused } from "./support/expect.mjs";
import { anchor, OLD } from "./support/plan.mjs";
import { POSIX, project } from "./support/project.mjs";
import * as pk from "./support/protocol.mjs";

const FILES = ["[id].js", "größe.js"];
const SETTINGS = {
  "color.ui": "always",
  "color.diff": "always",
  "color.grep": "always",
  "core.autocrlf": "true",
  "core.quotePath": "true",
  "diff.external": "false",
  "diff.noprefix": "true",
  "diff.relative": "true",
  "diff.renames": "copies",
  "grep.column": "true",
  "grep.fullName": "true",
  "grep.patternType": "perl",
  "status.showUntrackedFiles": "no",
  "status.branch": "true",
  "log.showSignature": "true",
  "log.showRoot": "false",
  "format.pretty": "oneline",
  "i18n.commitEncoding": "ISO-8859-1",
  "i18n.logOutputEncoding": "UTF-16",
  "blame.ignoreRevsFile": ".git-blame-ignore-revs",
};

function approved(p) {
  ok(p.plankeep("new", "Mend the export"));
  pk.explore(p);
  p.plan.write("plan.md", pk.planText({ files: FILES }));
  ok(p.plankeep("decide", "Quote when needed", "--cost", "a test"));
  ok(p.plankeep("approve"));
}

/** A step, the search for anchors, `why` and a rollback, run as `user` and checked with the plain git of `p`. */
function works(p, user) {
  approved(user);
  p.writeAll({ "[id].js": `old\n// ${anchor(OLD)}\n`, "größe.js": "new\n" });
  const said = ok(pk.done(user, "-m", "Größe", ...pk.PASS), "[id].js EDIT(+1,-0)", "größe.js CREATE(+1)", "Commit ");
  lacks(said, "Note:");
  has(p.git("log", "-1", "--encoding=UTF-8", "--format=%s", "--name-only", "-z"), "] Größe\0\n[id].js\0größe.js\0");
  assert.deepEqual(places(user.validate()), ["[id].js:2"]);
  ok(user.plankeep("why", "[id].js:2"), "Größe");
  ok(user.plankeep("rollback"));
  assert.deepEqual([p.read("[id].js").trim(), p.exists("größe.js"), p.read("i.js")], ["old", false, "theirs\n"]);
}

function repository(t, ...options) {
  const p = project(t);
  p.git("init", "--quiet", "--template=", ...options);
  p.commit({ "[id].js": "old\n", "i.js": "old\n" });
  // The pattern `[id].js` would match this one.
  p.write("i.js", "theirs\n");
  return p;
}

test("settings that change git's output change nothing, in a SHA-256 repository too", (t) => {
  const p = repository(t, "--object-format=sha256");
  const env = { GIT_CONFIG_GLOBAL: p.outside.path("settings") };
  for (const setting of Object.entries(SETTINGS)) p.git("config", "--file", env.GIT_CONFIG_GLOBAL, ...setting);
  works(p, p.with({ env }));
});

test("the variables of a git hook, and those for pathspecs, change nothing", (t) => {
  const p = repository(t);
  p.git("init", "--quiet", "--template=", "../another");
  const another = p.outside.folder("another");
  const env = { GIT_DIR: another.path(".git"), GIT_WORK_TREE: another.root, GIT_INDEX_FILE: another.path("index") };
  another.unchangedBy(() => works(p, p.with({ env: { ...env, GIT_LITERAL_PATHSPECS: "1" } })));
});

test("a shallow, sparse clone", (t) => {
  const [origin, p] = [repository(t), project(t)];
  origin.git("checkout", "--quiet", "i.js");
  origin.commit({ "elsewhere/a.js": "" });
  p.git("clone", "--quiet", "--depth=1", "--sparse", "--no-local", origin.root, ".");
  p.write("i.js", "theirs\n");
  works(p, p);
  assert.ok(!p.exists("elsewhere"));
});

test("a left-over index.lock keeps the step open, whatever language git speaks", POSIX, (t) => {
  const p = pk.executing(t).with({ env: { LANG: "C.UTF-8", LC_ALL: "", LANGUAGE: "de" } });
  pk.hook(p, "pre-commit", 'test "$LANGUAGE" = en');
  p.writeAll({ "a.js": "work\n", ".git/index.lock": "" });
  pk.fails(pk.done(p, ...pk.PASS), "still open", "index.lock': File exists");
  p.remove(".git/index.lock");
  ok(pk.done(p, ...pk.PASS), "Commit ");
});

test("a repository that git will not read is named as that, and not as none", (t) => {
  const p = pk.planning(t).with({ env: { GIT_TEST_ASSUME_DIFFERENT_OWNER: "1" } });
  lacks(ok(p.plankeep("approve")), "Note:");
  p.write("a.js", "work\n");
  ok(pk.done(p, ...pk.PASS), /Left uncommitted: git cannot read the repository \(.*dubious ownership/);
});

test("a committed link is not followed where git will not say that it is one", POSIX, (t) => {
  const p = project(t, { git: true });
  p.outside.mkdir("elsewhere");
  fs.symlinkSync("../elsewhere", p.path("plans"));
  p.commit();
  const stranger = p.with({ env: { GIT_TEST_ASSUME_DIFFERENT_OWNER: "1" } });
  p.outside.unchangedBy(() => refused(stranger.plankeep("new", "A goal"), "plans is a link", "git status"));
});

test("a daemon that a commit hook starts is not waited for", POSIX, (t) => {
  const p = pk.executing(t);
  pk.hook(p, "post-commit", "sleep 600 & echo $! > ../daemon");
  p.write("a.js", "work\n");
  try {
    ok(pk.done(p, ...pk.PASS), "Commit ");
  } finally {
    process.kill(Number(p.outside.read("daemon")));
  }
});

test("on Windows, a git.exe in the project is not the git that is started", POSIX, (t) => {
  const p = pk.executing(t);
  const git = execFileSync("sh", ["-c", "command -v git"], { encoding: "utf8" }).trim();
  const programs = { git: ": > planted", "git.exe": ": > planted", "../bin/git.exe": `exec ${git} "$@"` };
  for (const [name, line] of Object.entries(programs)) {
    p.write(name, `#!/bin/sh\n${line}\n`);
    fs.chmodSync(p.path(name), 0o755);
  }
  const nodeArgs = ["--require", fileURLToPath(new URL("support/as-windows.cjs", import.meta.url))];
  // The `.` stands for Windows' own search.
  const windows = p.with({ nodeArgs, env: { PATH: `.:${p.outside.path("bin")}` } });
  p.write("a.js", "work\n");
  ok(windows.plankeep("step", "done", "--leave", "git", "--leave", "git.exe", "--observed", "It works"), "Commit ");
  assert.ok(!p.exists("planted"));
});

test("a name that starts with two dots is inside the project", (t) => {
  const p = pk.executing(t);
  p.write("..data", "work\n");
  ok(pk.done(p, "--also", "..data", "-m", "Needed", ...pk.PASS));
  assert.deepEqual(pk.committed(p), ["..data"]);
});
