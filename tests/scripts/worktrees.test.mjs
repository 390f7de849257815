// What a linked worktree hands to the main one.
import assert from "node:assert/strict";
import fs from "node:fs";
import test from "node:test";
import { has, lacks, ok } from "./support/expect.mjs";
import { POSIX, project } from "./support/project.mjs";
import * as pk from "./support/protocol.mjs";
import { texts } from "./support/recall.mjs";

const LEAKS = pk.js("console.log('Error: ' + 'hunter' + 3); process.exit(1)");

function withWorktree(t, prepare = () => {}) {
  const main = project(t, { git: true });
  prepare(main);
  main.commit({ "a.js": "a\n" });
  main.git("worktree", "add", "--quiet", "../linked");
  const remove = () => main.git("worktree", "remove", "--force", "../linked");
  return { main, side: main.with({ cwd: "../linked" }), files: main.outside.folder("linked"), remove };
}

function failOnce(side, files, format) {
  if (format === "iterative") {
    ok(side.plankeep("new", "A goal"));
    pk.explore(side);
    files.write(`plans/${files.read("plans/.current_plan").trim()}/plan.md`, pk.planText());
    ok(side.plankeep("decide", "Do it", "--cost", "time"));
    ok(side.plankeep("approve"));
  } else {
    ok(side.plankeep("new", "--format", format, "A goal", "--step", "One"));
  }
  pk.fails(pk.done(side, ...LEAKS));
  ok(side.plankeep("close"));
}

for (const format of ["iterative", "phases", "steps"]) {
  test(`a check's output is not copied to where git would commit it: ${format}`, (t) => {
    const { main, side, files } = withWorktree(t);
    failOnce(side, files, format);
    main.commit();
    has(main.git("show"), "exit 1");
    lacks(main.git("show"), "hunter3");
  });
}

test("it is copied where git ignores it", (t) => {
  const { main, side, files, remove } = withWorktree(t, (p) => p.write(".gitignore", "plans/*\n!plans/ANCHORS.md\n"));
  failOnce(side, files, "iterative");
  remove();
  has(texts(main, "hunter3")[0], "hunter3");
});

test("lessons and the atlas outlast the worktree, and join the main one's", (t) => {
  const { main, side, files, remove } = withWorktree(t, (p) => {
    ok(p.plankeep("new", "First"));
    ok(p.plankeep("lesson", "Otters hold hands"));
    p.edit("plans/SYSTEM.md", "## Flows\n", "## Flows\n- Beavers dam rivers\n");
    ok(p.plankeep("close"));
  });
  ok(side.plankeep("new", "Second"));
  ok(side.plankeep("lesson", "Walruses sleep", "--importance", "5"));
  files.edit("plans/SYSTEM.md", "## Flows\n", "## Flows\n- Narwhals dive\n  for cod\n");
  files.append("plans/SYSTEM.md", "\n## Tusks\n- They are teeth\n");
  ok(side.plankeep("close"));
  ok(side.plankeep("lesson", "Seals bark", "--kind", "pattern"));
  remove();
  const lessons = "## Codebase Gotchas\n- [I:3] Otters hold hands\n- [I:5] Walruses sleep\n\n## Recurring Patterns\n";
  assert.ok(main.read("plans/LESSONS.md").endsWith(`${lessons}- [I:3] Seals bark\n`), main.read("plans/LESSONS.md"));
  has(
    main.read("plans/SYSTEM.md"),
    /## Flows\n- Beavers dam rivers\n.*\n- Narwhals dive\n {2}for cod\n\n##/,
    /## Tusks\n- They are teeth\n$/,
  );
  assert.equal(main.read("plans/SYSTEM.md").match(/Narwhals/g).length, 1);
});

test("notes and archives that git tracks are left to the merge", (t) => {
  const { main, side } = withWorktree(t, (p) =>
    p.writeAll({ "plans/LESSONS.md": "# Lessons\n- Old\n", ".planning/.archive/old/task_plan.md": "# Plan\n" }),
  );
  ok(side.plankeep("new", "--format", "phases", "A goal", "--step", "One"));
  ok(side.plankeep("close"));
  ok(side.plankeep("lesson", "Walruses sleep"));
  assert.deepEqual(pk.dirty(main), []);
});

test("a plans/ that both worktrees share is written once", POSIX, (t) => {
  const { main, side, files } = withWorktree(t);
  ok(main.plankeep("lesson", "Otters hold hands"));
  fs.symlinkSync(main.path("plans"), files.path("plans"));
  ok(side.plankeep("new", "A goal"));
  ok(side.plankeep("lesson", "Walruses sleep"));
  ok(side.plankeep("close"));
  assert.equal(main.read("plans/LESSONS.md").match(/Walruses/g).length, 1);
});

for (const format of ["phases", "steps"]) {
  test(`a closed light plan outlasts the worktree, beside one of the same name: ${format}`, (t) => {
    const { main, side, remove } = withWorktree(t);
    for (const [p, text] of [
      [main, "Otters hold hands"],
      [side, "Narwhals dive"],
    ]) {
      ok(p.plankeep("new", "--format", format, "A goal", "--step", "One"));
      ok(p.plankeep("finding", "Sea", "-m", text));
      ok(p.plankeep("close"));
    }
    remove();
    main.remove("plans/FINDINGS.md");
    assert.deepEqual(texts(main, "sea").sort(), ["Sea: Narwhals dive", "Sea: Otters hold hands"]);
  });
}

test("the worktrees of a bare repository see each other, also once one is removed", (t) => {
  const p = project(t, { git: true });
  p.commit({ "a.js": "a\n" });
  p.git("clone", "--quiet", "--bare", ".", "../bare.git");
  const [bare, one, two] = ["bare.git", "one", "two"].map((name) => p.with({ cwd: `../${name}` }));
  for (const name of ["one", "two"]) bare.git("worktree", "add", "--quiet", `../${name}`);
  ok(one.plankeep("new", "A goal"));
  ok(one.plankeep("finding", "Sea", "-m", "Narwhals dive"));
  assert.equal(texts(two, "narwhal").length, 1);
  ok(one.plankeep("close"));
  bare.git("worktree", "remove", "--force", "../one");
  assert.equal(texts(two, "narwhal").length, 1);
});
