// A warm call of each entry of the library, over a folder and over files in memory.

import { readdirSync, readFileSync, statSync } from "node:fs";
import { pathToFileURL } from "node:url";
import type { Project as Api, Result } from "../js/library/project.ts";
import { median, medianTimes } from "./measure.ts";
import { type Bench, isSelected } from "./options.ts";
import { activePlan } from "./plans.ts";
import { Project } from "./project.ts";
import { figure, printRow, printTableHead } from "./report.ts";
import { planned } from "./stages.ts";

const SIZES = [5, 500];
/** For each cell. The first half of the calls is the warm-up. */
const BUDGET_MS = 1500;

const ENTRIES: Record<string, (api: Api, call: number) => Promise<Result<unknown>>> = {
  status: (api) => api.status(),
  parse: (api) => api.parse(),
  validate: (api) => api.validate(),
  consolidate: (api) => api.consolidate(),
  "run (recall)": (api) => api.run(["recall", "quote when needed"]),
  transition: (api, call) =>
    call % 2 ? api.transition("plan", { confidence: "deep,open,clear" }) : api.transition("explore", { why: "a gap" }),
};

/** Returns whether the table was selected. */
export async function library(bench: Bench): Promise<boolean> {
  if (!isSelected(bench, "library")) return false;
  const peer = new Project(bench, bench.peer);
  activePlan(peer);
  const command = { args: () => [peer.script("bootstrap.mjs"), "status"], expect: /^\[EXECUTE\]/ };
  const [started] = medianTimes([{ project: peer, command }], bench.runs);

  const entry = pathToFileURL(`${bench.ours.scripts}/library/node.mjs`).href;
  const { inMemory, openFolder } = (await import(entry)) as typeof import("../js/library/node.ts");
  const apis: Api[] = [];
  for (const steps of SIZES) {
    const project = new Project(bench, bench.ours);
    planned(project, steps);
    apis.push(openFolder(project.dir), await inMemory(filesOf(project)));
  }
  console.log(`\nStarting the peer's script for \`status\` takes ${figure(started)} ms.`);
  printTableHead("Library, warm call (ms)", ...SIZES.flatMap((size) => [`Folder, ${size} steps`, "In memory"]));
  for (const [name, call] of Object.entries(ENTRIES)) {
    const cells = [];
    for (const api of apis) cells.push((await warmTime((count) => call(api, count))).toFixed(2));
    printRow(name, ...cells);
  }
  return true;
}

function filesOf(project: Project): Record<string, Uint8Array> {
  const names = readdirSync(project.dir, { recursive: true, encoding: "utf8" });
  const files = names.filter((name) => !/^\.git\b/.test(name) && statSync(project.path(name)).isFile());
  return Object.fromEntries(files.map((name) => [name.replaceAll("\\", "/"), readFileSync(project.path(name))]));
}

async function warmTime(call: (count: number) => Promise<Result<unknown>>): Promise<number> {
  const times = [];
  for (const end = performance.now() + BUDGET_MS; times.length < 6 || performance.now() < end;) {
    const start = performance.now();
    const result = await call(times.length);
    times.push(performance.now() - start);
    if (!result.ok) throw new Error(result.error.message);
  }
  return median(times.slice(times.length >> 1));
}
