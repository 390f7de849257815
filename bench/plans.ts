// Plans to run on. The tool under test creates each one, and both tools' plans get the same content.

import { readdirSync } from "node:fs";
import type { Project } from "./project.ts";
import { runNode } from "./run.ts";

const GOAL = "Fix CSV export of cells with commas";
const CONSOLIDATED_WINDOW = 25;

const STATE = `# Current State: EXECUTE
## Iteration: 1
## Current Plan Step: 2 of 3
## Fix Attempts (resets per plan step)
- Step 2, attempt 1: escaped the quotes twice

## Change Manifest (current iteration)
- [x] \`src/csv.js\` — MODIFIED (step 1, committed 4be1c07)

## Last Transition: PLAN → EXECUTE (2026-03-14T09:40:00Z)
## Transition History:
- INIT → EXPLORE (task started)
- EXPLORE → PLAN (cause found)
  - confidence: scope=deep, solutions=open, risks=clear
- PLAN → EXECUTE (approved after PC-PLAN)
`;

const PLAN = `# Plan v1
## Goal
${GOAL}
## Problem Statement
Each cell must read back unchanged.
## Context
See findings.md.
## Files To Modify
- \`src/csv.js\`
## Steps
1. [x] Quote cells that need it [RISK: medium] [deps: none]
2. [ ] Escape quotes  ← CURRENT [RISK: low] [deps: 1]
3. [ ] Add round-trip tests [RISK: low] [deps: 2]
## Assumptions
- One function writes every cell.
## Failure Modes
None identified
## Pre-Mortem & Falsification Signals
- Plain rows change. STOP IF a snapshot differs.
## Success Criteria
1. Commas, quotes and newlines round-trip.
## Verification Strategy
1. \`npm test\` passes.
## Complexity Budget
- Files added: 0/3 max
- New abstractions (classes/modules/interfaces): 0/2 max
`;

const TOPICS = ["writer", "readers", "tests"];
const TOPIC_SECTIONS = ["Summary", "Key Findings", "Constraints", "Code Patterns", "Risks & Unknowns"];

export function newPlan(project: Project): void {
  // Forced, because a copied source tree may have a plan in progress.
  runNode(project, [project.script("bootstrap.mjs"), "new", "--force", GOAL], { expect: /^Initialized /m });
  project.planId = project.read("plans/.current_plan").trim();
}

/** A valid plan, part of the way through EXECUTE. */
export function activePlan(project: Project, { decisions = 3, edits = 10 } = {}): void {
  newPlan(project);
  const file = (name: string): string => `${project.planDir}/${name}`;
  project.write(file("state.md"), STATE);
  project.write(file("plan.md"), PLAN);
  const index = TOPICS.map((topic) => `- [${topic}](findings/${topic}.md) — how it works\n`).join("");
  project.write(file("findings.md"), `# Findings\n## Index\n${index}## Key Constraints\n- HARD: numbers stay bare\n`);
  const sections = TOPIC_SECTIONS.map((heading) => `## ${heading}\n- See \`src/csv.js:12\`.\n`).join("");
  for (const topic of TOPICS) project.write(file(`findings/${topic}.md`), `# ${topic}\n${sections}`);
  project.appendEach(file("decisions.md"), decisions, decision);
  project.appendEach(file("changelog.md"), edits, edit);
}

export function closedPlan(project: Project): void {
  activePlan(project);
  runNode(project, [project.script("bootstrap.mjs"), "close"], { expect: /^Closed plan/m });
}

/** The tool closes one plan and the rest are copies of it, since making each would take minutes. */
export function closedPlans(project: Project, count: number): void {
  closedPlan(project);
  const { planId, planDir } = project;
  const ids = Array.from({ length: count - 1 }, (_, n) => `plan-2025-01-01T120000-${String(n).padStart(8, "0")}`);
  const copies = (text: string, of: string[]): string => of.map((id) => text.replaceAll(planId, id)).join("");

  for (const name of readdirSync(project.path(planDir)).filter((entry) => entry.endsWith(".md"))) {
    const text = project.read(`${planDir}/${name}`);
    for (const id of ids) project.write(`plans/${id}/${name}`, copies(text, [id]));
  }
  const index = project.read("plans/INDEX.md");
  const rowStart = index.indexOf(`| ${planId}`);
  project.write("plans/INDEX.md", index.slice(0, rowStart) + copies(index.slice(rowStart), [...ids, planId]));
  for (const name of ["plans/FINDINGS.md", "plans/DECISIONS.md"]) {
    const text = project.read(name);
    const section = `\n${text.slice(text.indexOf(`## ${planId}`))}`;
    project.append(name, copies(section, ids.slice(1 - CONSOLIDATED_WINDOW).reverse()));
  }
}

function decision(index: number): string {
  return `
## D-${String(index + 1).padStart(3, "0")} | EXECUTE | 2026-03-14
**Context**: Column ${index} splits at commas.
**Decision**: Quote it only when needed.
**Trade-off**: Unchanged plain rows **at the cost of** a check on each cell.
`;
}

function edit(index: number): string {
  const path = `src/part${index % 50}.js`;
  const dref = index % 20 ? "-" : "D-001";
  return `2026-03-14T09:41:10Z | iter-1/step-1 | 4be1c07 | ${path} | EDIT(+5,-3) | radius:LOW(1) | ${dref} | quote\n`;
}
