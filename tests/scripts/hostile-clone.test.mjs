// A repository may commit anything under plans/. None of it may reach outside the plan.
import assert from "node:assert/strict";
import fs from "node:fs";
import test from "node:test";
import { has, ok, refused } from "./support/expect.mjs";
import { POSIX, project } from "./support/project.mjs";
import * as pk from "./support/protocol.mjs";

test("a committed plans link out of the project is refused, and the user's own is followed", POSIX, (t) => {
  const p = project(t, { git: true });
  p.outside.mkdir("elsewhere");
  fs.symlinkSync("../elsewhere", p.path("plans"));
  p.commit();
  for (const run of [() => p.plankeep("new", "A goal"), () => p.bootstrap("new", "A goal")]) {
    p.outside.unchangedBy(() => refused(run(), "plans is a committed link"));
  }
  p.git("rm", "--cached", "--quiet", "plans");
  ok(p.plankeep("new", "A goal"));
  assert.ok(p.outside.exists("elsewhere/INDEX.md"));
});

test("a committed .gitignore link out of the project is not written through", POSIX, (t) => {
  const p = project(t, { git: true });
  p.outside.write("profile", "mine\n");
  fs.symlinkSync("../profile", p.path(".gitignore"));
  p.commit();
  const result = p.plankeep("new", "A goal");
  assert.equal(result.code, 0);
  has(result.stderr, "WARNING", ".gitignore is a committed link");
  assert.equal(p.outside.read("profile"), "mine\n");
});

test("committed evidence, checkpoints and undo records are not believed", (t) => {
  const p = pk.reflecting(t);
  ok(p.plankeep("verify", "all", ...pk.PASS));
  p.git("add", "--force", "plans/.local");
  p.commit();
  for (const args of [["go", "close"], ["rollback"], ["undo"]]) {
    p.unchangedBy(() => refused(p.plankeep(...args), "plans/.local is committed"));
  }
});

test("an Anchor-Refs path into .git or out of the project is not read", (t) => {
  const p = pk.reflecting(t);
  const anchor = `# DECISION ${p.id}/D-001: here\n`;
  p.write(".git/secret", anchor);
  p.outside.write("secret", anchor);
  p.plan.append("decisions.md", "**Anchor-Refs**: `.git/secret:1`, `../secret:1`\n");
  has(p.plankeep("validate").stdout, "`.git/secret:1` points to a missing file", "`../secret:1` points to a missing");
});
