// bootstrap.mjs prints and writes what iterative-planner's prompts expect.
import assert from "node:assert/strict";
import test from "node:test";
import { BANNER, TIMESTAMP, count, has, headings, issues, lacks, lines, ok, refused } from "./support/expect.mjs";
import {
  CLOSE,
  GOAL,
  ID,
  OLD,
  OPEN,
  PLAN_FILES,
  PREVIOUS,
  SECTIONS,
  activate,
  anchor,
  attempts,
  consolidated,
  decisionsMd,
  entry,
  planIds,
  planned,
  range,
  stateMd,
  text,
  writePlan,
} from "./support/plan.mjs";
import { project } from "./support/project.mjs";

const COMMANDS = ["new", "resume", "status", "close", "list", "retire", "reset-attempts", "banner", "help"];
const SHARED = ["DECISIONS.md", "FINDINGS.md", "INDEX.md", "LESSONS.md", "SYSTEM.md"];
const CROSS_PLAN = "*Cross-plan context: see plans/FINDINGS.md, plans/DECISIONS.md, and plans/LESSONS.md*";
const PLACEHOLDER = /^\*(To be (defined|determined|populated)|Pending|Nothing yet)/im;
const LEGACY = "plan_2026-03-01_abcdef01";

const section = (content, name) => content.split(`\n## ${name}\n`)[1].split("\n## ")[0];
const bare = (heading) => heading.replace(/ \(.*/, "");

test("help, or no argument, lists the commands", (t) => {
  const p = project(t);
  for (const args of [[], ["help"]])
    ok(
      p.unchangedBy(() => p.bootstrap(...args)),
      /^Usage:/,
      ...COMMANDS.slice(0, -1),
    );
});

test("banner is one line with a name, a version and a credit", (t) => {
  const [banner, ...rest] = lines(ok(project(t).bootstrap("banner")));
  has(banner, BANNER);
  assert.deepEqual(rest, []);
});

test("an unknown flag or a mistyped command creates nothing", (t) => {
  const p = project(t);
  refused(p.bootstrap("--nope"), 'Unknown flag "--nope"');
  refused(p.bootstrap("stauts"), '"stauts"', 'did you mean "status"', "new");
  assert.deepEqual(p.list(), []);
});

test("several words with no command are a goal", (t) => {
  ok(project(t).bootstrap("refactor", "the", "parser"), /^Initialized /, "  Goal: refactor the parser\n");
});

test("new prints where the plan is", (t) => {
  const p = project(t);
  const output = lines(ok(p.bootstrap("new", "Cache", "the", "parser")));
  assert.deepEqual(output.slice(0, 6), [
    `Initialized plans/${p.id}/`,
    lines(p.bootstrap("banner").stdout)[0],
    `  Pointer: plans/.current_plan → ${p.id}`,
    `  Goal: ${GOAL}`,
    "  State: EXPLORE (iteration 0)",
    "  Cross-plan context: plans/FINDINGS.md, plans/DECISIONS.md, plans/LESSONS.md, plans/SYSTEM.md",
  ]);
  has(output[6], /^ {2}Next: \S/);
});

test("new names the plan by the time in UTC", (t) => {
  const p = project(t);
  const start = Date.now() - 1000;
  ok(p.with({ env: { TZ: "Pacific/Kiritimati" } }).bootstrap("new", "goal"));
  const id = /^plan-(\d{4}-\d\d-\d\dT\d\d)(\d\d)(\d\d)-[0-9a-f]{8}$/;
  has(p.read("plans/.current_plan"), id);
  const created = Date.parse(p.id.replace(id, "$1:$2:$3Z"));
  assert.ok(start <= created && created <= Date.now(), p.id);
});

test("new seeds the plan's files", (t) => {
  const p = project(t);
  ok(p.bootstrap("new", GOAL));
  assert.deepEqual(p.plan.list(), [...PLAN_FILES, "checkpoints", "findings"].sort());
  const [changelog, decisions, findings, plan, progress, state, verification] = PLAN_FILES.map((f) => p.plan.read(f));

  has(state, /^# Current State: EXPLORE\n\*Skill: .+ v\d+\.\d+\.\d+\*\n## Iteration: 0\n## Current Plan Step: N\/A\n/);
  has(state, /^## Pre-Step Checklist \(.*\)\n(- \[ \] .*\n){5}## /m);
  has(state, "## Fix Attempts (resets per plan step)\n- (none yet)\n");
  has(state, "## Change Manifest (current iteration)\n- (no changes yet)\n");
  has(state, new RegExp(String.raw`^## Last Transition: INIT → EXPLORE \(${TIMESTAMP}\)$`, "m"));
  has(state, "## Transition History:\n- INIT → EXPLORE (task started)\n");
  has(state, "Exploration Confidence", "confidence: scope=");
  lacks(state, "EXECUTE → REFLECT");

  has(plan, /^# Plan v0\b/, `## Goal\n${GOAL}\n`);
  assert.deepEqual(headings(plan), Object.keys(SECTIONS));
  for (const name of Object.keys(SECTIONS).slice(1, -1)) has(section(plan, name), PLACEHOLDER);
  has(section(plan, "Complexity Budget"), ...lines(SECTIONS["Complexity Budget"]), "- Lines added vs removed: +0/-0 (");

  has(decisions, new RegExp(String.raw`^# Decision Log\n+\*Plan: ${p.id}\*\n\*Skill: `), "Append-only");
  has(decisions, "<!-- Schema example", `# DECISION ${p.id}/D-NNN`, "## D-001 | EXPLORE → PLAN | YYYY-MM-DD");
  has(decisions, ...["Context", "Decision", "Trade-off", "Reasoning", "Anchor-Refs"].map((label) => `**${label}**:`));

  has(findings, /^# Findings\n/, "[CORRECTED iter-N]");
  assert.deepEqual(headings(findings), ["Index", "Key Constraints", "Corrections"]);
  for (const name of ["Index", "Key Constraints"]) has(section(findings, name), PLACEHOLDER);

  assert.deepEqual(headings(progress), ["Completed", "In Progress", "Remaining", "Blocked"]);
  has(section(progress, "In Progress"), /^- \[ \] EXPLORE:/m);

  const checks = ["Criteria Verification", "Additional Checks", "Not Verified", "Concerns", "Prediction Accuracy"];
  // iterative-planner's own seed has no Concerns.
  const always = (names) => names.filter((name) => name !== "Concerns");
  assert.deepEqual(always(headings(verification).map(bare)), always([...checks, "Convergence Metrics", "Verdict"]));
  has(verification, "| # | Criterion (from plan.md) | Method | Command/Action | Result | Evidence |");
  has(verification, "| Regression |", "| Scope drift |", "| Diff review |", "| **Convergence score** | - | - | - |");
  assert.equal(count(section(verification, "Verdict"), "PENDING"), 5);

  has(changelog, /^# Changelog\n(\*.*\*\n){3}$/);
  lacks(decisions + findings, CROSS_PLAN);
  assert.deepEqual(
    issues(p.validate()).filter((issue) => issue.severity === "ERROR"),
    [],
  );
});

test("new seeds the shared files", (t) => {
  const p = project(t);
  ok(p.bootstrap("new", "goal"));
  has(p.read("plans/FINDINGS.md"), /^# Consolidated Findings\n+\*/);
  has(p.read("plans/DECISIONS.md"), /^# Consolidated Decisions\n+\*/);
  has(p.read("plans/LESSONS.md"), /^# Lessons Learned\n+\*/);
  has(p.read("plans/INDEX.md"), /^# Plan Index\n+\*.*\*\n\n\| Plan \| Date \| Goal \| Key Topics \|\n\|[-| ]+\|\n$/);
  has(p.read("plans/SYSTEM.md"), /^# System Atlas\n+\*Last refreshed: \(none yet\)/, "UNPOPULATED");
  const atlas = ["Identity", "Components", "Boundaries", "Invariants", "Flows", "Known Patterns"];
  assert.deepEqual(headings(p.read("plans/SYSTEM.md")).slice(0, 6), atlas);
  assert.equal(p.exists("plans/.lock"), false);
});

test("new keeps existing shared files, and points the plan at them", (t) => {
  const p = planned(t);
  p.remove("plans/.current_plan");
  const shared = () => SHARED.map((name) => p.read(`plans/${name}`));
  const before = shared();
  const result = p.bootstrap("new", "goal");
  ok(result);
  assert.equal(result.stderr, "");
  assert.deepEqual(shared(), before);
  for (const name of ["decisions.md", "findings.md"]) has(p.plan.read(name), `\n\n${CROSS_PLAN}\n\n`);
});

test("new warns about the plans that a broken pointer left behind", (t) => {
  const p = planned(t);
  p.write("plans/.current_plan", OLD);
  const result = p.bootstrap("new", "goal");
  ok(result, /^Initialized /);
  has(result.stderr, "WARNING", `\n  plans/${ID}\n`);
});

test("new refuses while a plan is active", (t) => {
  const p = planned(t);
  const result = p.unchangedBy(() => p.bootstrap("new", "goal"));
  refused(result, "Active plan", `already exists: plans/${ID}`, "resume", "status", "close", "--force");
});

test("new --force closes the active plan first", (t) => {
  const p = planned(t);
  const output = ok(p.bootstrap("new", "--force", "next"));
  assert.deepEqual(lines(output).slice(0, 2), [`  Closed previous plan: plans/${ID}`, `Initialized plans/${p.id}/`]);
  has(p.read(`plans/${ID}/state.md`), "# Current State: CLOSE\n");
  has(p.read("plans/INDEX.md"), `| ${ID} |`);
});

test("--force later in the goal is text", (t) => {
  const p = project(t);
  ok(p.bootstrap("new", "explain", "--force"), "  Goal: explain --force\n");
  refused(p.bootstrap("new", "explain", "--force"), "Active plan");
});

test("a live lock stops new and close, and stays", (t) => {
  const p = planned(t).with({ env: { PLANKEEP_LOCK_WAIT_MS: "50" } });
  p.write("plans/.lock", String(process.pid));
  for (const args of [["new", "--force", "goal"], ["close"]]) {
    refused(
      p.unchangedBy(() => p.bootstrap(...args)),
      "in progress",
      `(pid ${process.pid})`,
      "plans/.lock",
    );
  }
});

test("a dead or unparsable lock is taken over silently", (t) => {
  for (const content of [ok(project(t).node("-p", "process.pid")).trim(), "not a pid"]) {
    const p = planned(t);
    p.write("plans/.lock", content);
    const { code, stderr } = p.bootstrap("close");
    assert.deepEqual([code, stderr, p.exists("plans/.lock")], [0, "", false]);
  }
});

test("with no active plan, status and list say so and the others refuse", (t) => {
  const p = project(t);
  assert.equal(ok(p.bootstrap("status")), "No active plan.\n");
  assert.equal(ok(p.bootstrap("list")), "No plans/ directory found.\n");
  p.write("plans/.current_plan", OLD);
  assert.equal(ok(p.bootstrap("status")), "No active plan.\n");
  assert.equal(ok(p.bootstrap("list")), "No plan directories found.\n");
  for (const command of ["resume", "close", "reset-attempts"]) refused(p.bootstrap(command), "No active plan");
});

test("status is one line with the short goal", (t) => {
  const p = planned(t, { goal: `${"g".repeat(70)}\nsecond line` });
  p.write("plans/.current_plan", ` ${ID}\n`);
  assert.equal(ok(p.bootstrap("status")), `[EXECUTE] iter=1 step=1 of 2 | ${"g".repeat(60)} | plans/${ID}\n`);
});

test("status and resume flag a close that did not finish", (t) => {
  const p = planned(t, { state: "CLOSE" });
  ok(p.bootstrap("status"), `[CLOSE] iter=1 step=1 of 2 | ${GOAL} | plans/${ID} | INCOMPLETE CLOSE: `);
  ok(p.bootstrap("resume"), "  ANOMALY: state.md says CLOSE", "  INCOMPLETE CLOSE — re-run `bootstrap.mjs close` once");
});

test("resume shows where the work stands", (t) => {
  const goal = "g".repeat(70);
  const p = planned(t, { goal: `${goal}\nsecond line` });
  p.plan.writeAll({ "checkpoints/cp-001-iter1.md": "x", "checkpoints/notes.txt": "x" });
  p.plan.append("decisions.md", `\n${entry(2)}`);
  const output = ok(p.unchangedBy(() => p.bootstrap("resume")));
  const [first, banner, ...rest] = lines(output.replace(/\.md +(→|—)/g, ".md $1").replace(/(\.md —).*/g, "$1"));
  assert.equal(first, `Resuming plans/${ID}/`);
  has(banner, BANNER);
  const recovery = ["state", "plan", "decisions", "progress", "findings", "verification"];
  assert.deepEqual(rest, [
    "  State:      EXECUTE",
    "  Iteration:  1",
    "  Step:       1 of 2",
    `  Goal:       ${goal}`,
    "  Last:       PLAN → EXECUTE (2026-06-01T13:00:00Z)",
    "",
    "  Progress:   1 done, 2 remaining",
    "  Decisions:  2 logged",
    "",
    "  Checkpoints (2):",
    ...["cp-000-iter1.md", "cp-001-iter1.md"].map((name) => `    ${name} → plans/${ID}/checkpoints/${name}`),
    "",
    "  Recovery files:",
    ...recovery.map((name) => `    ${name}.md → plans/${ID}/${name}.md`),
    "",
    "  Consolidated context:",
    ...["FINDINGS", "DECISIONS", "LESSONS", "SYSTEM"].map((name) => `    plans/${name}.md —`),
  ]);
});

test("close records the plan and drops the pointer", (t) => {
  const p = planned(t);
  const [plan, index] = [p.plan, p.read("plans/INDEX.md")];
  ok(p.bootstrap("close"), new RegExp(`^Closed plan: plans/${ID}\n( {2}.*\n)+$`), "plans/LESSONS.md");

  const [last] = plan.read("state.md").match(new RegExp(String.raw`EXECUTE → CLOSE \(${TIMESTAMP}\)`));
  assert.equal(plan.read("state.md"), stateMd({ label: "CLOSE", last, more: ["- EXECUTE → CLOSE (bootstrap close)"] }));
  const merged = (title, body) => consolidated(title, [PREVIOUS]).replace("\n## ", `\n## ${ID}\n${body}\n## `);
  assert.equal(p.read("plans/DECISIONS.md"), merged("Decisions", `#${entry(1)}`));
  const findings = text(
    "### Index",
    `- [Parser](${ID}/findings/a.md) — parses twice`,
    `- [Callers](${ID}/findings/b.md) — there are two`,
    `- [Test Suite](${ID}/findings/c.md) — covers both`,
    ["", "### Key Constraints", "- HARD: no new dependency"],
  );
  assert.equal(p.read("plans/FINDINGS.md"), merged("Findings", findings));
  assert.equal(p.read("plans/INDEX.md"), `${index}| ${ID} | 2026-06-01 | ${GOAL} | parser, callers, test suite |\n`);
  assert.equal(plan.read("lessons_snapshot.md"), p.read("plans/LESSONS.md"));
  assert.deepEqual([p.exists("plans/.current_plan"), p.exists("plans/.lock")], [false, false]);
});

test("close logs its move inside the history section", (t) => {
  const p = planned(t, { more: ["## Notes", "Mine."] });
  ok(p.bootstrap("close"));
  has(p.read(`plans/${ID}/state.md`), /\(PC-PLAN\)\n- EXECUTE → CLOSE \(bootstrap close\)\n+## Notes\nMine\.\n$/);
});

test("close copes with an unreadable state and with missing files", (t) => {
  const p = planned(t);
  p.plan.write("state.md", "## Last Transition: none\n");
  p.plan.remove("plan.md", "findings.md");
  p.remove(...SHARED.map((name) => `plans/${name}`));
  ok(p.bootstrap("close"));
  has(p.read(`plans/${ID}/state.md`), /- UNKNOWN → CLOSE \(bootstrap close\)\n$/);
  has(p.read("plans/INDEX.md"), `| ${ID} | 2026-06-01 | No goal |  |\n`);
  assert.deepEqual(
    SHARED.filter((name) => !p.exists(`plans/${name}`)),
    [],
  );

  activate(p, LEGACY).remove("state.md");
  ok(p.bootstrap("close"), `Closed plan: plans/${LEGACY}`);
  has(p.read("plans/INDEX.md"), `| ${LEGACY} | 2026-03-01 | `);
});

test("the index row takes the first three links and escapes pipes", (t) => {
  const p = planned(t, { goal: "a | b" });
  p.plan.edit("findings.md", "## Index\n", "## Index\n- [CORRECTED iter-1] [X | Y](findings/a.md)\n");
  ok(p.bootstrap("close"));
  has(p.read("plans/INDEX.md"), `| ${ID} | 2026-06-01 | a \\| b | x \\| y, parser, callers |\n`);
});

test("a merge leaves out the plan's summary block and goes below the shared one", (t) => {
  const p = planned(t);
  const block = (body) => text(OPEN, "## Summary (compressed)", body, CLOSE);
  p.plan.write("decisions.md", decisionsMd([`${CROSS_PLAN}\n`, block("Of this plan."), entry(1)]));
  p.edit("plans/DECISIONS.md", "## plan-", `${block("Of all plans.")}\n## plan-`);
  ok(p.bootstrap("close"));
  has(p.read("plans/DECISIONS.md"), `${block("Of all plans.")}\n## ${ID}\n#${entry(1)}\n## ${PREVIOUS}\n`);
  lacks(p.read("plans/DECISIONS.md"), "Of this plan.", CROSS_PLAN);
});

test("close asks for a summary of a consolidated file over 500 lines", (t) => {
  const p = planned(t);
  for (const name of ["FINDINGS", "DECISIONS"]) p.append(`plans/${name}.md`, text(range(500, (n) => `- note ${n}`)));
  p.edit("plans/DECISIONS.md", "## plan-", `${text(OPEN, "Summary.", CLOSE)}\n## plan-`);
  const output = ok(p.bootstrap("close"));
  for (const [name, advice] of [
    ["FINDINGS", "Create"],
    ["DECISIONS", "Update existing"],
  ]) {
    const size = p.read(`plans/${name}.md`).split("\n").length;
    const notice = String.raw`  ACTION NEEDED: plans/${name}\.md is ${size} lines \(>500\)\.`;
    has(output, new RegExp(String.raw`${notice}\s+${advice} compressed summary`));
  }
});

test("the window keeps the newest 25 plans", (t) => {
  const p = planned(t);
  const ids = planIds(26);
  for (const id of ids) p.mkdir(`plans/${id}`);
  p.write("plans/DECISIONS.md", consolidated("Decisions", ids));
  ok(p.bootstrap("close"));
  assert.deepEqual(headings(p.read("plans/DECISIONS.md")), [ID, ...ids.slice(0, 24)]);
  has(p.read("plans/DECISIONS.md"), /^# Consolidated Decisions\n\*Newest first\.\*\n/);
});

test("list orders both kinds of id by date", (t) => {
  const p = planned(t);
  writePlan(p, LEGACY, { state: "PLAN", goal: "Old style" });
  p.mkdir(`plans/${OLD}`);
  assert.deepEqual(lines(ok(p.bootstrap("list"))), [
    "Plan directories in plans/ (4 total):",
    `  ${OLD}  [?] ?`,
    `  ${LEGACY}  [PLAN] Old style`,
    `  ${PREVIOUS}  [CLOSE] Earlier work`,
    `  ${ID}  [EXECUTE] ${GOAL} ← active`,
  ]);
});

test("retire refuses no id, a malformed id and the active plan", (t) => {
  const p = planned(t);
  p.unchangedBy(() => {
    refused(p.bootstrap("retire"), "usage: node bootstrap.mjs retire <plan-id>");
    for (const id of ["../src", "plan-2026-06-01-0a1b2c3d"]) refused(p.bootstrap("retire", id), "not a valid plan-id");
    refused(p.bootstrap("retire", ID), "ACTIVE plan");
  });
});

test("retire marks that plan's anchors, once", (t) => {
  const p = planned(t);
  const files = (mark) => ({
    "a.py": text(`# ${anchor(PREVIOUS)}${mark}: a`, `# ${anchor(PREVIOUS, 2)} [STALE]: b`, `# ${anchor(ID)}: c`),
    "src/b.js": text(`/* ${anchor(PREVIOUS, 1000)}${mark} */`),
    "c.md": text(`<!-- ${anchor(PREVIOUS)}${mark}: a -->`, `Prose on ${anchor(PREVIOUS)}.`),
  });
  const current = () => Object.fromEntries(Object.keys(files("")).map((name) => [name, p.read(name)]));
  p.writeAll(files(""));
  const marked = (total) => `Retired ${PREVIOUS}.\n  Anchors marked [STALE]: ${total} across ${total} file(s).\n`;
  ok(p.bootstrap("retire", PREVIOUS), marked(3), "  Plan directory: removed.", "plans/DECISIONS.md");
  assert.deepEqual(current(), files(" [STALE]"));
  assert.equal(p.exists(`plans/${PREVIOUS}`), false);
  ok(
    p.unchangedBy(() => p.bootstrap("retire", PREVIOUS)),
    marked(0),
    "  Plan directory: not present",
  );
});

test("reset-attempts replaces the attempts and nothing else", (t) => {
  const p = planned(t, { tries: [...attempts(2), "- Step 1: LEASH HIT", ""] });
  ok(p.bootstrap("reset-attempts"), /^Fix Attempts reset/, ID);
  assert.equal(p.plan.read("state.md"), stateMd({ tries: ["- (none yet for current step)"] }));
});

test("reset-attempts says what is missing", (t) => {
  const p = planned(t);
  p.plan.edit("state.md", "## Fix Attempts", "## Other");
  refused(
    p.unchangedBy(() => p.bootstrap("reset-attempts")),
    "no '## Fix Attempts' section found",
  );
  p.plan.remove("state.md");
  refused(p.bootstrap("reset-attempts"), "cannot read");
});
