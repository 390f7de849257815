// The viewer's size and first screen, and a warm call of the library.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { statSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { pathToFileURL } from "node:url";
import { median, medianTimes } from "./measure.ts";
import { type Bench, isSelected } from "./options.ts";
import { activePlan, closedPlans } from "./plans.ts";
import { Project } from "./project.ts";
import { figure, printRow, printTableHead, ratio } from "./report.ts";

type Browser = Awaited<ReturnType<typeof import("../tools/browser.mjs").launch>>;

const WARM_CALLS = 1000;

export async function viewer(bench: Bench): Promise<boolean> {
  if (!isSelected(bench, "viewer")) return false;
  const [usual, large] = [new Project(bench, bench.ours), new Project(bench, bench.ours)];
  activePlan(usual);
  closedPlans(large, 999);
  activePlan(large);
  // Not bundled, since Playwright finds its own files at run time.
  const tools = pathToFileURL(join(__dirname, "..", "tools", "browser.mjs")).href;
  const browser = await ((await import(tools)) as typeof import("../tools/browser.mjs")).launch();
  try {
    printTableHead("Viewer", "Measured");
    printRow("viewer.html, MB", (statSync(usual.script("viewer.html")).size / 1e6).toFixed(2));
    printRow("first screen, a usual plan, ms", figure(await firstScreen(browser, usual, "", ".need")));
    printRow("first screen, 1,000 plans, ms", figure(await firstScreen(browser, large, "", ".need")));
    printRow("the list of 1,000 plans, ms", figure(await firstScreen(browser, large, "#/plans", ".rows li")));
  } finally {
    await browser.close();
  }
  return true;
}

/** From navigation to the frame after `selector` appears, with a new server and a new tab each time. */
async function firstScreen(browser: Browser, project: Project, route: string, selector: string): Promise<number> {
  const times = [];
  for (let run = 0; run < project.bench.runs; run++) {
    const args = [project.script("plankeep.cjs"), "view", "--json"];
    const server = spawn(process.execPath, args, { cwd: project.dir, stdio: ["ignore", "pipe", "inherit"] });
    const page = await browser.newPage();
    try {
      await page.addInitScript((wanted) => {
        const shown = new Promise((resolve) => {
          const look = () => document.querySelector(wanted) && requestAnimationFrame(() => resolve(performance.now()));
          new MutationObserver(look).observe(document, { childList: true, subtree: true });
        });
        Object.assign(window, { shown });
      }, selector);
      const [line] = await once(createInterface(server.stdout), "line", { signal: AbortSignal.timeout(30_000) });
      await page.goto(JSON.parse(line).url + route);
      await page.waitForSelector(selector);
      times.push(await page.evaluate<number>("shown"));
    } finally {
      await page.close();
      server.kill();
    }
  }
  return median(times);
}

export async function library(bench: Bench): Promise<boolean> {
  if (!isSelected(bench, "library")) return false;
  const [ours, peer] = [new Project(bench, bench.ours), new Project(bench, bench.peer)];
  activePlan(ours);
  activePlan(peer);
  const command = { args: () => [peer.script("bootstrap.mjs"), "status"], expect: /^\[EXECUTE\]/ };
  const [started] = medianTimes([{ project: peer, command }], bench.runs);

  const entry = pathToFileURL(ours.script("library/node.mjs")).href;
  const folder = ((await import(entry)) as typeof import("../js/library/node.ts")).openFolder(ours.dir);
  const times = [];
  for (let call = 0; call < 2 * WARM_CALLS; call++) {
    const start = performance.now();
    const status = await folder.status();
    times.push(performance.now() - start);
    if (!status.ok || status.value.state !== "EXECUTE") throw new Error(`status gave ${JSON.stringify(status)}`);
  }
  const warm = median(times.slice(WARM_CALLS));
  printTableHead("Library", "Warm call, ms", "Peer's script, ms", "Speed-up");
  printRow("status of a folder", warm.toFixed(2), figure(started), ratio(started, warm));
  return true;
}
