// Files as editors and shells save them: each gives what a clean one gives, or is refused by name and left alone.
import assert from "node:assert/strict";
import { test } from "node:test";
import { has, ok } from "./support/expect.mjs";
import { PASS, phases, status } from "./support/light.mjs";
import { ID, planned } from "./support/plan.mjs";
import { project } from "./support/project.mjs";
import { fails } from "./support/protocol.mjs";

const REVIEW = ".claude/workflows/plan-review-20260601-120000";
const DECIDE = ["decide", "Quote — always", "--cost", "size"];
const FIND = ["finding", "Café", "-m", "See a.js:1"];

function holding(t, files) {
  const p = project(t);
  p.writeAll(files);
  return p;
}

/** Each format's project, and commands that read and edit it. */
const FORMATS = {
  iterative: [(t) => planned(t), ["approve"], DECIDE, FIND, ["step", "done", ...PASS], ["validate"], ["close"]],
  phases: [
    (t) =>
      holding(t, {
        ".planning/.active_plan": "a\n",
        ".planning/a/task_plan.md": phases("complete", "in_progress", "pending"),
        ".planning/a/findings.md": "# Findings\n\n## Research Findings\n- One\n",
        ".planning/a/ledger-peer.jsonl": '{"tick":1,"event":"note"}\n{"tick":2,"event":"error"}\n',
        ".planning/b/task_plan.md": phases("pending"),
      }),
    DECIDE,
    FIND,
    ["step", "done", ...PASS],
    ["ledger"],
  ],
  steps: [
    (t) =>
      holding(t, {
        "PLAN.md":
          "# Task: Export\n\n## Status: IN_PROGRESS\n\n## Plan\n\n### Step 1: Read\n- Status: IN_PROGRESS ⟳\n\n" +
          "### Step 2: Fix\n- Status: PENDING ○\n- Depends on: Step 1\n\n## Notes\n- One\n",
      }),
    FIND,
    ["step", "done", ...PASS],
    ["revise", "add", "Ship"],
  ],
  review: [
    (t) =>
      holding(t, {
        [`${REVIEW}/task.md`]: "# Task\n\nExport\n",
        [`${REVIEW}/conversation.md`]: "# Plan-Review Session\n\n**Task:** Export\n",
        [`${REVIEW}/plan-v1.md`]: "# Plan\n\n## Steps\n1. Read\n",
        [`${REVIEW}/feedback-v1.md`]: "## Issues\n- Thin\n\nVerdict: APPROVE\n",
      }),
    ["review", "next"],
  ],
};

/** How a text is saved, and a line ending that an edit must then not add. */
const SAVINGS = {
  "CRLF and a BOM": [(text) => `\uFEFF${text.replaceAll("\n", "\r\n")}`, /(?<!\r)\n/],
  "lone CR": [(text) => text.replaceAll("\n", "\r"), /\n/],
  "no final newline": [(text) => text.trimEnd(), /\r/],
};

const steady = (text) => text.replace(/\d{4}-\d\d-\d\dT[\d:]+Z|\d+(\.\d+)? ?m?s\b/g, "<time>");

/** What the commands print, and then the plan's files, whatever their endings. */
function outcome(p, commands) {
  const printed = [["status"], ...commands].map((command) => steady(ok(p.plankeep(...command))));
  const names = Object.keys(p.snapshot()).filter((name) => name.endsWith(".md") && !name.includes("/.local/"));
  const plain = (name) => steady(p.read(name).replace(/\r\n?/g, "\n").trim());
  return { printed, files: Object.fromEntries(names.map((name) => [name, plain(name)])) };
}

for (const [format, [make, ...commands]] of Object.entries(FORMATS)) {
  let clean;
  for (const [saving, [save, foreignEnding]] of Object.entries(SAVINGS)) {
    test(`${format}: files with ${saving} give what clean ones give`, (t) => {
      clean ??= outcome(make(t), commands);
      const p = make(t);
      const names = Object.keys(p.snapshot()).filter((name) => !name.endsWith("/") && name !== ".gitignore");
      for (const name of names) p.write(name, save(p.read(name)));
      assert.deepEqual(outcome(p, commands), clean);
      for (const name of names.filter((file) => file.endsWith(".md"))) {
        assert.doesNotMatch(p.read(name), foreignEnding, name);
      }
    });
  }
}

const utf16 = (text) => Buffer.from(`\uFEFF${text}`, "utf16le");
/** These replace the file with one line more, in that encoding. */
const latin1 = (text) => Buffer.from(`${text.replace(/[^\n -~]/g, "?")}- caf\xe9\n`, "latin1");
const gbk = (text) => Buffer.concat([Buffer.from(text), Buffer.from("### \xbd\xd7\xb6\xce 4\n", "latin1")]);
const shiftJis = (text) => Buffer.concat([Buffer.from(text), Buffer.from("\x96\xa2\x92\x85\x8e\xe8\n", "latin1")]);

for (const [format, file, save, command] of [
  ["iterative", `plans/${ID}/state.md`, latin1, ["approve"]],
  ["iterative", `plans/${ID}/findings.md`, latin1, FIND],
  ["iterative", `plans/${ID}/decisions.md`, utf16, DECIDE],
  ["iterative", "plans/FINDINGS.md", gbk, ["close"]],
  ["iterative", "plans/.current_plan", utf16, ["new", "Other"]],
  ["phases", ".planning/a/task_plan.md", (text) => gbk(`${text}✅ ✅ ✅ ✅ ✅\n`), ["status"]],
  ["phases", ".planning/a/findings.md", shiftJis, FIND],
  ["phases", ".planning/a/ledger-peer.jsonl", utf16, ["ledger", "note", "Hi"]],
  ["phases", ".planning/a/.mode", () => utf16("autonomous gate\n"), ["step", "done", ...PASS]],
  ["phases", ".planning/.active_plan", utf16, ["status"]],
  ["steps", "PLAN.md", utf16, ["status"]],
  ["steps", "PLAN.md", latin1, ["import", "PLAN.md"]],
  ["review", `${REVIEW}/feedback-v1.md`, latin1, ["review", "next"]],
]) {
  test(`${command[0]} names ${file} when it is not UTF-8, and changes nothing`, (t) => {
    const p = FORMATS[format][0](t);
    p.write(file, save(p.exists(file) ? p.read(file) : ""));
    p.unchangedBy(() => fails(p.plankeep(...command), `${file}: it is not UTF-8 text at line`));
  });
}

test("a line with a stray byte is never written again with U+FFFD in its place", (t) => {
  const p = planned(t);
  ok(p.plankeep("approve"));
  const file = `plans/${ID}/verification.md`;
  p.write(
    file,
    Buffer.from(p.bytes(file).toString("latin1").replace("Regressions: none", "Regressions: yes, caf\xe9"), "latin1"),
  );
  ok(p.plankeep("go", "reflect", "-m", "Early"));
  p.unchangedBy(() => fails(p.plankeep("verify", "1", "--observed", "It works"), `${file}: it is not UTF-8`));
});

test("a stray byte is not copied as U+FFFD into the summary of decisions.md", (t) => {
  const p = planned(t);
  p.plan.append("decisions.md", Buffer.from("\n## D-002 | PLAN | 2026-06-01\n**Decision**: caf\xe9\n", "latin1"));
  const compress = () => p.call("maybeCompressDecisions", `plans/${ID}`, { threshold: 1 });
  p.unchangedBy(() => assert.throws(compress, /decisions\.md: it is not UTF-8 text at line 10/));
});

test("standard input is taken with any line ending, and only as UTF-8", (t) => {
  const p = FORMATS.phases[0](t);
  const find = (input) => p.with({ input }).plankeep("finding", "Slow", "-m", "-");
  for (const input of [latin1(""), utf16("tea")]) p.unchangedBy(() => fails(find(input), "standard input", "UTF-8"));
  ok(find("\uFEFFone\rtwo\r\nthree\r\n"));
  has(p.read(".planning/a/findings.md"), "one\n  two\n  three\n");
});

test("a .gitignore that git cannot read gets a warning and no rule", (t) => {
  for (const bytes of [Buffer.from("a\rb\r"), utf16("a\r\n")]) {
    const p = holding(t, { ".gitignore": bytes });
    has(p.plankeep("new", "Export").stderr, ".gitignore", "yourself");
    assert.deepEqual(p.bytes(".gitignore"), bytes);
  }
});

test("an entry in lower case keeps its number, and labels may have wider gaps", (t) => {
  const p = planned(t);
  p.plan.edit("decisions.md", "## D-001", "## d-001");
  p.plan.edit("verification.md", "Scope drift", "Scope \u00A0drift");
  ok(p.plankeep(...DECIDE), "D-002");
  ok(p.plankeep("validate", "--fix"), "is valid");
  has(p.plan.read("decisions.md"), "## D-001 | ");
});

test("an unclosed fence hides no phase, and validate names its line", (t) => {
  const p = holding(t, { "task_plan.md": "### Phase 1: Read\n- [x] a\n```sh\nls\n### Phase 2: Fix\n- [ ] b\n" });
  assert.deepEqual(
    status(p).steps.map((step) => step.status),
    ["done", "pending"],
  );
  has(p.plankeep("validate").stdout, "task_plan.md:3", "never closes");
});

test("promote keeps findings that share a title, and numbers every decision", (t) => {
  const p = holding(t, {
    "task_plan.md": `${phases("pending")}\n## Decisions Made\n- Quote\n- Escape\n`,
    "findings.md": "## Research Findings\n- Slow: the parser\n- Slow: the writer\n- Slow: the parser\n",
  });
  ok(p.plankeep("promote"));
  assert.deepEqual(p.plan.list("findings"), ["slow-2.md", "slow.md"]);
  has(p.plan.read("findings/slow.md"), "the parser");
  has(p.plan.read("findings/slow-2.md"), "the writer");
  assert.deepEqual(p.plan.read("decisions.md").match(/^## D-\d+ \| [^|]+(?=\| \d)/gm), [
    "## D-001 | EXPLORE → PLAN ",
    "## D-002 | EXPLORE ",
  ]);
});
