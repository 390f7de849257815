// The shared commands, on three-file plans and step plans.
import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { count, has, lacks, ok, refused, refusedInOneLine, TIMESTAMP } from "./support/expect.mjs";
import { create, FAIL, jsonLines, PASS, phases, status, statuses, steps } from "./support/light.mjs";
import { POSIX, project } from "./support/project.mjs";
import * as pk from "./support/protocol.mjs";

const fileOf = (path) => (path.endsWith(".md") ? path : `${path}/task_plan.md`);

for (const format of ["phases", "steps"]) {
  test(`${format}: a plan goes from PLAN to CLOSE, from a subfolder, and leaves git clean`, (t) => {
    const root = project(t, { git: true });
    root.commit({ "src/a.js": "1\n" });
    const file = fileOf(create(root, format, "Fix the export", ...steps("Parse", "Print")));
    const p = root.with({ cwd: "src" });
    assert.deepEqual([status(p).format, status(p).state, status(p).goal], [format, "PLAN", "Fix the export"]);
    ok(p.plankeep("finding", "Quotes", "-m", "csv.js drops them"));
    ok(p.plankeep("decide", "Quote all", "--cost", "larger files"));
    ok(p.plankeep("lesson", "Test with quotes"));
    p.write("src/a.js", "2\n");
    ok(p.plankeep("step", "done", ...PASS), "Print");
    assert.equal(status(p).state, "EXECUTE");
    ok(p.plankeep("resume"), "Fix the export", "Quote all", "csv.js drops them");
    refused(p.plankeep("go", "close"), "2");
    ok(p.plankeep("step", "done", "--observed", "it prints"));
    assert.equal(status(p).state, "REFLECT");
    ok(p.plankeep("validate"), "is valid");
    ok(p.plankeep("close"));
    assert.ok(!p.exists(file));
    has(p.read("plans/FINDINGS.md"), "csv.js drops them");
    has(p.read("plans/DECISIONS.md"), "Quote all");
    ok(p.plankeep("list"), "[CLOSE] Fix the export");
    ok(p.plankeep("status"), "No active plan");
    assert.equal(root.git("status", "--porcelain"), " M src/a.js\n?? .gitignore\n");
    assert.equal(count(root.git("log", "--oneline"), "\n"), 1);
  });

  test(`${format}: undo takes back a step, a close and a new plan`, (t) => {
    const p = project(t);
    const file = fileOf(create(p, format, "Fix the export", ...steps("Parse", "Print")));
    const before = p.read(file);
    for (const args of [["step", "done", ...PASS], ["close"], ["new", "--format", format, "Other"]]) {
      ok(p.plankeep(...args));
      ok(p.plankeep("undo"));
      assert.deepEqual([p.read(file), status(p).goal], [before, "Fix the export"]);
    }
    assert.equal(count(ok(p.plankeep("list")), "[PLAN]"), 1);
  });

  test(`${format}: failures are logged with their attempts, and the third holds the leash`, (t) => {
    const p = project(t);
    const file = fileOf(create(p, format, "Fix", ...steps("Parse")));
    for (const version of [1, 2, 3]) {
      p.write("a.js", `${version}`);
      assert.equal(p.plankeep("step", "done", ...FAIL).code, 1);
    }
    has(p.read(file), format === "phases" ? /exit 3.* \| 3 \|/ : "Step 1, attempt 3");
    ok(p.plankeep("resume"), "Tried and failed", "exit 3");
    refused(p.plankeep("step", "done", ...PASS), "leash");
    ok(p.plankeep("step", "start", "--retry", "-m", "go on"));
    ok(p.plankeep("step", "done", ...PASS));
  });

  test(`${format}: an approved plan needs approval again once it is edited by hand`, (t) => {
    const p = project(t);
    const file = fileOf(create(p, format, "Fix", ...steps("Parse", "Print")));
    ok(p.plankeep("approve"));
    ok(p.plankeep("step", "done", ...PASS));
    p.edit(file, "Print", "Drop the table");
    refused(p.plankeep("step", "done", ...PASS), /\+ .*Drop the table/);
    ok(p.plankeep("approve"));
    ok(p.plankeep("step", "done", ...PASS));
  });

  test(`${format}: a commit is made when asked for, without the user's own changes`, (t) => {
    const p = project(t, { git: true });
    p.commit({ "a.js": "1\n", "mine.js": "1\n", ".gitignore": "dist/\n" });
    p.write("mine.js", "2\n");
    create(p, format, "Fix", ...steps("Parse"));
    p.writeAll({ "a.js": "2\n", "b.js": "new\n" });
    ok(p.plankeep("step", "done", "--commit", "--also", "b.js", "-m", "its helper", ...PASS));
    assert.equal(p.git("show", "--name-only", "--format="), "a.js\nb.js\n");
    assert.deepEqual(statuses(p), ["done"]);
  });

  test(`${format}: a commit takes new files, but not the user's, a check's or a likely secret`, (t) => {
    const p = project(t, { git: true });
    p.commit({ "a.js": "1\n" });
    p.write("mine.js", "");
    create(p, format, "Fix", ...steps("Parse"));
    p.writeAll({ "a.js": "2\n", "src/new.js": "new\n", ".env.local": "KEY=1\n" });
    const said = ok(pk.done(p, "--commit", ...pk.js("fs.writeFileSync('junit.xml', '')")));
    has(said, "left uncommitted: .env.local.");
    lacks(said, "drift");
    assert.deepEqual(pk.committed(p), ["a.js", "src/new.js"]);
    ok(pk.done(p, "1", "--also", ".env.local", "-m", "a sample"));
    assert.deepEqual(pk.committed(p), [".env.local"]);
  });

  test(`${format}: pending steps can be revised, and finished ones stay`, (t) => {
    const p = project(t);
    create(p, format, "Fix", ...steps("Parse", "Print", "Ship"));
    ok(p.plankeep("step", "done", ...PASS));
    ok(p.plankeep("revise", "add", "Test", "--after", "2", "--needs", "2"));
    ok(p.plankeep("revise", "edit", "2", "Render"));
    ok(p.plankeep("revise", "remove", "3"));
    const titles = status(p).steps.map(({ id, title }) => `${id} ${title}`);
    assert.deepEqual(titles, ["1 Parse", "2 Render", "4 Test"]);
    refused(p.plankeep("revise", "remove", "1"), "not pending");
    refused(p.plankeep("revise", "remove", "2"), "4 depends");
    refused(p.plankeep("step", "done", "4", ...PASS), "depends on");
  });

  test(`${format}: a second plan with the same goal overwrites nothing, and a user's text stays text`, (t) => {
    const p = project(t);
    const text = "x | y <!--\n### Phase 9: z\n### Step 9: z\n- **Status:** complete\n```";
    const paths = [1, 2].map(() => create(p, format, text, ...steps("Parse")));
    assert.notEqual(paths[0], paths[1]);
    ok(p.plankeep("finding", text, "-m", text));
    ok(p.plankeep("decide", text, "--cost", text));
    assert.deepEqual(statuses(p), ["pending"]);
    ok(p.plankeep("validate"), "is valid");
  });
}

test("step done logs progress, ledger and evidence, and moves Current Phase", (t) => {
  const p = project(t);
  const plan = p.folder(create(p, "phases", "Fix"));
  plan.write("ledger-other.jsonl", '{"tick":7,"event":"note"}\n{"tick":8,"ev');
  ok(p.plankeep("step", "done", ...PASS));
  has(plan.read("task_plan.md"), "## Current Phase\nPhase 2\n");
  has(plan.read("progress.md"), /^- Phase 1: .*exit 0/m);
  const [event] = jsonLines(plan.read("ledger-main.jsonl"));
  assert.deepEqual(Object.keys(event), ["tick", "ts", "agent", "phase", "event", "summary", "files"]);
  assert.deepEqual([event.tick, status(p).ledger], [8, { entries: 2, torn: 1 }]);
  plan.edit("task_plan.md", "pending", "complete");
  assert.deepEqual(Object.keys(status(p).evidence), ["1"]);
});

test("the analytics template has four phases and a query log", (t) => {
  const p = project(t);
  const dir = create(p, "phases", "--template", "analytics", "Churn");
  assert.equal(statuses(p).length, 4);
  has(p.read(`${dir}/progress.md`), "Query Log");
});

test("a plan without phases is unstructured and never complete", (t) => {
  const p = project(t);
  p.write("task_plan.md", "# Notes\nAll of it is complete.\n");
  lacks(ok(p.plankeep("status"), "[PLAN]", "unstructured"), "0/0");
});

test("where several plans could be meant, none is guessed", (t) => {
  const p = project(t);
  p.writeAll({ "task_plan.md": phases("pending"), ".planning/a/task_plan.md": phases("in_progress") });
  refusedInOneLine(
    p.unchangedBy(() => p.plankeep("step", "start")),
    "several",
    "a, task_plan.md",
  );
  refusedInOneLine(
    p.unchangedBy(() => p.plankeep("step", "start", "--plan", "b")),
    '"b"',
  );
  assert.deepEqual(statuses(p, ".planning/a"), ["in_progress"]);
  ok(p.plankeep("use", "task_plan.md"));
  assert.deepEqual(statuses(p), ["pending"]);
});

test("use moves between formats, and a light plan does not displace an open iterative one", (t) => {
  const p = project(t);
  ok(p.plankeep("new", "Large"));
  const { id } = p;
  refused(p.plankeep("new", "--format", "steps", "Small"), "still open");
  create(p, "steps", "--keep", "Small");
  assert.equal(status(p).format, "steps");
  ok(p.plankeep("use", id));
  assert.equal(status(p).format, "iterative");
  refusedInOneLine(p.plankeep("attest"), "approve");
});

test("a plan that git tracks is not ignored", (t) => {
  const p = project(t, { git: true });
  p.commit({ ".planning/old/task_plan.md": phases("complete") });
  const dir = create(p, "phases", "Next");
  has(p.git("status", "--porcelain"), dir);
});

test("a link cannot lead a write out of the project", POSIX, (t) => {
  const p = project(t);
  p.outside.write("other.md", "mine\n");
  p.write("task_plan.md", phases("pending"));
  fs.symlinkSync(p.outside.path("other.md"), p.path("progress.md"));
  refusedInOneLine(
    p.outside.unchangedBy(() => p.plankeep("step", "done", "--observed", "x")),
    "progress.md",
    "link",
  );
});

test("a failed step blocks those that depend on it, and the plan is never COMPLETE", (t) => {
  const p = project(t);
  const step = (n, extra = "") => `### Step ${n}: S${n}\n- Status: PENDING ○\n${extra}- Result: [pending]\n\n`;
  p.write("PLAN.md", `# Task: T\n\n## Status: IN_PROGRESS\n\n${step(1)}${step(2, "- Depends on: Step 1\n")}${step(3)}`);
  ok(p.plankeep("step", "fail", "-m", "no access"), "step 3");
  refused(p.plankeep("step", "start", "2"), "depends on");
  ok(p.plankeep("step", "start", "3"));
  ok(p.plankeep("step", "block", "-m", "no key"));
  ok(p.plankeep("step", "start", "3"));
  ok(p.plankeep("step", "done", "--observed", "x".repeat(300)));
  const text = p.read("PLAN.md");
  has(
    text,
    "## Status: FAILED",
    "### Step 1 [FAILED]: S1",
    "- Step 1 failed: no access",
    "- Step 3 is blocked: no key",
  );
  has(text, new RegExp(`## Updated: ${TIMESTAMP}`), new RegExp(`DONE ✓\n- Started: ${TIMESTAMP}\n- Completed: `));
  has(text, /^- Result: .{200}$/m);
  assert.deepEqual([count(text, "## Blockers"), count(text, "- Result:")], [1, 3]);
  for (const n of ["1", "2"])
    for (const args of [
      ["start", n],
      ["done", n, ...PASS],
    ])
      ok(p.plankeep("step", ...args));
  lacks(p.read("PLAN.md"), "FAILED");
  has(p.read("PLAN.md"), "## Status: COMPLETE");
});

test("resume returns a step to pending, and checkpoint appends its facts", (t) => {
  const p = project(t);
  const file = create(p, "steps", "Fix", ...steps("Parse"));
  ok(p.plankeep("step", "start"));
  ok(p.plankeep("checkpoint", "rows: 40", "file: a.csv"));
  has(p.read(file), new RegExp(`## Checkpoint \\[${TIMESTAMP}\\]\n- rows: 40\n- file: a.csv\n$`));
  ok(p.plankeep("resume"), "Parse");
  assert.deepEqual(statuses(p), ["pending"]);
});

test("a sub-plan reports to its parent", (t) => {
  const p = project(t);
  const parent = create(p, "steps", "Fix", ...steps("Parse", "Print"));
  const child = create(p, "steps", "--under", "1", "Parse well", ...steps("Lex"));
  has(p.read(child), "# Sub-Plan: Parse well", `## Parent: ${parent.slice(6)}`, "## Parent Step: 1");
  has(p.read(parent), `(${child.slice(6)}) IN_PROGRESS, 0/1`);
  refused(p.plankeep("step", "done", "1", "--plan", parent, ...PASS), "sub-plan");
  ok(p.plankeep("step", "done", ...PASS));
  has(p.read(parent), "COMPLETE, 1/1");
  ok(p.plankeep("close"));
  ok(p.plankeep("step", "done", ...PASS), "Print");
});

test("a parent says how its sub-plan ended, and its link follows both into the archive", (t) => {
  const p = project(t);
  for (const [place, start] of [
    [["--root"], "plans/.archive/"],
    [[], ".archive/"],
  ]) {
    const parent = create(p, "steps", ...place, "Fix", ...steps("Parse", "Print"));
    ok(p.plankeep("attest"));
    const under = (step) =>
      create(p, "steps", "--under", step, "A part", ...steps("Lex", "Test"))
        .split("/")
        .at(-1);
    const child = under("1");
    const grandchild = under("2");
    ok(p.plankeep("close", "--plan", child));
    has(p.read(parent), `(${start}${child}) ABANDONED, 0/2`);
    assert.ok([child, grandchild].every((name) => p.exists(`plans/.archive/${name}`)));
    ok(p.plankeep("step", "done", ...PASS), "Print");
    const [, archived] = ok(p.plankeep("close")).match(/It is in (\S+),/);
    has(p.read(archived), `](${child}) ABANDONED`);
    p.remove("plans/.archive");
  }
});

test("closing a root plan leaves the files that were the user's", (t) => {
  const theirs = { "findings.md": "# My research\n", "progress.md": "# Team progress\n", "ledger-2026.jsonl": "{}\n" };
  for (const how of ["tracked", "untracked", "without git", "tracked, beside a plan written by hand"]) {
    const p = project(t, { git: how !== "without git" });
    p.writeAll(theirs);
    if (how.startsWith("tracked")) p.commit();
    if (how.endsWith("hand")) p.write("task_plan.md", phases("pending"));
    else create(p, "phases", "--root", "Fix", ...steps("Parse"));
    const [, archive] = ok(p.plankeep("close")).match(/It is in (\S+)task_plan\.md/);
    for (const [name, text] of Object.entries(theirs)) assert.equal(p.read(name), text, how);
    has(p.read(`${archive}progress.md`), "# Team progress", "Closed: ");
    lacks(p.read(".gitignore"), "/findings.md", "/progress.md");
    assert.ok(!p.exists("task_plan.md") && !p.exists("ledger-main.jsonl"));
  }
  const p = project(t, { git: true });
  create(p, "phases", "--root", "First");
  create(p, "phases", "--root", "--force", "Second");
  p.git("add", "--force", "task_plan.md", "findings.md");
  ok(p.plankeep("close"));
  assert.ok(!p.exists("findings.md") && !p.exists("progress.md"));
});

test("an empty id, number or path is refused, and not taken for none", (t) => {
  const p = project(t);
  create(p, "steps", "Fix", ...steps("Parse"));
  for (const args of [
    ["close", "--plan", ""],
    ["close", "--plan= "],
    ["new", "Part", "--format", "steps", "--under", ""],
    ["revise", "add", "Print", "--needs", ""],
    ["use", ""],
  ]) {
    p.unchangedBy(() => refused(p.plankeep(...args), "is empty"));
  }
  ok(p.plankeep("close", "-m", ""));
});

test("list shows the twenty newest step plans", (t) => {
  const p = project(t);
  for (let n = 10; n < 35; n++) p.write(`plans/plan_202601${n}_000000.md`, `# Task: T${n}\n### Step 1 [FAILED]: A\n`);
  lacks(ok(p.plankeep("list"), "T34", "T15", "1 failed", "5 older"), "T14");
});

const HOST_PLAN =
  "# Move to Redis\n\n## Context\nSessions are slow.\n\n## Implementation\n\n### 1. Add the client\nUse `ioredis`.\n\n" +
  "### 2. Swap the store\n- Depends on: 1\n\n## Verification\n- Logins survive a restart\n";

for (const format of ["phases", "steps", "iterative"]) {
  test(`a host's plan is imported as ${format}, and its source is kept`, (t) => {
    const p = project(t);
    p.outside.write("host.md", HOST_PLAN);
    const { path } = JSON.parse(ok(p.plankeep("import", "../host.md", "--format", format, "--json")));
    const found = status(p).steps.map(({ title, deps }) => [title.split(" Use ")[0], deps]);
    assert.deepEqual(found, [
      ["Add the client", []],
      ["Swap the store", ["1"]],
    ]);
    assert.deepEqual(
      [status(p).format, status(p).goal, p.outside.read("host.md")],
      [format, "Move to Redis", HOST_PLAN],
    );
    has(p.read(format === "iterative" ? `${path}/plan.md` : fileOf(path)), "ioredis", "Logins survive a restart");
  });
}

test("a text without steps is not imported", (t) => {
  const p = project(t);
  p.write("notes.md", "# Notes\nJust prose.\n");
  refusedInOneLine(
    p.unchangedBy(() => p.plankeep("import", "notes.md")),
    "notes.md",
  );
});

test("promote carries steps, findings and decisions to an iterative plan", (t) => {
  const p = project(t);
  const dir = create(p, "phases", "Fix", ...steps("Parse", "Print"));
  ok(p.plankeep("finding", "Quotes", "-m", "csv.js drops them"));
  ok(p.plankeep("decide", "Quote all", "--cost", "larger files"));
  ok(p.plankeep("step", "done", ...PASS));
  ok(p.folder(dir).unchangedBy(() => p.plankeep("promote")));
  assert.deepEqual([status(p).format, statuses(p)], ["iterative", ["done", "pending"]]);
  has(p.plan.read("findings.md"), "csv.js drops them");
  has(p.plan.read("decisions.md"), "Quote all");
  lacks(p.plankeep("validate").stdout, "error[");
});

for (const flags of [[], ["--force"]]) {
  test(`promote ${flags} carries the checks and the uncommitted work, and the user's stays theirs`, (t) => {
    const p = project(t, { git: true });
    p.commit({ "a.js": "1\n", "b.js": "1\n", "mine.js": "1\n" });
    p.append("mine.js", "2\n");
    create(p, "phases", "Fix", ...steps("Parse", "Print"));
    p.writeAll({ "a.js": "2\n", "b.js": "2\n", "new.js": "1\n" });
    ok(pk.done(p, ...PASS));
    ok(p.plankeep("promote", ...flags));
    has(p.plan.read("plan.md"), "- `a.js`\n- `b.js`\n- `new.js`\n");
    p.append("b.js", "the user's, after the promotion\n");
    pk.explore(p);
    ok(p.plankeep("decide", "Quote all", "--cost", "size"));
    const text = pk.planText({ files: ["a.js", "b.js", "new.js"], steps: ["Parse", "Print"] });
    p.plan.write("plan.md", text.replace("[ ] Parse", "[x] Parse"));
    ok(p.plankeep("approve"), "changes from outside a step: b.js;");
    p.append("a.js", "3\n");
    ok(pk.done(p, ...PASS));
    assert.deepEqual(pk.committed(p), ["a.js", "new.js"]);
    lacks(ok(p.plankeep("go", "reflect")), "no check on record");
  });
}

test("`import` carries over what is neither a step nor a list, and none of it counts as a step", (t) => {
  const source = `# Arrays
## Goal
Listed keys are arrays.
Absent keys give [].
## Steps
1. Parse them
2. Document them
## Risks
- setKey is shared.
- **Status:** unknown on Windows
## Success Criteria
1. The suite passes.
`;
  for (const format of ["phases", "steps"]) {
    const p = project(t, { git: true });
    p.write("notes.md", source);
    has(ok(p.plankeep("import", "notes.md", "--format", format)), ".gitignore", "does not verify criteria");
    const { path, steps } = JSON.parse(ok(p.plankeep("status", "--json")));
    assert.deepEqual(
      steps.map(({ title, status }) => [title, status]),
      [
        ["Parse them", "pending"],
        ["Document them", "pending"],
      ],
    );
    const text = p.read(format === "steps" ? path : `${path}/task_plan.md`);
    const rest =
      "> **Goal**\n> Absent keys give [].\n> **Risks**\n> - setKey is shared.\n> - Status: unknown on Windows\n";
    assert.ok(text.endsWith(`It also says:\n\n${rest}`), text);
    for (const step of ["1", "2"]) ok(p.plankeep("step", "done", step, "--observed", "It works"));
    has(ok(p.plankeep("promote")), "Every step is finished");
  }
});
