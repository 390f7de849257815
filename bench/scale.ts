// Time and memory at a size and at ten times that.

import { type Command, letFilesSettle, medianTimes, peakMegabytes } from "./measure.ts";
import { type Bench, isSelected } from "./options.ts";
import { activePlan, closedPlans } from "./plans.ts";
import { Project } from "./project.ts";
import { figure, printRow, printTableHead, ratio } from "./report.ts";
import { BLAST_RADIUS, VALIDATE } from "./rows.ts";
import { onLastStep } from "./stages.ts";
import { madeUpTree } from "./trees.ts";

interface Input {
  name: string;
  size: number;
  make: (project: Project, size: number) => void;
  /** They only read. */
  commands: Record<string, Command>;
}

function plankeep(expect: RegExp, ...args: string[]): Command {
  return { args: (project) => [project.script("plankeep.cjs"), ...args], expect };
}

const next = plankeep(/^Next: /m, "next");
const exported = plankeep(/plan\.html/, "view", "--export", ".home/plan.html");
const closing = plankeep(/^Dry run/m, "close", "--dry-run");

const INPUTS: Input[] = [
  {
    name: "source files",
    size: 5000,
    make: madeUpTree,
    commands: { validate: VALIDATE, "blast radius": BLAST_RADIUS, next },
  },
  {
    name: "plans",
    size: 100,
    make(project, size) {
      closedPlans(project, size - 1);
      activePlan(project);
    },
    commands: { list: plankeep(/ total\)/, "list"), validate: VALIDATE, close: closing },
  },
  {
    name: "steps",
    size: 500,
    make: onLastStep,
    commands: { next, validate: VALIDATE, "view --export": exported },
  },
  {
    name: "changelog lines",
    size: 10_000,
    make: (project, edits) => activePlan(project, { edits }),
    commands: { validate: VALIDATE, why: plankeep(/quote/, "why", "src/part0.js"), close: closing },
  },
  {
    name: "decisions",
    size: 90,
    make: (project, decisions) => activePlan(project, { decisions }),
    commands: { resume: plankeep(/^Decisions/m, "resume"), validate: VALIDATE, close: closing },
  },
];

/** Returns whether any input was selected. */
export function scale(bench: Bench): boolean {
  const inputs = INPUTS.filter(({ name }) => isSelected(bench, `scale ${name}`));
  if (inputs.length === 0) return false;
  printTableHead("Input and command", "ms", "At 10× (ms)", "Growth", "MB", "At 10× (MB)");
  for (const { name, size, make, commands } of inputs) {
    const projects = [size, 10 * size].map((count) => {
      const project = new Project(bench, bench.ours);
      project.write(`${project.home}/.gitignore`, "*\n");
      make(project, count);
      return project;
    });
    letFilesSettle();
    for (const [title, command] of Object.entries(commands)) {
      const trials = projects.map((project) => ({ project, command }));
      const [small, large] = medianTimes(trials, Math.min(bench.runs, 5));
      const label = `${size.toLocaleString("en-US")} ${name}: ${title}`;
      printRow(label, figure(small), figure(large), ratio(large, small), ...trials.map(peakMegabytes).map(figure));
    }
    for (const project of projects) project.clear();
  }
  return true;
}
