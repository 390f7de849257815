// The 24 faults reproduced in planning-with-files. Those of its hooks are tested by what the engine says of the plan.
import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { has, lacks, ok, refused, refusedInOneLine } from "./support/expect.mjs";
import { claude, create, jsonLines, PASS, phases, sha256, status, statuses, transcript } from "./support/light.mjs";
import { project } from "./support/project.mjs";

const PLAN = "task_plan.md";

function withPlan(t, text, others = {}) {
  const p = project(t);
  p.writeAll({ [PLAN]: text, ...others });
  return p;
}

const gated = (t, text, others = {}) =>
  withPlan(t, text, { ".mode": "autonomous gate\n", ".plan-attestation": `${sha256(text)}\n`, ...others });

test("P01 a status in a code fence is not a status", (t) => {
  const p = withPlan(t, `${phases("in_progress")}\`\`\`\n- **Status:** complete\n\`\`\`\n`);
  assert.deepEqual([status(p).state, statuses(p)], ["EXECUTE", ["in_progress"]]);
});

test("P02 a commented-out phase and a heading of notes are not phases", (t) => {
  const p = withPlan(t, `${phases("complete")}<!--\n### Phase 2: Old\n-->\n#### Phase 1 notes\nText\n`);
  assert.deepEqual(statuses(p), ["done"]);
});

test("P03 the bold form and the bracket form add up", (t) => {
  assert.deepEqual(statuses(withPlan(t, `${phases("complete")}### Phase 2: B [complete]\n`)), ["done", "done"]);
});

test("P04 an unknown status is flagged with its line, and other spellings are accepted", (t) => {
  const p = withPlan(t, phases("completely blocked", "Complete", "in progress"));
  assert.deepEqual(statuses(p), ["pending", "done", "in_progress"]);
  ok(p.plankeep("status"), "task_plan.md:9", "completely blocked");
  assert.equal(p.plankeep("validate").code, 1);
});

test("P05 every command reads statuses in headings", (t) => {
  const p = withPlan(t, "### Phase 1: Parse [complete]\n### Phase 2: Print [in_progress]\n");
  ok(p.plankeep("status"), "1/2");
  ok(p.plankeep("next"), "Print");
  ok(p.plankeep("step", "done", ...PASS));
  assert.equal(p.read(PLAN), "### Phase 1: Parse [complete]\n### Phase 2: Print [complete]\n");
});

test("P06 setting phase 2 changes only its value", (t) => {
  const text = (value) =>
    `### Phase 2.5: A\r\n- **Status:** pending (after 2)\r\n### Phase 2: B\r\n- **Status:** ${value} (soon)\r\n`;
  const p = withPlan(t, text("pending"));
  ok(p.plankeep("step", "done", "2", ...PASS));
  assert.equal(p.read(PLAN), text("complete"));
});

test("P07 a phase without a status gets its own", (t) => {
  const p = withPlan(t, "### Phase 1: A\n\n## Notes\n- **Status:** pending\n");
  ok(p.plankeep("step", "done", "1", ...PASS));
  assert.equal(p.read(PLAN), "### Phase 1: A\n- **Status:** complete\n\n## Notes\n- **Status:** pending\n");
});

test("P08 twenty edits and twenty ledger events at once all survive", async (t) => {
  const numbers = Array.from({ length: 20 }, (_, index) => index + 1);
  const p = withPlan(t, phases(...numbers.map(() => "pending"))).with({ env: { PLANKEEP_LOCK_WAIT_MS: "50000" } });
  const all = async (args) => (await Promise.all(numbers.map((n) => p.async.plankeep(...args(n))))).map((r) => ok(r));
  await all((n) => ["step", "done", `${n}`, "--observed", "seen"]);
  assert.deepEqual(new Set(statuses(p)), new Set(["done"]));
  await all((n) => ["ledger", "note", `event ${n}`, "--agent", `a${n % 3}`]);
  const ticks = ["main", "a0", "a1", "a2"].flatMap((agent) => jsonLines(p.read(`ledger-${agent}.jsonl`)));
  assert.deepEqual([ticks.length, new Set(ticks.map(({ tick }) => tick)).size], [40, 40]);
});

test("P09 a status change keeps the attestation", (t) => {
  const p = gated(t, phases("in_progress", "pending"));
  ok(p.plankeep("step", "done", ...PASS));
  assert.equal(p.read(".plan-attestation"), `${sha256(p.bytes(PLAN))}\n`);
  assert.deepEqual([status(p).attestation, statuses(p)], ["matches", ["done", "in_progress"]]);
});

test("P10 an attested plan that was edited to complete is a mismatch, not a success", (t) => {
  const p = gated(t, phases("in_progress"));
  p.edit(PLAN, "in_progress", "complete");
  assert.deepEqual([status(p).state, status(p).attestation], ["PLAN", "mismatch"]);
  ok(p.plankeep("status"), "does not match its attestation");
  refused(p.plankeep("go", "close"), "approved");
});

test("P11 an edit that keeps the size and time is seen, and attesting again clears it", (t) => {
  const p = gated(t, phases("in_progress"));
  const { atime, mtime } = fs.statSync(p.path(PLAN));
  ok(p.plankeep("resume"), "Part 1");
  p.edit(PLAN, "Part 1", "Evil 1");
  fs.utimesSync(p.path(PLAN), atime, mtime);
  assert.equal(status(p).attestation, "mismatch");
  refused(p.plankeep("step", "done", ...PASS), "changed since");
  ok(p.plankeep("attest"));
  assert.equal(status(p).attestation, "matches");
});

test("P12 finishing a phase is progress in the ledger too", (t) => {
  const p = gated(t, phases("in_progress", "pending"), { ".stop_blocks": "1\n", ".gate_last_ledger": "0\n" });
  ok(p.plankeep("step", "done", ...PASS));
  has(p.read("ledger-main.jsonl"), '"phase":"1","event":"phase_complete"');
  assert.equal(status(p).ledger.entries, 1);
});

test("P13 an empty ledger counts zero", (t) => {
  const p = gated(t, phases("in_progress"), { "ledger-main.jsonl": "" });
  assert.deepEqual(status(p).ledger, { entries: 0, torn: 0 });
  assert.equal(p.plankeep("ledger").stderr, "");
});

test("P14 a mistyped PLAN_ID or a missing PWF_PLAN_ROOT changes nothing", (t) => {
  const p = withPlan(t, phases("pending"), { ".planning/real/task_plan.md": phases("pending") });
  for (const env of [{ PLAN_ID: "rael" }, { PLAN_ID: ".." }, { PWF_PLAN_ROOT: p.path("gone") }]) {
    const result = p.unchangedBy(() => p.with({ env }).plankeep("step", "done", "1", ...PASS));
    refusedInOneLine(result, Object.keys(env)[0]);
  }
});

test("P15 one resolver serves a pinned root and a pointer with a BOM", (t) => {
  const p = gated(t, phases("in_progress"));
  p.outside.mkdir("elsewhere");
  assert.equal(status(p.with({ cwd: "../elsewhere", env: { PWF_PLAN_ROOT: p.root } })).mode, "gated");
  p.writeAll({ ".planning/a/task_plan.md": phases("pending"), ".planning/b/task_plan.md": phases("pending") });
  p.write(".planning/.active_plan", "\uFEFFa\r\n");
  assert.equal(status(p).id, "a");
  ok(p.plankeep("step", "start"));
  has(p.read(".planning/a/task_plan.md"), "in_progress");
});

test("P16 a session that is not attached is left alone", (t) => {
  const p = gated(t, phases("in_progress"), { ".planning/sessions/other.attached": "" });
  const session = p.with({ env: { PWF_SESSION_ID: "mine" } });
  lacks(ok(p.unchangedBy(() => session.plankeep("resume"))), "Part 1", "step done");
  assert.equal(status(session).detached, "not-attached");
  ok(session.plankeep("use", PLAN));
  ok(session.plankeep("resume"), "Part 1");
});

test("P17 a new gated root plan is the one attested and selected", (t) => {
  const p = project(t);
  const old = create(p, "phases", "Old work");
  create(p, "phases", "--root", "--gated", "New work");
  assert.deepEqual([status(p).goal, status(p).attestation], ["New work", "matches"]);
  assert.ok(!p.exists(`${old}/.attestation`));
});

test("P18 translated plans behave as English ones do", (t) => {
  for (const lang of ["es", "de", "zh", "zht", "ar"]) {
    const p = project(t);
    const dir = create(p, "phases", "--lang", lang, "--gated", "Exportar");
    ok(p.plankeep("step", "done", ...PASS));
    ok(p.plankeep("decide", "Quote all", "--cost", "size"));
    assert.deepEqual(statuses(p), ["done", "in_progress", "pending", "pending", "pending"]);
    assert.deepEqual([status(p).goal, status(p).attestation], ["Exportar", "matches"]);
    lacks(p.read(`${dir}/${PLAN}`), "Decisions Made", "Goal");
  }
});

test("P19 the goal and phase are found past long comments", (t) => {
  const comment = `<!--\n${"  HINT: say what this is for\n".repeat(80)}-->\n`;
  const p = withPlan(t, phases("complete", "in_progress").replace("## Goal\n", `${comment}## Goal\n${comment}`));
  lacks(ok(p.plankeep("resume"), "Fix the export", "Part 2"), "HINT");
});

test("P20 a missing final newline joins nothing, and no-gate is not gate", (t) => {
  const p = withPlan(t, phases("in_progress").trimEnd(), { ".mode": "no-gate" });
  assert.equal(status(p).mode, "plain");
  ok(p.plankeep("decide", "Quote all", "--cost", "size"));
  has(p.read(PLAN), /^- \*\*Status:\*\* in_progress$/m, /^## Decisions Made$/m);
});

test("P21 a lost tick is named though another was gained, and looking does not use the warning up", (t) => {
  const p = withPlan(t, "### Phase 1: A\n- [x] parse\n- [ ] print\n");
  ok(p.plankeep("resume"));
  p.write(PLAN, "### Phase 1: A\n- [ ] parse\n- [x] print\n");
  for (const command of ["validate", "status"])
    ok(
      p.unchangedBy(() => p.plankeep(command)),
      '"parse"',
    );
  lacks(ok(p.with({ env: { PWF_PLAN_GUARD: "0" } }).plankeep("status")), '"parse"');
  ok(p.plankeep("resume"), '"parse"');
  lacks(ok(p.plankeep("status")), '"parse"');
});

test("P22 catchup finds a named plan and keeps a short message", (t) => {
  const p = project(t);
  const dir = create(p, "phases", "Queue");
  transcript(p, [claude.calls("Edit", { file_path: p.path(`${dir}/${PLAN}`) }), claude.user("no, use postgres")]);
  ok(p.plankeep("catchup"), "user: no, use postgres");
});

test("P23 --help makes no plan, and a name keeps its meaning", (t) => {
  const p = project(t);
  ok(
    p.unchangedBy(() => p.plankeep("new", "--format", "phases", "--help")),
    "Usage:",
  );
  has(create(p, "phases", "Café Menü"), /-cafe-menu$/);
  has(create(p, "phases", "重构"), /-u91cd-u6784$/);
  create(p, "phases", "测试");
  ok(p.plankeep("use", "重构"));
  assert.equal(status(p).goal, "重构");
});

test("P24 a glob is stored as given, and a disabled session hears nothing", (t) => {
  const p = withPlan(t, phases("in_progress"), { "a.rs": "" });
  ok(p.plankeep("ledger", "note", "looked", "--files", "*.rs"));
  assert.deepEqual(jsonLines(p.read("ledger-main.jsonl"))[0].files, ["*.rs"]);
  assert.equal(ok(p.with({ env: { PLANNING_DISABLED: "1" } }).plankeep("resume")), "");
});
