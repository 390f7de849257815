// Plans taken to each state by plankeep's own commands.
import assert from "node:assert/strict";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { has, ok } from "./expect.mjs";
import { project } from "./project.mjs";

export const PASS = ["--", "node", "-e", "0"];
export const FAIL = ["--", "node", "-e", "console.error('Error: it broke');process.exit(1)"];
/** A check that passes once `file` holds "good". */
const good = (file) => ["--", "node", "-e", `process.exit(+!fs.readFileSync(process.argv[1]).includes('good'))`, file];
/** A check that runs this JavaScript. */
export const js = (code) => ["--", "node", "-e", code];

const SOURCES = { "a.js": "a\n", "b.js": "b\n", "other.js": "other\n" };

export function planText({
  files = ["a.js", "b.js"],
  steps = ["First part", "Second part"],
  criteria = ["The first part works", "The second part works"],
} = {}) {
  const sections = {
    Goal: "Mend the export",
    "Problem Statement": "Cells must read back unchanged.",
    "Files To Modify": files.map((file) => `- \`${file}\``).join("\n") || "None: this is research.",
    Steps: steps.map((step, index) => `${index + 1}. [ ] ${step}`).join("\n"),
    Assumptions: "- One function writes every cell.",
    "Failure Modes": "- Readers may reject quotes.",
    "Pre-Mortem & Falsification Signals": "- STOP IF plain rows change.",
    "Success Criteria": criteria.map((criterion, index) => `${index + 1}. ${criterion}`).join("\n"),
    "Verification Strategy": "Run the tests.",
  };
  return `# Plan v1\n${Object.entries(sections)
    .map(([name, body]) => `\n## ${name}\n${body}\n`)
    .join("")}`;
}

export function exploring(t, { git = true } = {}) {
  const p = project(t, { git });
  p.writeAll(SOURCES);
  ok(p.plankeep("new", "Mend the export"));
  if (git) p.commit();
  return p;
}

export function explore(p) {
  for (const title of ["Scope", "Files", "Patterns"]) ok(p.plankeep("finding", title, "-m", `See a.js:1 on ${title}`));
  return ok(p.plankeep("go", "plan", "--confidence", "deep,open,clear"));
}

const templates = new Map();
process.on("exit", () => templates.forEach((dir) => fs.rmSync(dir, { recursive: true, force: true })));

/** A project in the state that `make` leaves. It is made once and then copied, which saves most of the suite's time. */
function copied(t, key, make) {
  if (!templates.has(key)) {
    const dir = fs.mkdtempSync(path.join(os.tmpdir(), "plankeep-template-"));
    fs.cpSync(make().root, dir, { recursive: true });
    templates.set(key, dir);
  }
  const p = project(t);
  fs.cpSync(templates.get(key), p.root, { recursive: true });
  return p;
}

/** In PLAN, with plan.md written and the approach logged. */
export function planning(t, { git = true, ...plan } = {}) {
  const p = copied(t, `planning ${git}`, () => {
    const first = exploring(t, { git });
    explore(first);
    ok(first.plankeep("decide", "Quote when needed", "--cost", "a test of each cell"));
    return first;
  });
  p.plan.write("plan.md", planText(plan));
  return p;
}

export function executing(t, options = {}) {
  return copied(t, `executing ${JSON.stringify(options)}`, () => {
    const p = planning(t, options);
    ok(p.plankeep("approve"));
    return p;
  });
}

/** In REFLECT, with one step done in a.js and one in b.js, and no criterion checked. */
export function reflecting(t, options = {}) {
  return copied(t, `reflecting ${JSON.stringify(options)}`, () => {
    const p = executing(t, options);
    finishSteps(p);
    return p;
  });
}

export function finishSteps(p) {
  for (const file of ["a.js", "b.js"]) {
    p.append(file, "good\n");
    ok(done(p, ...PASS));
  }
  return ok(p.plankeep("go", "reflect"));
}

/** Step 1 has failed, and so have two fixes. */
export function leashed(t) {
  return copied(t, "leashed", () => {
    const p = executing(t);
    for (const text of ["first", "second", "third"]) {
      p.write("a.js", `${text}\n`);
      fails(done(p, ...good("a.js")));
    }
    return p;
  });
}

export const done = (p, ...args) => p.plankeep("step", "done", ...args);
export const statuses = (p) => JSON.parse(ok(p.plankeep("status", "--json"))).steps.map((step) => step.status);
export const commitCount = (p) => Number(p.git("rev-list", "--count", "HEAD"));
export const committed = (p) => p.git("show", "--name-only", "--format=", "-z").split("\0").filter(Boolean).sort();
export const dirty = (p) => p.git("status", "--porcelain", "-uall").split("\n").filter(Boolean).sort();

/** Exit 1 with `parts` somewhere in what it printed, which is returned. */
export function fails(result, ...parts) {
  const printed = result.stdout + result.stderr;
  assert.equal(result.code, 1, printed);
  has(printed, ...parts);
  return printed;
}

export function hook(p, name, script) {
  p.write(`.git/hooks/${name}`, `#!/bin/sh\n${script}\n`);
  fs.chmodSync(p.path(`.git/hooks/${name}`), 0o755);
}

/** Waits until `holds` is true, for something that another process does. */
export async function until(holds) {
  for (const deadline = Date.now() + 30_000; !holds();) {
    assert.ok(Date.now() < deadline, `timed out waiting for ${holds}`);
    await new Promise((resolve) => setTimeout(resolve, 25));
  }
}
