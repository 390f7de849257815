// Machines and repositories that are not the plain case.
import assert from "node:assert/strict";
import fs from "node:fs";
import test from "node:test";
import { has, lacks, lines, ok, places, refused, refusedInOneLine } from "./support/expect.mjs";
import { ID, OLD, anchor, change, changelogMd, planned, range } from "./support/plan.mjs";
import { POSIX, project } from "./support/project.mjs";

test("a wasm trap is reported as our bug, and writes nothing", (t) => {
  const p = planned(t);
  const cramped = p.with({ nodeArgs: ["--wasm-max-mem-pages=160"] });
  ok(cramped.bootstrap("status"));
  for (const name of ["findings.md", "state.md"]) p.plan.append(name, "- more\n".repeat(1_000_000));
  p.unchangedBy(() => {
    refused(cramped.bootstrap("close"), "this is a bug in plankeep");
    assert.equal(JSON.parse(cramped.plankeep("validate", "--json").stdout).error.kind, "bug");
    assert.equal(cramped.gate().code, 2);
  });
});

test("without git, the same anchors are found and .gitignore is honoured", (t) => {
  const p = planned(t, { git: true });
  const comment = `# ${anchor(OLD)}\n`;
  p.append(".gitignore", "venv/\n*.gen.py\n!kept.gen.py\n");
  p.write("src/.gitignore", "/local.py\n");
  const [found, ignored] = [
    ["kept.gen.py", "local.py", "src/a.py"],
    ["venv/a.py", "src/a.gen.py", "src/local.py", "node_modules/a/a.py"],
  ];
  for (const name of [...found, ...ignored]) p.write(name, comment);
  const gitless = p.with({ env: { PATH: p.outside.path("no-programs") } });
  const expected = found.map((name) => `${name}:1`);
  assert.deepEqual([places(p.validate()), places(gitless.validate())], [expected, expected]);

  ok(gitless.bootstrap("retire", OLD), "3 across 3");
  for (const name of ignored) assert.equal(p.read(name), comment);
  ok(gitless.blast("src/a.py"), "radius:UNKNOWN");
  ok(gitless.bootstrap("new", "--force", "goal"));
});

test("a home folder's repository that ignores everything is no part of the project", (t) => {
  const p = project(t);
  const home = p.with({ cwd: "..", env: { GIT_CEILING_DIRECTORIES: "" } });
  home.git("init", "--quiet", "--template=");
  p.outside.write(".gitignore", "*\n");
  p.write("a.py", `# ${anchor(OLD)}\n`);
  const inside = home.with({ cwd: "." });
  ok(inside.bootstrap("new", "goal"));
  assert.deepEqual([p.exists("plans"), p.outside.exists("plans"), p.outside.read(".gitignore")], [true, false, "*\n"]);
  assert.deepEqual(places(inside.validate()), ["a.py:1"]);
});

for (const name of [`plans/${ID}/state.md`, `plans/${ID}`, "plans/FINDINGS.md"]) {
  test(`${name} as a link out of the project is refused`, POSIX, (t) => {
    const p = planned(t);
    moveOut(p, name);
    p.outside.unchangedBy(() => refusedInOneLine(p.bootstrap("close"), name, "link that leaves the project"));
  });
}

test("compression does not write through a link out of the project", POSIX, (t) => {
  const p = planned(t);
  p.plan.writeAll({ "changelog.md": changelogMd(range(6, () => change())), "changelog-archive.md": "Mine.\n" });
  moveOut(p, `plans/${ID}/changelog-archive.md`);
  const compress = (dir) => p.call("maybeCompressChangelog", dir, { threshold: 1 });
  p.outside.unchangedBy(() => assert.throws(() => compress(`plans/${ID}`), /link that leaves the project/));

  p.plan.remove("changelog-archive.md");
  fs.symlinkSync(p.root, p.outside.path("alias"));
  assert.equal(compress(p.outside.path(`alias/plans/${ID}`)).compressed, true);
});

test("plans/ itself may be a link to a folder elsewhere", POSIX, (t) => {
  const p = planned(t);
  moveOut(p, "plans");
  ok(p.bootstrap("close"));
  has(p.outside.read("elsewhere/INDEX.md"), ID);
});

test("a team that commits plans/ gets only the machine-local ignore rules", (t) => {
  const p = planned(t, { git: true });
  p.remove("plans/.current_plan");
  p.commit({ ".gitignore": "dist/\n" });
  ok(p.bootstrap("new", "goal"));
  ok(p.bootstrap("new", "--force", "goal"));
  const local = ["plans/.current_plan", "plans/.lock*", "plans/.journal", "plans/.local/"];
  assert.deepEqual(lines(p.read(".gitignore")), ["dist/", ...local]);
  const status = p.git("status", "--porcelain");
  has(status, `?? plans/${p.id}/`);
  lacks(status, ".current_plan");
});

function moveOut(p, name) {
  fs.renameSync(p.path(name), p.outside.path("elsewhere"));
  fs.symlinkSync(p.outside.path("elsewhere"), p.path(name));
}

test("Node's options on deprecations change nothing that a script prints", (t) => {
  const p = planned(t);
  const usual = p.bootstrap("status");
  for (const option of ["--throw-deprecation", "--pending-deprecation", "--no-deprecation"]) {
    const { code, stdout, stderr } = p.with({ nodeArgs: [option] }).bootstrap("status");
    assert.deepEqual([code, stdout, stderr], [0, usual.stdout, ""], option);
  }
});

test("`list` and `status` agree on a plan whose first lines would mislead", (t) => {
  const p = planned(t);
  // So many are read in one batch, and only their first lines are parsed.
  for (let n = 10; n < 50; n++) {
    const folder = p.folder(`plans/plan-2025-01-01T120000-000000${n}`);
    folder.write("state.md", "# Current State: CLOSE\n## Iteration: 1\n");
    if (n !== 20) folder.write("plan.md", `# Plan v1\n## Goal\nGoal ${n}\n## Steps\n`);
  }
  has(ok(p.bootstrap("list")), /19 {2}\[CLOSE\] Goal 19\n.*20 {2}\[CLOSE\] \?\n.*21 {2}\[CLOSE\] Goal 21\n/);
  const real = "## Goal\nThe real goal\n## Steps\n";
  for (const start of [
    "<!--\n## Goal\nIn a comment\n## Steps\n-->\n",
    "```\n## Goal\nIn a fence\n## Steps\n```\n",
    "### Goal\nA deeper heading\n## Context\n## Notes\n",
    "## Goal and scope\nA longer name\n## Context\n",
  ]) {
    p.plan.write("plan.md", `# Plan v1\n${start}${real}`);
    p.plan.write("state.md", "# Current State: PLAN\n## Iteration: 1\n");
    has(ok(p.bootstrap("status")), "| The real goal |");
    has(ok(p.bootstrap("list")), "[PLAN] The real goal");
  }
  p.plan.write("plan.md", `# Plan v1\n${real}`);
  p.plan.write("state.md", "Current State: EXPLORE, says a note\n## Notes\n# Current State: PLAN\n");
  has(ok(p.bootstrap("list")), "[PLAN] The real goal");
});
