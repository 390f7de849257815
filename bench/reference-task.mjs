// The reference task: 3 findings, 1 decision, 5 steps of 2 files each, 1 failed check, 3 criteria, and the close.
// Plain JavaScript, because the tests run it too.

import { readFileSync } from "node:fs";
import { join } from "node:path";

export const LIMITS = { calls: 25, skillBytes: 6000, bytes: 19_000 };

const GOAL = "Make CSV export round-trip every cell";
const PARTS = [
  ["quote", "Quote cells that hold a comma"],
  ["escape", "Double the quotes inside a cell"],
  ["newline", "Keep line breaks inside a cell"],
  ["header", "Write the header row through the same code"],
  ["reader", "Read quoted cells back"],
];
const CRITERIA = [
  ["Commas and quotes round-trip.", "escape"],
  ["Line breaks round-trip.", "newline"],
  ["An exported file reads back unchanged.", "reader"],
];
const FINDINGS = [
  ["Cells are joined unquoted", "src/quote.js:1 joins cells with commas, so a comma inside one splits it."],
  ["Five modules touch cells", "src/quote.js:1 to src/reader.js:1 each handle one part; each has its own test."],
  ["Tests are plain scripts", "test/quote.js:1 exits non-zero on failure. New cases should follow it."],
];

const source = (value) => `exports.ready = ${value};\n`;
const testOf = (name) => `require("assert").strictEqual(require("../src/${name}.js").ready, true);\n`;
const numbered = (items) => items.map((item, index) => `${index + 1}. ${item}`).join("\n");

/** The project before the task. */
export const FILES = Object.fromEntries(
  PARTS.flatMap(([name]) => [
    [`src/${name}.js`, source(false)],
    [`test/${name}.js`, "// No cases yet.\n"],
  ]),
);

export const planText = (files, steps) => `# Plan v1

## Goal
${GOAL}

## Problem Statement
Each cell must read back unchanged, and plain cells must stay bare.

## Files To Modify
${files.map((file) => `- \`${file}\``).join("\n")}

## Steps
${numbered(steps)}

## Assumptions
- One function writes every cell (finding 1).

## Failure Modes
- A consumer cannot read quotes: only the cells that were broken already are affected.

## Pre-Mortem & Falsification Signals
- Plain rows change. STOP IF an existing export differs.

## Success Criteria
${numbered(CRITERIA.map(([text]) => text))}

## Verification Strategy
${numbered(CRITERIA.map(([, name]) => `\`node test/${name}.js\` exits 0.`))}
`;

/** Does the task in a repository that holds `FILES`, and counts what the bookkeeping cost. */
export function runReferenceTask({ skill, plankeep, read, write }) {
  const skillBytes = readFileSync(join(skill, "SKILL.md")).length;
  const cost = { calls: 0, skillBytes, bytes: skillBytes };
  const run = (args, exit = 0) => {
    cost.calls++;
    cost.bytes += Buffer.byteLength(plankeep(args, exit));
  };

  run(["new", GOAL]);
  const planId = read("plans/.current_plan").trim();
  for (const [title, text] of FINDINGS) run(["finding", title, "-m", text]);
  run(["go", "plan", "--confidence", "deep,open,clear"]);
  // Hosts make an agent read a file before it replaces it.
  cost.bytes += Buffer.byteLength(read(`plans/${planId}/plan.md`));
  const steps = PARTS.map(([name, title]) => `[ ] ${title}, in src/${name}.js and test/${name}.js`);
  write(`plans/${planId}/plan.md`, planText(Object.keys(FILES), steps));
  cost.calls += 2;
  run(["decide", "Quote only the cells that need it", "--cost", "a test of each cell", "-m", "Plain rows stay"]);
  run(["approve"]);
  for (const [name] of PARTS) {
    const done = ["step", "done", "--", "node", `test/${name}.js`];
    write(`test/${name}.js`, testOf(name));
    if (name === "escape") {
      write(`src/${name}.js`, source('"yes"'));
      run(done, 1);
    }
    write(`src/${name}.js`, source(true));
    run(done);
  }
  run(["go", "reflect"]);
  CRITERIA.forEach(([, name], index) => run(["verify", String(index + 1), "--", "node", `test/${name}.js`]));
  run(["go", "close", "-m", "Every cell round-trips"]);
  return { ...cost, planId };
}
