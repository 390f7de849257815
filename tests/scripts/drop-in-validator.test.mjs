// validate-plan.mjs: each row starts from a clean plan, changes one thing, and lists the whole report.
import assert from "node:assert/strict";
import test from "node:test";
import { clean, gateSays, issues, lines, ok, places, refused, reports, reportsUnder } from "./support/expect.mjs";
import {
  CLOSE,
  CRITERION,
  ID,
  OLD,
  OPEN,
  PREVIOUS,
  SECTIONS,
  VERDICT,
  anchor,
  attempts,
  change,
  entry,
  historyTo,
  move,
  planned,
  range,
  text,
  writePlan,
} from "./support/plan.mjs";
import { project } from "./support/project.mjs";

const edit = (name, from, to) => (p) => p.plan.edit(name, from, to);
const append =
  (name, ...added) =>
  (p) =>
    p.plan.append(name, text(...added));
const write = (name, content) => (p) => p.plan.write(name, content);
const remove = (name) => (p) => p.plan.remove(name);
const source =
  (name, ...content) =>
  (p) =>
    p.write(name, text(...content));
const without = (name) => (p) => p.remove(`plans/${name}`);
const section = (name, body) => edit("plan.md", `## ${name}\n${SECTIONS[name]}`, `## ${name}\n${body}`);
const markers =
  (...found) =>
  (p) =>
    p.edit("plans/FINDINGS.md", "## plan-", `${text(found)}## plan-`);
const evidence = (cell) => edit("verification.md", "12/12 tests pass", cell);
const logged = (fields) => append("changelog.md", change(fields));
const refs = (ref) => append("decisions.md", `**Anchor-Refs**: \`${ref}\``);
const numbered = (total) => range(total, (n) => `- line ${n}`);

const REFLECT = { state: "REFLECT" };
const SECOND = { state: "REFLECT", iteration: 2 };
const STRICT = { last: "INIT → EXPLORE (2026-05-07T09:00:00Z)" };
const LENIENT = { last: "INIT → EXPLORE (2026-05-07T08:59:59Z)" };
const ANCHORED = source("a.py", `# ${anchor(ID)}: why`);
const BAD_FIELDS = { ts: "2026-13-01T00:00:00Z", step: "1", commit: "ABC1234", path: "a|b", op: "EDIT", radius: "LOW" };
const ASSESSED = ["**Complexity Assessment**: simpler."];

// A row is its name, the options of the clean plan, what to change, and then the issues expected.
// `only` narrows it to one slug where the specification leaves the side effects open.
const ROWS = [
  ...["EXPLORE", "PLAN", "EXECUTE", "REFLECT", "PIVOT", "CLOSE"].map((state) => [
    `nothing, in ${state}`,
    { state },
    [],
  ]),

  ["no state.md", { only: "state" }, remove("state.md"), ["ERROR state", "state.md not found"]],
  ["a zero-byte state.md", { only: "state" }, write("state.md", ""), ["ERROR state", "state.md not found"]],
  [
    "no state field",
    { only: "state" },
    edit("state.md", "# Current State", "# Now"),
    ["ERROR state", "Cannot parse current state"],
  ],
  [
    "no history",
    { only: "state" },
    edit("state.md", /## Transition History:[^]*/, ""),
    ["WARN state", "No transition history"],
  ],
  [
    "CRLF throughout",
    {},
    (p) => {
      for (const name of ["state.md", "plan.md", "decisions.md", "verification.md", "changelog.md"]) {
        p.plan.edit(name, /\n/g, "\r\n");
      }
    },
  ],

  [
    "an illegal move",
    { only: "transition", more: ["- EXECUTE -> PLAN (oops)", move("PLAN", "EXECUTE")] },
    [],
    ["ERROR transition", "Invalid transition: EXECUTE→PLAN", "- EXECUTE -> PLAN (oops)"],
  ],
  ["a commented illegal move", { more: ["<!--", "- EXPLORE → PIVOT", "-->"] }, []],
  [
    "every legal move",
    {
      only: "transition",
      more: [
        "PLAN EXPLORE",
        "PLAN PLAN",
        "REFLECT EXPLORE",
        "REFLECT EXECUTE",
        "REFLECT RE_PLAN",
        "REPLAN PLAN",
        ...["EXPLORE", "PLAN", "EXECUTE", "REFLECT", "PIVOT", "CLOSE", "UNKNOWN"].map((from) => `${from} CLOSE`),
      ].map((pair) => move(...pair.split(" "))),
    },
    [],
  ],

  ["no plan.md", { only: "plan" }, remove("plan.md"), ["ERROR plan", "plan.md not found"]],
  [
    "no sections",
    {},
    write("plan.md", "# Plan v1\n"),
    ...Object.keys(SECTIONS).map((name) => ["ERROR plan-section", `Missing section: ## ${name}`]),
  ],
  ["an empty section", {}, section("Context", " "), ["ERROR plan-section", "Missing section: ## Context"]],
  ["a remark after a heading", {}, edit("plan.md", "## Steps", "## Steps (riskiest first)")],
  ["a late placeholder", {}, section("Steps", "*to be determined.*"), ["WARN plan-section", "## Steps", "placeholder"]],
  ["an early placeholder", { state: "PLAN" }, section("Steps", "*To be determined.*")],

  ["no findings.md", {}, remove("findings.md"), ["WARN findings", "findings.md not found"]],
  [
    "two findings",
    {},
    edit("findings.md", "- [Callers]", "  - [Callers]"),
    ["WARN findings", "Only 2 indexed findings"],
  ],
  ["two findings in EXPLORE", { state: "EXPLORE" }, edit("findings.md", /- \[Callers.*\n/, "")],
  ["numbered findings", {}, edit("findings.md", /^- \[/gm, "1. [")],

  [
    "another plan version",
    {},
    edit("plan.md", "# Plan v1", "# Plan v2: again"),
    ["WARN consistency", "iteration (1) != plan.md version (v2)"],
  ],
  ["iteration 0 with a plan version", { state: "PLAN", iteration: 0 }, edit("plan.md", "# Plan v0", "# Plan v1")],
  [
    "no verification.md in REFLECT",
    REFLECT,
    remove("verification.md"),
    ["ERROR consistency", "verification.md missing"],
  ],
  ["no verification.md in EXECUTE", {}, remove("verification.md")],
  [
    "no convergence metrics",
    SECOND,
    edit("verification.md", /## Convergence[^#]*/, ""),
    ["WARN convergence", "missing Convergence Metrics"],
  ],
  [
    "unfilled convergence metrics",
    SECOND,
    edit("verification.md", "| 1 | 2 | +1 |", "| - | - | - |"),
    ["WARN convergence", "placeholder values"],
  ],
  ["no summary.md in CLOSE", { state: "CLOSE" }, remove("summary.md"), ["WARN consistency", "summary.md missing"]],
  [
    "no decisions.md",
    {},
    [remove("decisions.md"), logged({ dref: "D-009" })],
    ["ERROR consistency", "decisions.md not found"],
  ],
  ["no manifest", {}, edit("state.md", "## Change Manifest", "## Files"), ["WARN manifest", "Change Manifest"]],

  ["2 attempts", { tries: attempts(2) }, []],
  ["3 attempts", { tries: attempts(3) }, [], ["WARN leash", "3 fix attempts"]],
  ["4 attempts", { ...REFLECT, tries: attempts(4) }, [], ["ERROR leash", "4 fix attempts"]],
  ["4 attempts in PIVOT", { state: "PIVOT", tries: attempts(4) }, []],
  ["iteration 4", { iteration: 4 }, []],
  ["iteration 5", { iteration: 5 }, [], ["WARN iteration", "Iteration 5", "decomposition"]],
  ["iteration 6", { iteration: 6 }, [], ["ERROR iteration", "Iteration 6", "exceeds hard limit (6+)"]],
  ["an understated iteration", { history: historyTo("EXECUTE", 6) }, [], ["WARN iteration", "declared=1, derived=5"]],

  ["an unclosed comment", { more: ["<!-- note"] }, [], ["WARN state-comment-anomaly", "state.md line 14:"]],
  ["a quoted comment opener", { more: ["Note on `<!--`."] }, []],
  [
    "a commented round",
    { more: [`<!-- ${move("EXECUTE", "REFLECT")} -->`] },
    [],
    ["WARN state-comment-anomaly", /1 .*record\(s\) in the raw text but 0 after/],
  ],

  ["no progress.md", {}, remove("progress.md"), ["WARN progress", "progress.md not found"]],
  [
    "no progress sections",
    {},
    write("progress.md", "# Progress\n"),
    ...["Completed", "In Progress", "Remaining"].map((name) => ["WARN progress", `missing section: ## ${name}`]),
  ],
  [
    "no checkpoints folder",
    { iteration: 2 },
    remove("checkpoints"),
    ["WARN checkpoints", "checkpoints/", "iteration 2"],
  ],
  [
    "only a nested checkpoint",
    { iteration: 2 },
    [remove("checkpoints"), write("checkpoints/sub/a.md", "x")],
    ["WARN checkpoints", "checkpoints/", "iteration 2"],
  ],
  ["no checkpoints in iteration 1", {}, remove("checkpoints")],

  [
    "a placeholder budget",
    {},
    section("Complexity Budget", "*Pending*\n- Files added: 9/3 max"),
    ["WARN plan-section", "## Complexity Budget"],
    ["WARN complexity", "Complexity Budget", "placeholder"],
  ],
  [
    "an exceeded budget",
    {},
    section("Complexity Budget", "- Files added: 4/3 max\n* **New abstractions**: 3 / 2 max"),
    ["WARN budget-exceeded", /^Complexity Budget exceeded: Files added 4\/3 max/],
    ["WARN budget-exceeded", /^Complexity Budget exceeded: New abstractions 3\/2 max/],
  ],
  [
    "a justified or full budget",
    {},
    section("Complexity Budget", "- Files added: 4/3 max (justified: tests)\n- New abstractions: 2/2 max"),
  ],

  ...["FINDINGS.md", "DECISIONS.md", "LESSONS.md", "INDEX.md"].map((name) => [
    `no ${name}`,
    { only: "consolidated" },
    without(name),
    ["INFO consolidated", `plans/${name} not found`],
  ]),
  ["no SYSTEM.md", {}, without("SYSTEM.md"), ["INFO atlas-absent", "plans/SYSTEM.md not found"]],
  ["an atlas of 300 lines", {}, source("plans/SYSTEM.md", numbered(300))],
  [
    "an atlas of 301 lines",
    {},
    source("plans/SYSTEM.md", numbered(301)),
    ["ERROR atlas-cap", "is 301 lines (>300 cap)"],
  ],
  [
    "no lessons",
    { only: "lessons-absent" },
    without("LESSONS.md"),
    ["INFO lessons-absent", "plans/LESSONS.md not found"],
  ],
  ["200 lines of lessons", {}, source("plans/LESSONS.md", "- Measure first [I:5]", numbered(199))],
  [
    "201 lines of lessons",
    {},
    source("plans/LESSONS.md", "- Measure first [I:5]", numbered(200)),
    ["ERROR lessons-cap", "is 201 lines (>200 cap)"],
  ],
  [
    "no earlier close",
    {},
    (p) => p.edit("plans/INDEX.md", /\| plan-.*\n/, ""),
    ["INFO lessons-eviction", "no previous close on record"],
  ],
  [
    "no lessons snapshot",
    {},
    without(`${PREVIOUS}/lessons_snapshot.md`),
    ["INFO lessons-eviction", new RegExp(`${PREVIOUS}.*no lessons_snapshot\\.md`)],
  ],
  [
    "a lost critical lesson",
    {},
    source(`plans/${PREVIOUS}/lessons_snapshot.md`, "One [I:5]", "Two [I:5]"),
    ["WARN lessons-eviction", "1 [I:5] line(s)", "had 2", "\n    - One [I:5]\n    - Two [I:5]", /\n {4}\+ .*Measure/],
  ],

  ["one summary block", {}, markers(OPEN, CLOSE)],
  ["an unclosed block", {}, markers(OPEN), ["ERROR compress-markers", "plans/FINDINGS.md:", "unbalanced"]],
  ["a reversed block", {}, markers(CLOSE, OPEN), ["ERROR compress-markers", "plans/FINDINGS.md:", "out of order"]],
  ["nested blocks", {}, markers(OPEN, OPEN, CLOSE, CLOSE), ["ERROR compress-markers", "nested"]],
  ["two blocks", {}, markers(OPEN, CLOSE, OPEN, CLOSE), ["ERROR compress-markers", "blocks found"]],
  [
    "a block below a plan",
    {},
    (p) => p.append("plans/DECISIONS.md", text(OPEN, CLOSE)),
    ["WARN compress-markers", "plans/DECISIONS.md", "AFTER"],
  ],

  [
    "a bad header",
    {},
    append("decisions.md", "## Notes"),
    ["ERROR decisions-schema", "decisions.md:8 non-conforming entry header", "## Notes"],
  ],
  [
    "a bad header after a comment",
    {},
    append("decisions.md", "<!--", "## Hidden", "-->", "## D-2 | PLAN | 2026-06-01"),
    ["ERROR decisions-schema", "decisions.md:11 non-conforming entry header"],
  ],
  [
    "two gaps in the ids",
    {},
    append("decisions.md", entry(3), entry(5)),
    ["ERROR decisions-schema", "sequence broken", "expected D-002, got D-003"],
  ],
  [
    "no trade-off",
    {},
    edit("decisions.md", "**Trade-off**", "**Note**"),
    ["ERROR decisions-schema", "D-001 (line 4) missing **Trade-off**"],
  ],
  [
    "a trade-off with no cost",
    {},
    edit("decisions.md", "at the cost of", "and"),
    ["WARN decisions-schema", "D-001 (line 4)", "at the cost of"],
  ],
  ...["REFLECT → PIVOT", "PIVOT -> PLAN", "re-plan"].map((phase) => [
    `an unassessed ${phase}`,
    {},
    append("decisions.md", entry(2, { phase })),
    ["ERROR decisions-schema", "D-002 (line 8) is a PIVOT entry but missing **Complexity Assessment**"],
  ]),
  [
    "an assessed pivot and a lookalike",
    {},
    append("decisions.md", entry(2, { phase: "PIVOT", more: ASSESSED }), entry(3, { phase: "PIVOT-RECOVERY" })),
  ],

  [
    "a short verdict",
    REFLECT,
    edit("verification.md", "- Regressions: none\n", ""),
    ["ERROR verdict", /missing required bullet\(s\): Regressions/i],
  ],
  [
    "a shuffled verdict",
    REFLECT,
    edit("verification.md", VERDICT, text(lines(VERDICT).reverse())),
    ["ERROR verdict", "not in required order"],
  ],
  [
    "a verdict in other words",
    REFLECT,
    [
      edit("verification.md", "Criteria passed", "Criteria pass count"),
      edit("verification.md", "Recommendation", "Recommended transition"),
    ],
  ],
  ["a dead index link", {}, remove("findings/b.md"), ["ERROR findings-index", "does not resolve: findings/b.md"]],
  ["outside links", {}, edit("findings.md", "## Index\n", "## Index\n- [A](https://example.invalid/a) [B](#top)\n")],

  [
    "a commit tag as a prefix",
    {},
    source("a.py", `# ${anchor("plan-2026-06-01-0a1b2c3d")}: why`),
    ["WARN anchor-badprefix", /^a\.py:1/, '"plan-2026-06-01-0a1b2c3d"', "commit tag"],
  ],
  [
    "an unknown plan",
    {},
    source("src/a.py", "", `# ${anchor(OLD)}: why`),
    ["ERROR anchor-unknown-plan", /^src\/a\.py:2/, "unknown plan", `${OLD}/D-001`],
  ],
  [
    "a stale unknown plan",
    {},
    source("a.py", `# ${anchor(OLD)} [STALE]: why`),
    ["WARN anchor-unknown-plan", `${OLD}/D-001 [STALE]`],
  ],
  ["an anchor known from its plan's folder", {}, source("a.py", `# ${anchor(PREVIOUS)}: why`)],
  [
    "an anchor known from DECISIONS.md",
    {},
    [(p) => p.append("plans/DECISIONS.md", `## ${OLD}\n#${entry(1)}`), source("a.py", `# ${anchor(OLD)}: why`)],
  ],
  [
    "a bare anchor",
    {},
    [source("a.py", "# DECISION" + " D-001: why"), refs("a.py:1")],
    ["WARN anchor-unqualified", /^a\.py:1/, "bare anchor D-001", `${ID}/D-001`],
  ],
  [
    "a bare orphan",
    {},
    source("a.py", "# DECISION" + " D-007: why"),
    ["ERROR anchor-orphan", "orphan anchor", "D-007"],
    ["WARN anchor-unqualified", "bare anchor D-007"],
  ],
  [
    "an orphan",
    {},
    source("a.py", `# ${anchor(ID, 1000)}: why`),
    ["ERROR anchor-orphan", /^a\.py:1/, "orphan anchor", `${ID}/D-1000`],
  ],
  ["a stale orphan", {}, source("a.py", `# ${anchor(ID, 7)} [STALE]: why`), ["WARN anchor-orphan", `${ID}/D-007`]],

  ["empty evidence", REFLECT, evidence("-"), ["WARN evidence", "Parsed once", "empty Evidence"]],
  ["weak evidence", REFLECT, evidence("Looks Good"), ["WARN evidence", "Parsed once", "weak Evidence"]],
  ["one word of evidence", REFLECT, evidence("passed"), ["WARN evidence", "Parsed once", "single-word"]],
  [
    "a count as evidence, and a short row",
    REFLECT,
    [edit("verification.md", CRITERION, `${CRITERION}\n| 2 | Short | - |`), evidence("12/12")],
  ],
  [
    "an incomplete topic",
    {},
    [edit("findings/a.md", "## Constraints", "## X"), edit("findings/a.md", "## Risks", "## Y")],
    ["WARN findings-topic", "findings/a.md missing required section(s): Constraints, Risks"],
  ],
  ["an empty topic", {}, write("findings/a.md", "")],
  [
    "no confidence",
    {},
    edit("state.md", / {2}- confidence.*\n/, ""),
    ["WARN exploration-confidence", "Exploration Confidence"],
  ],

  [
    "no preamble, strict",
    STRICT,
    edit("decisions.md", /\*Plan: .*\n/, ""),
    ["ERROR preamble-missing", `*Plan: ${ID}*`, "decisions.md"],
  ],
  [
    "no preamble, lenient",
    LENIENT,
    edit("decisions.md", /\*Plan: .*\n/, ""),
    ["WARN preamble-missing", "decisions.md"],
  ],
  [
    "a preamble too far down",
    STRICT,
    write("summary.md", text(numbered(10), `*Plan: ${ID}*`)),
    ["ERROR preamble-missing", "summary.md"],
  ],
  ["another plan's preamble", {}, edit("decisions.md", ID, OLD), ["ERROR preamble-mismatch", "decisions.md", ID, OLD]],
  ["no refs, strict", STRICT, ANCHORED, ["ERROR anchor-refs-missing", "D-001", "Anchor-Refs"]],
  ["no refs, lenient", LENIENT, ANCHORED, ["WARN anchor-refs", "D-001", "Anchor-Refs"]],
  ["a ref with another line number", STRICT, [ANCHORED, refs("a.py:40-45")]],
  ["a ref to no file", {}, refs("a.py:1"), ["WARN anchor-refs-stale", "D-001", "a.py:1", "missing file"]],
  [
    "a ref to no anchor",
    {},
    [source("a.py", "x = 1"), refs("a.py:1")],
    ["WARN anchor-refs-stale", "D-001", "a.py:1", "no matching DECISION anchor"],
  ],
  ["a ref to a page", {}, [source("a.html", `<!-- ${anchor(ID)}: why -->`), refs("a.html:1")]],

  ["no changelog", {}, remove("changelog.md")],
  [
    "a short changelog line",
    {},
    append("changelog.md", "a | b | c"),
    ["WARN changelog-malformed", "changelog.md:6: expected 8 pipe-separated fields, got 3"],
  ],
  [
    "every good changelog shape",
    {},
    [
      ...["CREATE(+1)", "DELETE(-1)", "RENAME(a→b)", "REVERT(a)"].map((op) => logged({ op })),
      ...["radius:LOW(-1)", "radius:HIGH(6)", "radius:UNKNOWN(no-git)"].map((radius) => logged({ radius })),
      logged({ commit: "uncommitted", dref: "D-001", reason: "a | b" }),
    ],
  ],
  [
    "a misshapen time",
    {},
    logged({ ts: "yesterday" }),
    ["WARN changelog-malformed", 'changelog.md:6: attribute "ts"', "ISO-8601", '(got "yesterday")'],
  ],
  ...Object.entries(BAD_FIELDS).map(([name, value]) => [
    `a bad changelog ${name}`,
    {},
    logged({ [name]: value }),
    ["WARN changelog-malformed", `changelog.md:6: attribute "${name}"`, `(got "${value}")`],
  ]),
  [
    "a bad changelog dref",
    {},
    logged({ dref: "D-1" }),
    ["WARN changelog-malformed", 'attribute "dref"', '(got "D-1")'],
    ["WARN changelog-dref-orphan", "dref D-1 "],
  ],
  [
    "an unknown dref",
    {},
    logged({ dref: "D-009" }),
    ["WARN changelog-dref-orphan", "changelog.md:6 dref D-009 has no matching entry in decisions.md"],
  ],
];

for (const [name, { only, ...options }, changes, ...expected] of ROWS) {
  test(`validating ${name}`, (t) => {
    const p = planned(t, options);
    for (const apply of [changes].flat()) apply(p);
    if (only) reportsUnder(only, p.validate(), ...expected);
    else reports(p.validate(), ...expected);
  });
}

test("the report is grouped by severity, then in table order, and nothing is written", (t) => {
  const p = planned(t, { tries: attempts(4) });
  p.plan.remove("progress.md", "findings.md");
  p.plan.append("decisions.md", "## Notes\n");
  p.remove("plans/SYSTEM.md");
  const result = p.unchangedBy(() => p.validate());
  assert.deepEqual(
    lines(result.stdout).map((line) => line.replace(/\]: .*/, "]")),
    [
      `Validation: ${p.plan.root}`,
      "  ERROR [leash]",
      "  ERROR [decisions-schema]",
      "  WARN  [findings]",
      "  WARN  [progress]",
      "  INFO  [atlas-absent]",
      "",
      "Summary: 2 error(s), 2 warning(s), 1 info(s)",
    ],
  );
  assert.equal(result.code, 1);
});

test("a plan is chosen by pointer, name or path", (t) => {
  const p = planned(t);
  ok(p.validate(), `PASS: ${p.plan.root} — `);
  ok(p.validate(PREVIOUS), `PASS: ${p.path(`plans/${PREVIOUS}`)} — `);
  ok(p.validate(`plans/${PREVIOUS}`), `PASS: plans/${PREVIOUS} — `);
  refused(p.validate(OLD), "ERROR: Plan directory not found: ", OLD);
  p.remove("plans/.current_plan");
  refused(p.validate(), "ERROR: No active plan");
});

test("--help or -h anywhere prints the usage", (t) => {
  const p = project(t);
  for (const args of [["--help"], ["--pre-step", ID, "-h"]]) ok(p.validate(...args), /^Usage/);
});

test("anchors are found in each language's comments", (t) => {
  const p = planned(t);
  const A = anchor(OLD);
  p.writeAll({
    "a.rb": text(`x = 1 # ${A}`),
    "a.sql": text(`-- ${A}: why`),
    "a.ts": text(`// ${A}: first, and ${A} again`, "/*", ` * ${A}`, ` * ${A}`, " */"),
    "a.md": text(`<!-- ${A} -->`, `# ${A}`, "", `\`<!-- ${A} -->\``, "```", `<!-- ${A} -->`, "```"),
    "b.md": text("Indented code:", "", `    <!-- ${A} -->`, "", `<!-- ${A} never closed`),
    "wrong-marker.py": text(`// ${A}: why`),
  });
  assert.deepEqual(places(p.validate()), ["a.md:1", "a.rb:1", "a.sql:1", "a.ts:1", "a.ts:3", "a.ts:4"]);
});

test("plans and installed packages are not scanned for anchors", (t) => {
  const p = planned(t);
  for (const folder of ["plans", "node_modules/x"]) p.write(`${folder}/a.js`, `// ${anchor(OLD)}: why\n`);
  clean(p.validate());
});

test("a long list of lost lessons is cut", (t) => {
  const p = planned(t);
  p.write(`plans/${PREVIOUS}/lessons_snapshot.md`, text(range(15, (n) => `[I:5] ${n} ${"x".repeat(200)}`)));
  const lost = lines(issues(p.validate())[0].message).filter((line) => line.startsWith("    - "));
  assert.equal(lost.length, 10);
  for (const line of lost) assert.ok(line.length <= "    - ".length + 120, line);
});

// The first matching row wins, so each row here also breaks the ones below it.
const BROKEN = { tries: attempts(2), iteration: 6 };
for (const [line, options, changes] of [
  ["GATE:FAIL [no-plan]", BROKEN, without(".current_plan")],
  ["GATE:FAIL [no-plan]", BROKEN, remove("state.md")],
  ["GATE:FAIL [wrong-state] expected=EXECUTE actual=REFLECT", { ...BROKEN, ...REFLECT }],
  ["GATE:FAIL [wrong-state] expected=EXECUTE actual=<missing>", BROKEN, edit("state.md", "# Current State", "# Now")],
  ["GATE:FAIL [leash-cap] attempts=2 cap=2", BROKEN],
  ["GATE:FAIL [leash-cap] attempts=3 cap=2", { tries: ["- Attempt 1", "- attempts 2", "- STEP 1 ATTEMPT 3"] }],
  ["GATE:FAIL [iteration-cap] iteration=6 hard-cap=6", { iteration: 6 }],
  ["GATE:PASS", { tries: attempts(1), iteration: 5 }, remove("plan.md")],
]) {
  test(`--pre-step prints ${line}`, (t) => {
    const p = planned(t, options);
    changes?.(p);
    gateSays(
      p.unchangedBy(() => p.gate()),
      line,
    );
  });
}

test("--pre-step takes a plan by name or path", (t) => {
  const p = planned(t, REFLECT);
  writePlan(p, OLD);
  for (const plan of [OLD, `plans/${OLD}`]) gateSays(p.gate(plan), "GATE:PASS");
});
