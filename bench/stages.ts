// A plan of any size, taken by its own commands to the point where the timed one starts.

import { cpSync } from "node:fs";
import { Project } from "./project.ts";
import { planText } from "./reference-task.mjs";
import { git, runNode } from "./run.ts";
import { commitAll } from "./trees.ts";

/** Stands for the user's check, and takes next to no time. */
export const CHECK = ["--", "git", "--version"];

export type Stage = (project: Project, steps: number) => void;

export function plankeep(project: Project, ...args: string[]): void {
  runNode(project, [project.script("plankeep.cjs"), ...args], { expect: /\S/ });
}

function filesOf(steps: number): string[] {
  return Array.from({ length: steps }, (_, n) => `src/part${n + 1}.js`);
}

export const sources: Stage = (project, steps) => {
  for (const file of filesOf(steps)) project.write(file, "exports.ready = false;\n");
  const items = filesOf(steps).map((file, n) => `${n + 1}. [ ] Mend ${file}\n`);
  project.write("notes.md", `# Fix the export\n\n## Steps\n${items.join("")}`);
  commitAll(project);
};

/** In PLAN. All steps but the last are ticked. */
export const planned: Stage = (project, steps) => {
  sources(project, steps);
  plankeep(project, "new", "Fix the export");
  project.planId = project.read("plans/.current_plan").trim();
  commitAll(project);
  for (const title of ["Scope", "Files", "Patterns"]) plankeep(project, "finding", title, "-m", "See src/part1.js:1");
  plankeep(project, "go", "plan", "--confidence", "deep,open,clear");
  const titles = filesOf(steps).map((file, n) => `[${n + 1 < steps ? "x" : " "}] Mend ${file}`);
  project.write(`${project.planDir}/plan.md`, planText(filesOf(steps), titles));
  plankeep(project, "decide", "Quote when needed", "--cost", "a test of each cell");
};

/** In EXECUTE, on the last step, whose edit is made. The others are logged as a step logs. */
export const onLastStep: Stage = (project, steps) => {
  planned(project, steps);
  plankeep(project, "approve");
  const logged = (n: number) =>
    `2026-03-14T09:41:10Z | iter-1/step-${n + 1} | 4be1c07 | src/part${n + 1}.js | EDIT(+1,-1) | radius:LOW(0) | - | Mend\n`;
  project.appendEach(`${project.planDir}/changelog.md`, steps - 1, logged);
  project.write(`src/part${steps}.js`, "exports.ready = true;\n");
};

/** An earlier stage, and then these commands. */
export function after(stage: Stage, ...commands: string[][]): Stage {
  return (project, steps) => {
    stage(project, steps);
    for (const command of commands) plankeep(project, ...command);
  };
}

const originals = new Map<Stage, Map<number, Project>>();

/** Makes the project a fresh copy of the stage, which is itself made only once. */
export function restore(project: Project, stage: Stage, steps: number): void {
  const bySize = originals.get(stage) ?? new Map<number, Project>();
  const original = bySize.get(steps) ?? new Project(project.bench, project.tool);
  if (!bySize.has(steps)) stage(original, steps);
  originals.set(stage, bySize.set(steps, original));
  project.clear();
  cpSync(original.dir, project.dir, { recursive: true, preserveTimestamps: true });
  project.planId = original.planId;
  // The copies have new inodes, so git would otherwise hash every file in the timed run.
  git(project, "update-index", "-q", "--refresh");
}
