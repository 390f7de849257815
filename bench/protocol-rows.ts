// Rows for the protocol's commands, which the peer lacks.

import { cpSync } from "node:fs";
import { Project } from "./project.ts";
import { planText } from "./reference-task.mjs";
import type { Row } from "./rows.ts";
import { git, runNode } from "./run.ts";
import { commitAll } from "./trees.ts";

/** Stands for the user's check, and takes next to no time. */
const CHECK = ["--", "git", "--version"];

function plankeep(project: Project, ...args: string[]): void {
  runNode(project, [project.script("plankeep.cjs"), ...args], { expect: /\S/ });
}

/** In EXECUTE, on the last of `count` steps, whose edit is made. The others are ticked, and logged as a step logs. */
function onLastStep(project: Project, count: number): void {
  const files = Array.from({ length: count }, (_, n) => `src/part${n + 1}.js`);
  for (const file of files) project.write(file, "exports.ready = false;\n");
  plankeep(project, "new", "Fix the export");
  project.planId = project.read("plans/.current_plan").trim();
  commitAll(project);
  for (const title of ["Scope", "Files", "Patterns"]) plankeep(project, "finding", title, "-m", "See src/part1.js:1");
  plankeep(project, "go", "plan", "--confidence", "deep,open,clear");
  const steps = files.map((file, n) => `[${n + 1 < count ? "x" : " "}] Mend ${file}`);
  project.write(`${project.planDir}/plan.md`, planText(files, steps));
  plankeep(project, "decide", "Quote when needed", "--cost", "a test of each cell");
  plankeep(project, "approve");
  const logged = (n: number) =>
    `2026-03-14T09:41:10Z | iter-1/step-${n + 1} | 4be1c07 | ${files[n]} | EDIT(+1,-1) | radius:LOW(0) | - | Mend\n`;
  project.appendEach(`${project.planDir}/changelog.md`, count - 1, logged);
  project.write(`src/part${count}.js`, "exports.ready = true;\n");
}

function verified(project: Project, count: number): void {
  onLastStep(project, count);
  plankeep(project, "step", "done", ...CHECK);
  plankeep(project, "go", "reflect");
  plankeep(project, "verify", "all", ...CHECK);
}

/** For a command that uses up its starting point: each run gets a copy of it. */
function restored(setup: (project: Project) => void): Pick<Row, "setup" | "beforeEach"> {
  let original: Project;
  return {
    setup(project) {
      original = new Project(project.bench, project.tool);
      setup(original);
    },
    beforeEach(project) {
      project.clear();
      cpSync(original.dir, project.dir, { recursive: true, preserveTimestamps: true });
      // The copies have new inodes, so git would otherwise hash every file in the timed run.
      git(project, "update-index", "-q", "--refresh");
    },
  };
}

export const PROTOCOL_ROWS: Row[] = [5, 500].flatMap((count) => {
  const setup = (project: Project) => onLastStep(project, count);
  const row = (name: string, rest: string[], expect: RegExp, start: Pick<Row, "setup" | "beforeEach">): Row => ({
    name: `plankeep ${name}, ${count} steps`,
    oursOnly: true,
    args: (project) => [project.script("plankeep.cjs"), ...name.split(" "), ...rest],
    expect,
    ...start,
  });
  const closing = restored((project) => verified(project, count));
  return [
    row("status", [], /^\[EXECUTE\] /, { setup }),
    row("next", [], /Not yet committed: src/, { setup }),
    row("resume", [], /Findings:/, { setup }),
    row("finding", ["Quoting", "-m", "See src/part1.js:1"], /^Finding 4 /, restored(setup)),
    row("step done", CHECK, /^Commit [0-9a-f]{7}/m, restored(setup)),
    row("go close", [], /^Closed .*3 of 3/, closing),
  ];
});
