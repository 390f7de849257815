// Plans to look at, a running `plankeep view`, and pages in Chromium.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import path from "node:path";
import { createInterface } from "node:readline";
import { after } from "node:test";
import { launch } from "../../../tools/browser.mjs";
import { ok } from "./expect.mjs";
import { project, SKILL } from "./project.mjs";

const AXE = new URL("../../../tools/node_modules/axe-core/axe.min.js", import.meta.url);

export const PLAN = `# Plan
## Goal
Quote CSV cells that hold commas
## Problem Statement
A name with a comma shifts every later column.
## Files To Modify
- \`src/csv.js\`
## Steps
1. [ ] Quote the cells
2. [ ] Double the inner quotes [RISK: high] [deps: 1]
## Assumptions
- Readers follow RFC 4180
## Failure Modes
None identified
## Pre-Mortem & Falsification Signals
STOP IF numbers come out quoted
## Success Criteria
1. Commas survive a round trip
2. The file opens in a spreadsheet
## Verification Strategy
1. Run the tests
`;

/** A check that prints SECRET-42, which its command line does not hold. */
export const check = (code) => ["--", process.execPath, "-e", `console.log("SECRET-"+6*7);process.exitCode=${code}`];

/** A project whose plan waits for approval. */
export function proposed(t, plan = PLAN) {
  const p = project(t, { git: true });
  p.commit({ "src/csv.js": "export const cell = String;\n" });
  ok(p.plankeep("new", "Quote CSV cells"));
  for (const title of ["Writer", "Readers", "Tests"]) ok(p.plankeep("finding", title, "-m", `About the ${title}`));
  ok(p.plankeep("go", "plan", "--confidence", "deep,open,clear"));
  p.plan.write("plan.md", plan);
  ok(p.plankeep("decide", "Quote only when needed", "--cost", "a scan of each cell"));
  return p;
}

/** The same in REFLECT, after a failed try, with one criterion run and one observed. */
export function verified(t) {
  const p = proposed(t);
  ok(p.plankeep("approve"));
  assert.equal(p.plankeep("step", "done", ...check(1)).code, 1);
  p.append("src/csv.js", `// DECISION ${p.id}/D-001: bare is smaller\nexport const quote = 1;\n`);
  ok(p.plankeep("step", "done", ...check(0)));
  p.append("src/csv.js", "export const double = 2;\n");
  ok(p.plankeep("step", "done", ...check(0)));
  ok(p.plankeep("go", "reflect"));
  ok(p.plankeep("verify", "1", ...check(0)));
  ok(p.plankeep("verify", "2", "--observed", "the columns line up"));
  return p;
}

/** Serves the project until the test ends, and gives the address. */
export async function serve(t, p, ...args) {
  const script = path.join(SKILL, "scripts", "plankeep.cjs");
  const env = { ...process.env, HOME: p.outside.root, USERPROFILE: p.outside.root };
  // Outside the project, which Windows cannot remove while it is a working folder.
  const options = { cwd: SKILL, env, stdio: ["ignore", "pipe", "inherit"] };
  const server = spawn(process.execPath, [script, "view", "--json", args[0] ?? p.root], options);
  t.after(() => server.kill());
  const ended = once(server, "exit").then(() => ["{}"]);
  const [line] = await Promise.race([once(createInterface(server.stdout), "line"), ended]);
  assert.ok(JSON.parse(line).url, `the server did not start: ${line}`);
  return JSON.parse(line).url;
}

export async function ask(url, question) {
  const headers = { Origin: new URL(url).origin };
  return (await fetch(`${url}ask`, { method: "POST", headers, body: JSON.stringify(question) })).json();
}

let browser;
after(async () => (await browser)?.close());

/** A page. The test fails if it throws, breaks its content policy, or asks for anything but its own address. */
export async function open(t, url, options = {}) {
  const context = await (await (browser ??= launch())).newContext(options);
  const [page, faults] = [await context.newPage(), []];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => /Content Security Policy/.test(message.text()) && faults.push(message.text()));
  page.on(
    "request",
    (request) =>
      request.url().startsWith(url.split("#")[0]) || request.url().startsWith("data:") || faults.push(request.url()),
  );
  t.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });
  await page.goto(url);
  return page;
}

export async function sees(page, ...texts) {
  for (const text of texts) await page.getByText(text).filter({ visible: true }).first().waitFor();
}

export async function tab(page, name) {
  const link = page.getByRole("navigation", { name: "Views of the plan" }).getByRole("link", { name });
  await link.click();
  await link.and(page.locator("[aria-current]")).waitFor();
}

export async function isAccessible(page) {
  if (!(await page.evaluate("'axe' in window"))) await page.evaluate(fs.readFileSync(AXE, "utf8"));
  const { violations } = await page.evaluate("axe.run({ resultTypes: ['violations'], preload: false })");
  const serious = violations.filter(({ impact }) => ["serious", "critical"].includes(impact));
  assert.deepEqual(
    serious.map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`),
    [],
    page.url(),
  );
}
