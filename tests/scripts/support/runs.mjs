// Approved plans of three steps in each format, and scripted agents to run them.
import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { ok } from "./expect.mjs";
import { create, jsonLines, steps } from "./light.mjs";
import { project } from "./project.mjs";
import { executing } from "./protocol.mjs";

export const FORMATS = ["iterative", "phases", "steps"];
const TITLES = ["First part", "Second part", "Third part"];
const AGENT = fileURLToPath(new URL("agent.cjs", import.meta.url));
const CRITERION = "Every part is good";

export const line = (...words) => words.map((word) => `"${word}"`).join(" ");
/** Passes once the step's file holds "good". */
export const CHECK = line(
  process.execPath,
  "-e",
  "assert(fs.readFileSync('part'+process.env.PLANKEEP_STEP+'.txt').includes('good'),'the part is not right')",
);

/** Returns the project, and the file that lists the plan's steps. */
export function approved(t, format, { titles = TITLES, approve = true } = {}) {
  if (format === "iterative") {
    const p = executing(t, { files: ["part1.txt", "part2.txt", "part3.txt"], steps: titles, criteria: [CRITERION] });
    return { p, file: `plans/${p.id}/plan.md` };
  }
  const p = project(t, { git: true });
  const file = create(p, format, "Mend the export", ...steps(...titles)) + (format === "phases" ? "/task_plan.md" : "");
  p.append(file, `\n## Success Criteria\n1. ${CRITERION}\n`);
  p.commit();
  if (approve) ok(p.plankeep("approve"));
  return { p, file };
}

/** `calls` lists the acts of each call; see agent.cjs. */
export function agent(p, calls = [], name = "agent") {
  p.outside.write(name, JSON.stringify(calls));
  return {
    command: line(process.execPath, AGENT, p.outside.path(name)),
    calls: () => (p.outside.exists(`${name}.calls`) ? jsonLines(p.outside.read(`${name}.calls`)) : []),
    /** Of a hanging agent and its children, once they have all started. */
    pids: () => p.outside.exists(`${name}.pids`) && JSON.parse(p.outside.read(`${name}.pids`)),
  };
}

export const run = (p, { command }, ...args) => p.plankeep("run", "--agent", command, "--check", CHECK, ...args);
export const stepsGiven = (scripted) =>
  scripted
    .calls()
    .map((call) => call.step)
    .join(" ");

/** The failed tries that are on record. */
export function failures(p, file) {
  const log = file.replace(/\/plan\.md$/, "/attempts.md");
  if (!p.exists(log)) return [];
  const isTry = log === file ? /^(- Step \d, attempt \d|\|.*(the agent|exit 1))/ : /\| failed \|/;
  return p
    .read(log)
    .split("\n")
    .filter((text) => isTry.test(text));
}

/** A zombie has ended, though nothing has reaped it. */
export const isRunning = (pid) =>
  /^\s*[^Z\s]/.test(spawnSync("ps", ["-o", "stat=", "-p", pid], { encoding: "utf8" }).stdout);
