// What iterative-planner changed after 2.57.2, and the ways in which real plans drift from the format.
import assert from "node:assert/strict";
import test from "node:test";
import { clean, gateSays, has, lines, ok, places, refused, reports, reportsUnder } from "./support/expect.mjs";
import {
  ID,
  OLD,
  PREVIOUS,
  VERDICT,
  anchor,
  change,
  decisionsMd,
  entry,
  fixRounds,
  historyTo,
  move,
  planned,
  text,
} from "./support/plan.mjs";
import { project } from "./support/project.mjs";

const PAIR = "plans/*\n!plans/ANCHORS.md\n";

test("new creates ANCHORS.md, the one file under plans/ that git sees", (t) => {
  const p = project(t, { git: true });
  ok(p.bootstrap("new", "goal"));
  has(p.read("plans/ANCHORS.md"), /^# Decision Anchor Manifest\n+\*/);
  assert.deepEqual(lines(p.git("ls-files", "--others", "--exclude-standard")), [".gitignore", "plans/ANCHORS.md"]);
});

test("an id in ANCHORS.md resolves with no other trace of its plan", (t) => {
  const p = planned(t);
  p.append("plans/ANCHORS.md", `${OLD}/D-001 | 2026-01-05 | Keep the order\n`);
  p.write("a.py", text(`# ${anchor(OLD, 1)}: why`, `# ${anchor(OLD, 2)}: why`));
  reports(p.validate(), ["ERROR anchor-orphan", /^a\.py:2/]);
});

test("close appends each anchored decision to ANCHORS.md, once", (t) => {
  const p = planned(t);
  p.append("plans/ANCHORS.md", `${OLD}/D-001 | 2026-01-05 | Keep the order\n`);
  const before = p.read("plans/ANCHORS.md");
  p.plan.append("decisions.md", `\n${entry(2, { more: ["**Anchor-Refs**: `a.py:1`"] })}`);
  p.write("a.py", `# ${anchor(ID, 2)}: why\n`);
  ok(p.bootstrap("close"));
  const after = p.read("plans/ANCHORS.md");
  assert.equal(after.slice(0, before.length), before);
  has(after.slice(before.length), new RegExp(String.raw`^\n?${ID}/D-002 \| \d{4}-\d\d-\d\d \| \S.*\n$`));
  p.write("plans/.current_plan", ID);
  ok(p.bootstrap("close"));
  assert.equal(p.read("plans/ANCHORS.md"), after);
});

for (const [before, after] of [
  [null, PAIR],
  ["*.log", `*.log\n${PAIR}`],
  ["a\nplans/\nb\n", `a\n${PAIR}b\n`],
  ["a\n/plans/\nb\n", `a\n${PAIR}b\n`],
  [`${PAIR}b\n`, `${PAIR}b\n`],
  ["a\r\nplans/\r\n", "a\r\nplans/*\r\n!plans/ANCHORS.md\r\n"],
]) {
  test(`new turns the .gitignore ${JSON.stringify(before)} into ${JSON.stringify(after)}`, (t) => {
    const p = project(t);
    if (before) p.write(".gitignore", before);
    ok(p.bootstrap("new", "goal"));
    assert.equal(p.read(".gitignore"), after);
  });
}

for (const half of lines(PAIR)) {
  test(`new completes a .gitignore that has only ${half}`, (t) => {
    const p = project(t, { git: true });
    p.write(".gitignore", `${half}\n`);
    ok(p.bootstrap("new", "goal"));
    assert.equal(p.git("ls-files", "--others", "--exclude-standard", "plans"), "plans/ANCHORS.md\n");
  });
}

test("a blank goal is refused, and --force then closes nothing", (t) => {
  const [empty, p] = [project(t), planned(t)];
  for (const args of [[], [""]]) refused(empty.unchangedBy(() => empty.bootstrap("new", ...args)));
  refused(p.unchangedBy(() => p.bootstrap("new", "--force")));
});

test("a changelog step may be a sub-step", (t) => {
  const p = planned(t);
  p.plan.append("changelog.md", text(change({ step: "iter-1/step-2.1" }), change({ step: "iter-1/step-3a" })));
  clean(p.validate());
});

test("all 33 extensions are scanned", (t) => {
  const p = planned(t);
  const styles = {
    "#": "py rb sh bash zsh yml yaml toml r pl pm tf",
    "//": "js mjs cjs ts tsx go rs c h cpp hpp java kt jsx cc swift scala cs php",
    "--": "sql",
    "<!--": "md",
  };
  const files = Object.entries(styles).flatMap(([marker, extensions]) =>
    extensions.split(" ").map((extension) => [`a.${extension}`, `${marker} ${anchor(OLD)}: why -->\n`]),
  );
  p.writeAll(Object.fromEntries(files));
  assert.deepEqual(places(p.validate()), files.map(([name]) => `${name}:1`).sort());
});

test("block comments count only in languages that have them", (t) => {
  const p = planned(t);
  for (const name of ["a.py", "a.rb", "a.sh", "a.sql", "a.c"]) p.write(name, `/* ${anchor(OLD)}: why */\n`);
  p.write("a.jsx", `<div>{/* ${anchor(OLD)}: why */}</div>\n`);
  assert.deepEqual(places(p.validate()), ["a.c:1", "a.jsx:1"]);
});

test("the gate, the validator, status and resume count iterations alike", (t) => {
  const rounds = [...fixRounds(3), move("EXECUTE", "REFLECT"), move("REFLECT", "PIVOT"), move("PIVOT", "PLAN")];
  const p = planned(t, { history: historyTo("EXECUTE", 6), more: [...rounds, move("PLAN", "EXECUTE")] });
  gateSays(p.gate(), "GATE:FAIL [iteration-cap] iteration=6 hard-cap=6");
  reportsUnder("iteration", p.validate(), ["ERROR iteration", "Iteration 6", "declared=1, derived=6"]);
  ok(p.bootstrap("status"), " iter=6 ");
  ok(p.bootstrap("resume"), /^ {2}Iteration: {2}6\b/m);
});

for (const [rounds, expected] of [
  [14, []],
  [15, [["WARN round-cap", "15"]]],
  [17, [["WARN round-cap", "17"]]],
]) {
  test(`${rounds} completion-fix rounds may go on`, (t) => {
    const p = planned(t, { more: fixRounds(rounds) });
    reports(p.validate(), ...expected);
    gateSays(p.gate(), "GATE:PASS");
  });
}

test("18 completion-fix rounds are a stop", (t) => {
  const p = planned(t, { more: fixRounds(18) });
  reports(p.validate(), ["ERROR round-cap", "18"]);
  const gate = p.gate();
  has(gate.stdout, /^GATE:FAIL \[/);
  assert.equal(gate.code, 2);
});

test("convergence is asked for only after a re-plan", (t) => {
  const p = planned(t, { state: "REFLECT", iteration: 2, history: historyTo("EXECUTE"), more: fixRounds(1) });
  p.plan.append("state.md", text(move("EXECUTE", "REFLECT")));
  p.plan.edit("verification.md", /## Convergence[^#]*/, "");
  reportsUnder("convergence", p.validate());
});

test("verdict fields may be any kind of bullet", (t) => {
  const p = planned(t, { state: "REFLECT" });
  const bullets = lines(VERDICT).map((line, index) => ["-", "*", "+", "1.", "2)"][index] + line.slice(1));
  p.plan.edit("verification.md", VERDICT, text(bullets));
  clean(p.validate());
});

for (const [where, body] of [
  ["in a fence", `\`\`\`\n${VERDICT}\`\`\`\n`],
  ["in prose", VERDICT.replace(/^- /gm, "")],
]) {
  test(`verdict fields ${where} do not count`, (t) => {
    const p = planned(t, { state: "REFLECT" });
    p.plan.edit("verification.md", VERDICT, body);
    reports(p.validate(), ["ERROR verdict", "missing required bullet(s)"]);
  });
}

for (const [state, severity] of [["EXECUTE"], ["REFLECT", "WARN"], ["CLOSE", "ERROR"]]) {
  test(`a PENDING verdict in ${state} is ${severity ?? "fine"}`, (t) => {
    const p = planned(t, { state });
    p.plan.edit("verification.md", "Regressions: none", "Regressions: PENDING");
    reportsUnder("verdict", p.validate(), ...(severity ? [[`${severity} verdict`, "PENDING"]] : []));
  });
}

for (const [kind, sections] of [
  ["review", ["Concerns", "Blind Spots", "Verdict"]],
  ["hygiene", ["Inherited", "Introduced", "Verdict"]],
]) {
  test(`a ${kind} file needs its own three sections`, (t) => {
    const p = planned(t);
    p.plan.write(`findings/${kind}-iter-1.md`, text("# Title", ...sections.map((name) => [`## ${name}`, "x"])));
    p.plan.write(`findings/${kind}-iter-1-pass2.md`, "# Title\n");
    const message = `findings/${kind}-iter-1-pass2.md missing required section(s): ${sections.join(", ")}`;
    reports(p.validate(), ["WARN findings-topic", message]);
  });
}

test("an index row needs a directory or a consolidated section", (t) => {
  const p = planned(t);
  p.edit("plans/INDEX.md", `| ${PREVIOUS}`, `| ${OLD} | 2026-01-05 | Gone | |\n| ${PREVIOUS}`);
  reports(p.validate(), ["WARN index-orphan", OLD]);
  p.mkdir(`plans/${OLD}`);
  clean(p.validate());
  p.remove(`plans/${OLD}`);
  p.append("plans/FINDINGS.md", text("", `## ${OLD}`, "Kept."));
  clean(p.validate());
});

test("presentation contracts need not be logged", (t) => {
  const p = planned(t, { state: "CLOSE", iteration: 2 });
  p.plan.edit("state.md", /PC-[A-Z]+/g, "agreed");
  clean(p.validate());
});

test("the newer kinds of line raise nothing", (t) => {
  const more = ["- SPAWN ip-executor → step 1", "- HYGIENE SKIP (iter 1): nothing changed in EXECUTE"];
  const p = planned(t, { more });
  p.plan.edit("state.md", /- \[ \] `src.*/, "- Step 1 (abc1234): `src/parser.js`");
  p.plan.write("decisions.md", decisionsMd(["**Domain**: parsing\n", entry(1)]));
  clean(p.validate());
});

test("drifted decision headers are counted, resolved and merged", (t) => {
  const p = planned(t);
  const headers = [
    "D-003 | PLAN | 2026-06-01 (revised)",
    "D-007 [iter-1, PLAN] — Use a map",
    "D-001-impl | EXECUTE | 2026-06-01",
    "2026-06-01 | D-002 | PLAN",
  ];
  p.plan.write("decisions.md", decisionsMd(headers.map((header) => entry(1).replace(/.*/, `## ${header}`))));
  p.write("a.py", text([1, 2, 3, 7, 9].map((n) => `# ${anchor(ID, n)}: why`)));
  ok(p.bootstrap("resume"), "  Decisions:  4 logged\n");
  reportsUnder("anchor-orphan", p.validate(), ["ERROR anchor-orphan", "D-009"]);
  ok(p.bootstrap("close"));
  has(p.read("plans/DECISIONS.md"), ...headers.map((header) => `\n### ${header}\n`));
});

test("drifted headings are read for what they mean", (t) => {
  const p = planned(t, { state: "REFLECT", iteration: 2, more: ["## Notes", "Mine."] });
  p.plan.edit("plan.md", "## Files To Modify", "## Files To Modify / Create");
  p.plan.edit("state.md", "## Transition History:", "## Transition History");
  p.plan.edit("verification.md", "## Convergence Metrics", "### Convergence Metrics");
  clean(p.validate());
  ok(p.bootstrap("close"));
  has(p.read(`plans/${ID}/state.md`), /- REFLECT → CLOSE \(bootstrap close\)\n+## Notes\n/);
});
