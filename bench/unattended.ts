// What `run` adds to a step, beyond its agent and its check.

import { cpSync } from "node:fs";
import { type Command, medianTimes, runOnce } from "./measure.ts";
import { type Bench, isSelected } from "./options.ts";
import { Project } from "./project.ts";
import { figure, printRow, printTableHead } from "./report.ts";
import { git } from "./run.ts";

const STEPS = 10;
const LIMIT_MS = 500;
const PARTS = Array.from({ length: STEPS }, (_, index) => `part${index + 1}.txt`);
const AGENT = "fs.appendFileSync('part'+process.env.PLANKEEP_STEP+'.txt','done')";
const CHECK = "assert(fs.readFileSync('part'+process.env.PLANKEEP_STEP+'.txt').includes('done'))";
/** The same processes, with no runner. */
const BARE = `for (let step = 1; step <= ${STEPS}; step++) for (const code of process.argv.slice(1))
  child_process.execFileSync(process.execPath, ["-e", code], { env: { ...process.env, PLANKEEP_STEP: step } });
console.log("REFLECT")`;

const PLAN = Object.entries({
  Goal: "Fix the export",
  "Problem Statement": "Cells must read back unchanged.",
  "Files To Modify": PARTS.map((file) => `- \`${file}\``).join("\n"),
  Steps: PARTS.map((file, index) => `${index + 1}. [ ] Mend ${file}`).join("\n"),
  Assumptions: "- The parts are independent.",
  "Failure Modes": "- A part is left out.",
  "Pre-Mortem & Falsification Signals": "- STOP IF plain rows change.",
  "Success Criteria": "1. Every part is done.",
  "Verification Strategy": "Read each part.",
}).reduce((text, [name, body]) => `${text}\n## ${name}\n${body}\n`, "# Plan v1\n");

function approvedPlan(bench: Bench, format: string): Project {
  const project = new Project(bench, bench.ours);
  const plankeep = (...args: string[]) =>
    runOnce({ project, command: { args: () => [project.script("plankeep.cjs"), ...args], expect: /\S/ } });
  git(project, "init", "--quiet", "--template=");
  git(project, "config", "user.name", "Bench");
  git(project, "config", "user.email", "bench@example.invalid");
  git(project, "config", "commit.gpgsign", "false");
  for (const file of PARTS) project.write(file, "");
  if (format === "iterative") {
    plankeep("new", "Fix the export");
    for (const title of ["Scope", "Files", "Patterns"]) plankeep("finding", title, "-m", "See part1.txt:1");
    plankeep("go", "plan", "--confidence", "deep,open,clear");
    project.write(`plans/${project.read("plans/.current_plan").trim()}/plan.md`, PLAN);
    plankeep("decide", "One part at a time", "--cost", "more commits");
  } else {
    plankeep("new", "--format", format, "Fix the export", ...PARTS.flatMap((file) => ["--step", `Mend ${file}`]));
  }
  git(project, "add", "--all");
  git(project, "commit", "--quiet", "--message", "Start");
  plankeep("approve");
  return project;
}

/** Returns whether the table was selected. */
export function unattended(bench: Bench): boolean {
  if (!isSelected(bench, "unattended")) return false;
  const node = (code: string) => `"${process.execPath}" -e "${code}"`;
  printTableHead(
    `Unattended \`run\` of ${STEPS} steps`,
    "Run (ms)",
    "Agents and checks (ms)",
    "Added a step (ms)",
    `≤ ${LIMIT_MS}`,
  );
  for (const format of ["iterative", "phases", "steps"]) {
    const template = approvedPlan(bench, format);
    const project = new Project(bench, bench.ours);
    const beforeEach = () => {
      project.clear();
      cpSync(template.dir, project.dir, { recursive: true });
    };
    const commands: Command["args"][] = [
      () => [project.script("plankeep.cjs"), "run", "--agent", node(AGENT), "--check", node(CHECK)],
      () => ["-e", BARE, AGENT, CHECK],
    ];
    const trials = commands.map((args) => ({ project, command: { args, beforeEach, expect: /REFLECT/ } }));
    const [run = NaN, bare = NaN] = medianTimes(trials, Math.min(bench.runs, 5));
    const added = (run - bare) / STEPS;
    printRow(format, figure(run), figure(bare), figure(added), added <= LIMIT_MS ? "yes" : "NO");
  }
  return true;
}
