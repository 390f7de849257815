// Faults of iterative-planner 2.57.2 in arguments, encodings, permissions and locking.
import assert from "node:assert/strict";
import fs from "node:fs";
import test from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import {
  TIMESTAMP,
  clean,
  count,
  gateSays,
  has,
  headings,
  issues,
  lacks,
  ok,
  refused,
  refusedInOneLine,
} from "./support/expect.mjs";
import { atEachWrite, onFullDisk } from "./support/failures.mjs";
import {
  GOAL,
  ID,
  OLD,
  PLAN_FILES,
  PREVIOUS,
  SECTIONS,
  anchor,
  attempts,
  decisionsMd,
  entry,
  planned,
  stateMd,
} from "./support/plan.mjs";
import { POSIX, project } from "./support/project.mjs";

const crlf = (content) => content.replaceAll("\n", "\r\n");
const BARE_LF = /(?<!\r)\n/;
const impatient = (p) => p.with({ env: { PLANKEEP_LOCK_WAIT_MS: "100" } });

test("F29 commands find the project's plans from a subfolder", (t) => {
  const p = planned(t, { git: true });
  p.mkdir("src/deep");
  const below = p.with({ cwd: "src/deep" });
  ok(below.bootstrap("status"), `[EXECUTE] iter=1 step=1 of 2 | ${GOAL} | `, ID);
  gateSays(below.gate(), "GATE:PASS");
  clean(below.validate());
  refused(
    p.unchangedBy(() => below.bootstrap("new", "goal")),
    "Active plan",
  );
});

test("F29 the first plan is made at the repository root", (t) => {
  const p = project(t, { git: true });
  p.mkdir("src");
  ok(p.with({ cwd: "src" }).bootstrap("new", "goal"));
  assert.deepEqual(p.list("src"), []);
  assert.deepEqual(p.list(), [".git", ".gitignore", "plans", "src"]);
});

test("F29 the search stops at the repository root", (t) => {
  const p = planned(t);
  p.git("init", "--quiet", "inner");
  assert.equal(ok(p.with({ cwd: "inner" }).bootstrap("status")), "No active plan.\n");
});

for (const args of ["--help", "-h", "new --help", "new -h", "new --force --help", "close --help", "close -h"]) {
  test(`F30 "${args}" prints help and changes nothing`, (t) => {
    const p = planned(t);
    ok(
      p.unchangedBy(() => p.bootstrap(...args.split(" "))),
      /^Usage:/,
    );
  });
}

test("F30 unknown flags are refused", (t) => {
  const [empty, p] = [project(t), planned(t)];
  refused(
    empty.unchangedBy(() => empty.bootstrap("new", "-f", "x")),
    'Unknown flag "-f"',
  );
  refused(
    p.unchangedBy(() => p.bootstrap("close", "--nope")),
    'Unknown flag "--nope"',
  );
});

test("F30 close --dry-run does not close", (t) => {
  const p = planned(t);
  const result = p.unchangedBy(() => p.bootstrap("close", "--dry-run"));
  // It may be honoured or refused.
  has(result.stdout + result.stderr, result.code === 0 ? ID : 'Unknown flag "--dry-run"');
});

test("F30 --help inside a goal is text", (t) => {
  ok(project(t).bootstrap("new", "fix", "the", "--help", "output"), "  Goal: fix the --help output\n");
});

test("F31 a mistyped command with an argument makes no plan", (t) => {
  const p = project(t);
  refused(
    p.unchangedBy(() => p.bootstrap("staus", "now")),
    'did you mean "status"',
  );
});

// Later releases refuse every lone word, `refactor` included.
for (const word of ["validate", "version", "test", "next", "lint", "refactor"]) {
  test(`F31 "${word}" is a goal only after new`, (t) => {
    const p = project(t);
    refused(
      p.unchangedBy(() => p.bootstrap(word)),
      word,
      "new",
    );
    ok(p.bootstrap("new", word), `  Goal: ${word}\n`);
  });
}

for (const goal of ["## Title\nSome text", "Tidy up\n## Steps\n1. [ ] Injected"]) {
  test(`F32 the goal ${JSON.stringify(goal)} adds no section`, (t) => {
    const p = project(t);
    ok(p.bootstrap("new", goal));
    assert.deepEqual(headings(p.plan.read("plan.md")), Object.keys(SECTIONS));
    has(p.plan.read("plan.md"), ...goal.replace("## ", "").split("\n"));
    assert.deepEqual(
      issues(p.validate()).filter((issue) => issue.severity === "ERROR"),
      [],
    );
    lacks(ok(p.bootstrap("status"), /Title|Tidy up/), "| ## ");
  });
}

test("F32 a goal of spaces is refused", (t) => {
  const p = project(t);
  refused(p.unchangedBy(() => p.bootstrap("new", "   ")));
});

test("F33 the short goal never ends in half a character", (t) => {
  const p = planned(t, { goal: `${"a".repeat(59)}😀 and more` });
  const cell = / \| a{59}(😀)? \| /u;
  ok(p.bootstrap("status"), cell);
  ok(p.bootstrap("close"));
  has(p.read("plans/INDEX.md"), cell);
});

test("F33 a state holding $& is not expanded by close", (t) => {
  const p = planned(t, { label: "EXECUTE $&" });
  ok(p.bootstrap("close"));
  const last = new RegExp(String.raw`^## Last Transition: EXECUTE( \$&)? → CLOSE \(${TIMESTAMP}\)$`, "m");
  has(p.read(`plans/${ID}/state.md`), last);
});

test("F34 a BOM is ignored and kept", (t) => {
  const p = planned(t);
  p.plan.write("state.md", `\uFEFF${stateMd()}`);
  ok(p.bootstrap("status"), /^\[EXECUTE\] /);
  gateSays(p.gate(), "GATE:PASS");
  clean(p.validate());
  ok(p.bootstrap("close"));
  has(p.read(`plans/${ID}/state.md`), /^\uFEFF# Current State: CLOSE\n/);
});

test("F35 a CRLF decision log is summarised in full, in CRLF", (t) => {
  const p = planned(t);
  const entries = [entry(1, { more: ["**Anchor-Refs**: `a.py:1`"] }), entry(2)];
  p.plan.write("decisions.md", crlf(decisionsMd(entries)));
  p.call("maybeCompressDecisions", p.plan.root, { threshold: 5 });
  has(p.plan.read("decisions.md"), "- **D-001** | EXPLORE → PLAN | 2026-06-01 — Choice 1  (anchors: `a.py:1`)\r\n");
  lacks(p.plan.read("decisions.md"), BARE_LF);
});

test("F35 reset-attempts keeps CRLF", (t) => {
  const p = planned(t);
  p.plan.write("state.md", crlf(stateMd({ tries: attempts(2) })));
  ok(p.bootstrap("reset-attempts"));
  assert.equal(p.plan.read("state.md"), crlf(stateMd({ tries: ["- (none yet for current step)"] })));
});

test("F35 a repeated close adds one section, in each file's own line ending", (t) => {
  const p = planned(t);
  const windows = ["plans/FINDINGS.md", "plans/INDEX.md", `plans/${ID}/state.md`, `plans/${ID}/decisions.md`];
  for (const file of windows) p.write(file, crlf(p.read(file)));
  ok(p.bootstrap("close"));
  for (const file of windows) lacks(p.read(file), BARE_LF);
  lacks(p.read("plans/DECISIONS.md"), "\r");
  // As a checkout on Windows would convert it.
  p.writeAll({ "plans/DECISIONS.md": crlf(p.read("plans/DECISIONS.md")), "plans/.current_plan": ID });
  ok(p.bootstrap("close"));
  for (const file of ["FINDINGS", "DECISIONS"]) assert.deepEqual(headings(p.read(`plans/${file}.md`)), [ID, PREVIOUS]);
  assert.equal(count(p.read("plans/INDEX.md"), `| ${ID} |`), 1);
});

test("F36 plans is a file", (t) => {
  const p = project(t);
  p.write("plans", "mine\n");
  refusedInOneLine(
    p.unchangedBy(() => p.bootstrap("new", "goal")),
    "plans",
  );
});

for (const [folder, args] of [
  ["plans", "new --force goal"],
  ["plans", "close"],
  [`plans/${ID}`, "close"],
  [`plans/${ID}`, "reset-attempts"],
]) {
  test(`F36 "${args}" with ${folder} read-only`, POSIX, (t) => {
    const p = planned(t).unprivileged();
    const run = () => p.withModes({ [folder]: 0o555 }, () => p.bootstrap(...args.split(" ")));
    refusedInOneLine(p.unchangedBy(run), folder);
  });
}

for (const args of ["new --force goal", "close", "reset-attempts"]) {
  test(`F36 "${args}" when no byte can be written`, (t) => {
    const p = planned(t);
    refusedInOneLine(p.unchangedBy(() => onFullDisk(p).bootstrap(...args.split(" "))));
  });
}

test("F36 retire stamps nothing if one file cannot be written", POSIX, (t) => {
  const p = planned(t).unprivileged();
  for (const folder of ["a", "m", "z"]) p.write(`${folder}/x.py`, `# ${anchor(PREVIOUS)}: why\n`);
  // The file is read-only too, or writing in place would be a fair way to succeed.
  const run = () => p.withModes({ "m/x.py": 0o444, m: 0o555 }, () => p.bootstrap("retire", PREVIOUS));
  refusedInOneLine(p.unchangedBy(run), "m/x.py");
});

test("F37 a fresh empty lock is respected", (t) => {
  const p = impatient(planned(t));
  p.write("plans/.lock", "");
  refused(
    p.unchangedBy(() => p.bootstrap("close")),
    "in progress",
    "plans/.lock",
  );
});

for (const [name, content] of [
  ["an unrelated live pid", String(process.pid)],
  ["no pid", ""],
]) {
  test(`F37 an old lock with ${name} has expired`, (t) => {
    const p = impatient(planned(t));
    const then = new Date(Date.now() - 30 * 24 * 3600 * 1000);
    p.write("plans/.lock", content);
    fs.utimesSync(p.path("plans/.lock"), then, then);
    ok(p.bootstrap("close"), `Closed plan: plans/${ID}`);
    assert.equal(p.exists("plans/.lock"), false);
  });
}

for (const args of [["retire", OLD], ["reset-attempts"]]) {
  test(`F37 ${args[0]} respects the lock`, (t) => {
    const p = impatient(planned(t, { tries: attempts(1) }));
    p.writeAll({ "plans/.lock": String(process.pid), "a.py": `# ${anchor(OLD)}: why\n` });
    refused(
      p.unchangedBy(() => p.bootstrap(...args)),
      "in progress",
      `(pid ${process.pid})`,
    );
  });
}

test("F37 a writer waits for the lock", async (t) => {
  const p = planned(t);
  p.write("plans/.lock", String(process.pid));
  const closing = p.async.bootstrap("close");
  await sleep(500);
  const waited = p.exists("plans/.current_plan");
  p.remove("plans/.lock");
  ok(await closing, `Closed plan: plans/${ID}`);
  assert.ok(waited, "closed while the lock was held");
});

test("F38 a killed new leaves a whole active plan or none", (t) =>
  atEachWrite("kill", {
    setUp: () => project(t),
    run: (p) => p.bootstrap("new", "goal"),
    async check(p) {
      // The lock and its pid appear together (F37).
      if (p.exists("plans/.lock")) has(p.read("plans/.lock"), /^\d+\s*$/);
      const listed = ok(await p.bootstrap("list"));
      if (listed.startsWith("No plan")) return assert.equal(p.exists("plans/.current_plan"), false);
      has(listed, "(1 total)", "[EXPLORE] goal ← active");
      assert.deepEqual(p.plan.list(), [...PLAN_FILES, "checkpoints", "findings"].sort());
    },
  }));

test("F38 finishing an interrupted close leaves the closed state file alone", (t) => {
  const p = planned(t, { state: "CLOSE", last: "REFLECT → CLOSE (2026-06-01T14:00:00Z)" });
  const before = p.plan.read("state.md");
  ok(p.bootstrap("close"));
  assert.equal(p.read(`plans/${ID}/state.md`), before);
});

test("F39 a folder that only starts like a plan id is not listed", (t) => {
  const p = planned(t);
  p.mkdir("plans/plan-notes");
  lacks(ok(p.bootstrap("list"), "(2 total)"), "plan-notes");
});

test("F39 a plan can be validated as . from inside it", (t) => {
  clean(
    planned(t, { git: true })
      .with({ cwd: `plans/${ID}` })
      .validate("."),
  );
});

test("F39 a refused close creates nothing", (t) => {
  const p = project(t);
  refused(
    p.unchangedBy(() => p.bootstrap("close")),
    "No active plan",
  );
});
