// Runs each usual command line once, on a small plan of each format, in folders that are then removed.

import { execFileSync, spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { FILES, runReferenceTask } from "../bench/reference-task.mjs";

const GOAL = "Quote the cells of the export";
const CHECK = ["--", "git", "--version"];
const EVENTS = ["SessionStart", "UserPromptSubmit", "PreToolUse", "PostToolUse", "Stop"];

/**
 * Is called in the project's folder for each command line, and must call `run`, which gives what was printed.
 * @typedef {(program: string, args: string[], run: () => string) => void} Visit
 */

/** @type {(scripts: string, nodeFlags: string[], visit: Visit) => void} */
export function tour(scripts, nodeFlags, visit) {
  const [start, scratch] = [process.cwd(), fs.mkdtempSync(path.join(os.tmpdir(), "plankeep-tour-"))];
  try {
    for (const leg of [iterative, light("phases"), light("steps"), review, dropIn]) {
      process.chdir(fs.mkdtempSync(path.join(scratch, "project-")));
      leg(openProject(scripts, nodeFlags, visit, scratch));
    }
  } finally {
    process.chdir(start);
    fs.rmSync(scratch, { recursive: true });
  }
}

/** @typedef {ReturnType<typeof openProject>} Project */

/**
 * @param {string} scripts
 * @param {string[]} nodeFlags
 * @param {Visit} visit
 * @param {string} home
 */
function openProject(scripts, nodeFlags, visit, home) {
  const env = { PATH: process.env.PATH, HOME: home, USERPROFILE: home, PLANKEEP_SESSION: "tour" };
  /** @type {(program: string, args: string[], options?: { input?: string, exit?: number }) => string} */
  const run = (program, args, { input = "", exit = 0 } = {}) => {
    const script = ["plankeep", "hook"].includes(program) ? "plankeep.cjs" : `${program}.mjs`;
    let printed = "";
    visit(program, args, () => {
      const child = spawnSync(process.execPath, [...nodeFlags, `${scripts}/${script}`, ...args], { env, input });
      if (child.status !== exit) throw new Error(`${script} ${args.join(" ")} failed: ${child.stderr}`);
      return (printed = child.stdout.toString());
    });
    return printed;
  };
  const write = (/** @type {string} */ file, /** @type {string} */ text) => {
    fs.mkdirSync(path.dirname(file), { recursive: true });
    fs.writeFileSync(file, text);
  };
  const hooks = () => {
    const call = { tool_name: "Edit", tool_input: { file_path: path.resolve("src/quote.js") } };
    const input = JSON.stringify({ session_id: "tour", cwd: process.cwd(), source: "compact", ...call });
    for (const event of EVENTS) run("hook", ["hook", "--host", "claude", event], { input });
  };
  const plankeep = (/** @type {string[]} */ ...args) => run("plankeep", args);

  for (const [file, text] of Object.entries(FILES)) write(file, text);
  for (const line of [
    "init",
    "config user.name tour",
    "config user.email tour@example.invalid",
    "add .",
    "commit -m Start",
  ]) {
    execFileSync("git", line.split(" "), { env, stdio: "ignore" });
  }
  return { run, plankeep, write, hooks, skill: path.dirname(scripts) };
}

/** @type {(project: Project) => void} */
function look({ plankeep, hooks }) {
  for (const command of ["status", "next", "resume", "list", "validate"]) plankeep(command);
  hooks();
}

/** @type {(project: Project) => void} */
function iterative(project) {
  const { run, plankeep, write, hooks, skill } = project;
  hooks();
  runReferenceTask({
    skill,
    write,
    read: (file) => fs.readFileSync(file, "utf8"),
    plankeep: (args, exit) => {
      // The step with a failed check is the most usual place to lose one's context.
      const printed = run("plankeep", args, { exit });
      if (exit !== 0) look(project);
      return printed;
    },
  });
  // Enough history for an index, and old enough to be trusted, so that one search writes it and the next reads it.
  const findings = Array.from({ length: 400 }, (_, n) => `- Cell ${n} of the export is quoted in src/quote.js:1\n`);
  write("plans/plan-2026-01-01T120000-00000000/findings.md", `# Findings\n## Index\n${findings.join("")}`);
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 3500);
  plankeep("why", "src/quote.js");
  plankeep("recall", "quote cells");
  plankeep("lesson", "Quote only what needs it");
  plankeep("new", GOAL);
}

/** @type {(format: string) => (project: Project) => void} */
const light = (format) => (project) => {
  const { plankeep } = project;
  plankeep("new", "--format", format, GOAL, "--step", "Find the writer", "--step", "Quote");
  plankeep("finding", "Cells are joined", "-m", "See src/quote.js:1");
  plankeep("step", "start");
  look(project);
  plankeep("step", "done", ...CHECK);
};

/** @type {(project: Project) => void} */
function review({ plankeep }) {
  plankeep("review", GOAL);
  plankeep("status");
}

/** @type {(project: Project) => void} */
function dropIn({ run, write }) {
  run("bootstrap", ["new", GOAL]);
  const id = fs.readFileSync("plans/.current_plan", "utf8").trim();
  const decision =
    "## D-001 | PLAN | 2026-03-14\n**Context**: Commas.\n**Decision**: Quote.\n**Trade-off**: A at the cost of B.\n";
  fs.appendFileSync(`plans/${id}/decisions.md`, `\n${decision}`);
  write("src/quote.js", `// DECISION ${id}/D-001: numbers stay bare\n`);
  for (const command of ["status", "resume", "list", "reset-attempts"]) run("bootstrap", [command]);
  run("validate-plan", [], { exit: 1 });
  run("validate-plan", ["--pre-step"], { exit: 2 });
  run("blast-radius", ["src/quote.js"]);
  run("bootstrap", ["close"]);
  run("bootstrap", ["retire", id]);
}
