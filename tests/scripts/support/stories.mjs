// A plan of each format from start to end, told with every command that writes. The sweeps replay these.
import assert from "node:assert/strict";
import fs from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { isolatedEnv, project, SKILL } from "./project.mjs";
import { planText } from "./protocol.mjs";
import { line } from "./runs.mjs";

const SWEEP = process.env.PLANKEEP_SWEEP ?? "0";
const MAIN = path.join(SKILL, "scripts", "plankeep.cjs");
const { call } = createRequire(import.meta.url)(MAIN);

/** The checks print this, and their command lines do not hold it. */
export const OUTPUT = "OUTPUT-42";
const check = (code) => ["--", "node", "-e", `console.log("Error: OUTPUT-"+6*7);process.exitCode=${code}`];
const AGENT = line("node", fileURLToPath(new URL("worker.cjs", import.meta.url)));
const STEPS = ["First part", "Second part", "Third part"];
const TITLES = STEPS.flatMap((title) => ["--step", title]);

/** `{plan}` stands for the plan's path and `{id}` for its id. A function is what the user or an agent edits. */
const edit = (file, text) => (p, fill) => p.write(fill(file), fill(text));
const failing = (...args) => ({ args, code: 1 });
const by = (program, ...args) => ({ program, args });

const RUN = ["run", "--agent", AGENT, "--check", line("node", "-e", "0")];
const LIGHT = [
  ["finding", "Cells", "-m", "They are not quoted"],
  ["decide", "Quote them", "--cost", "time"],
  ["revise", "edit", "3", "The last part"],
  ["approve"],
  ["step", "start", "1"],
  failing("step", "done", ...check(1)),
  edit("a.js", "good\n"),
  ["step", "done", "--commit", ...check(0)],
  ["checkpoint", "rows: 12"],
  ["undo"],
  ["step", "skip", "2", "-m", "needless"],
  RUN,
];

export const STORIES = {
  iterative: [
    ["new", "Mend the export"],
    ...["Scope", "Files", "Patterns"].map((title) => ["finding", title, "-m", `See a.js:1 on ${title}`]),
    ["go", "plan", "--confidence", "deep,open,clear"],
    ["decide", "Quote when needed", "--cost", "a test of each cell"],
    edit("{plan}/plan.md", planText({ files: ["a.js", "b.js"], steps: STEPS })),
    by("page", JSON.stringify({ topic: "comment", text: "Mind the quotes" }), "", ""),
    ["comments", "1", "-m", "Done"],
    ["approve"],
    edit("a.js", "bad\n"),
    failing("step", "done", ...check(1)),
    edit("a.js", "// DECISION {id}/D-001: quoted\n"),
    ["step", "done", ...check(0)],
    ["checkpoint"],
    edit("b.js", "a dead end\n"),
    ["step", "done", "--observed", "it seems to work"],
    ["rollback"],
    ["step", "fail", "-m", "It did not"],
    by("bootstrap", "reset-attempts"),
    ["pause"],
    ["resume"],
    ["step", "skip", "-m", "needless"],
    RUN,
    ["verify", "all", ...check(0)],
    ["lesson", "Quote early"],
    ["view", "--export", "plan.html"],
    ["go", "close"],
    by("bootstrap", "new", "Another goal"),
    (p) => p.remove("plans/SYSTEM.md"),
    ["validate", "--fix"],
    ["retire", "{id}"],
    by("bootstrap", "close"),
  ],
  phases: [
    ["new", "--format", "phases", "--gated", "Mend the export", ...TITLES],
    ["ledger", "note", "A note", "--agent", "helper"],
    ["attest", "--clear"],
    ...LIGHT,
    ["promote"],
    ["undo"],
    ["close"],
  ],
  steps: [
    ["new", "--format", "steps", "Mend the export", ...TITLES],
    ["new", "--under", "1", "A part of it", "--step", "Only this"],
    ["step", "done", "--observed", "it works"],
    ["use", "{id}"],
    ...LIGHT,
    ["close"],
  ],
  review: [
    ["review", "Mend the export"],
    ["decide", "Quote them", "--cost", "time"],
    edit("{plan}/plan-v1.md", "# Export\n## Steps\n1. Quote the cells\n"),
    ["review", "fail", "-m", "It crashed"],
    ["review", "retry"],
    edit("{plan}/feedback-v1.md", "1. Too short\n\nVerdict: REQUEST_CHANGES\n"),
    ["review", "next"],
    ["review", "run", "--agent", AGENT],
    ["approve"],
    ["import", "{id}"],
    ["close", "--plan", "{id}"],
  ],
  setup: [
    ["config", "gate", "on"],
    // With a skill there already, `install` has a few files to write and not some megabytes.
    edit(".agents/skills/plankeep/scripts/plankeep.cjs", ""),
    edit(".gemini/settings.json", '{ "theme": "dark" }\n'),
    ["install", "--host", "gemini"],
    ["uninstall", "--host", "gemini"],
    edit("task_plan.md", "# Task Plan: Export\n### Phase 1: Parse\n- **Status:** pending\n"),
    by("hook", "hook", "--host", "claude", "SessionStart"),
  ],
};

export const FORMATS = ["iterative", "phases", "steps", "review"];

/** Runs a program of the build in this process, which is many times quicker than starting one. */
export async function inProcess(p, { program = "plankeep", args }) {
  if (args.includes("--agent") && args.includes("run")) return p.plankeep(...args);
  const env = isolatedEnv(p.outside);
  for (const name of Object.keys(process.env)) if (!(name in env)) delete process.env[name];
  Object.assign(process.env, env);
  return call(program, args, { cwd: p.root, input: hookInput(p) }).then((returned) =>
    "ok" in returned ? { stdout: JSON.stringify(returned), stderr: "", code: returned.ok ? 0 : 1 } : returned,
  );
}

/** The same in a process of its own. */
export function started(p, { program, args }) {
  if (program === "page") {
    const ask = `.call("page", ${JSON.stringify(args)}, { cwd: process.cwd(), input: "" })`;
    const print = ".then((result) => { console.log(JSON.stringify(result)); process.exitCode = result.ok ? 0 : 1; })";
    return p.node("-e", `require(${JSON.stringify(MAIN)})${ask}${print}`);
  }
  return program === "bootstrap" ? p.bootstrap(...args) : p.with({ input: hookInput(p) }).plankeep(...args);
}

function hookInput(p) {
  const write = { tool_name: "Write", tool_input: { file_path: p.path("a.js") } };
  return JSON.stringify({ session_id: "one", cwd: p.root, source: "clear", ...write });
}

/** Makes one edit, or gives the command with its words filled in. `plan` is what the first command made. */
export function prepared(p, beat, plan) {
  const fill = (text) => text.replace("{plan}", plan.path).replace("{id}", plan.id);
  if (typeof beat === "function") return void beat(p, fill);
  const command = Array.isArray(beat) ? { args: beat } : beat;
  return { program: "plankeep", code: 0, ...command, args: command.args.map(fill) };
}

export function copyOf(t, source) {
  const p = project(t);
  fs.cpSync(source.root, p.root, { recursive: true, verbatimSymlinks: true });
  return p;
}

/** Tells a story once. Each scene has its command, its place in the story, and the project before and after it. */
export async function tell(t, name, { files = {} } = {}) {
  const p = project(t, { git: true });
  p.commit({ "a.js": "a\n", "b.js": "b\n", ...files });
  const [scenes, plan] = [[], {}];
  for (const [position, beat] of STORIES[name].entries()) {
    const command = prepared(p, beat, plan);
    if (!command) continue;
    const before = copyOf(t, p);
    const result = await inProcess(p, command);
    assert.equal(result.code, command.code, `${command.args.join(" ")}\n${result.stdout}${result.stderr}`);
    if (position === 0) Object.assign(plan, JSON.parse((await inProcess(p, { args: ["status", "--json"] })).stdout));
    scenes.push({ command, position, before, after: copyOf(t, p) });
  }
  return { scenes, plan };
}

/** All of the cases with PLANKEEP_SWEEP=all. Otherwise `count` of them, spread evenly from the seed in that variable. */
export function sample(cases, count) {
  if (SWEEP === "all" || cases.length <= count) return cases;
  const stride = Math.floor(cases.length / count);
  return Array.from({ length: count }, (_, n) => cases[n * stride + ((Number(SWEEP) + n * 7) % stride)]);
}
