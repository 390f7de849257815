// The viewer's size, and the time to each of its screens.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { statSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { pathToFileURL } from "node:url";
import { median } from "./measure.ts";
import { type Bench, isSelected } from "./options.ts";
import { closedPlans } from "./plans.ts";
import { Project } from "./project.ts";
import { onLastStep } from "./stages.ts";
import { figure, printRow, printTableHead } from "./report.ts";

type Browser = Awaited<ReturnType<typeof import("../tools/browser.mjs").launch>>;

const TABS = ["overview", "text", "steps", "evidence", "findings", "decisions", "timeline", "changes", "files"];
/** Each screen's address, and what is on it only once its answer has come. */
const SCREENS: [route: string, selector: string][] = [
  ["", ".need"],
  ...TABS.map((tab): [string, string] => [`#/plan/<id>/${tab}`, `[aria-current][href$="/${tab}"]`]),
  ["#/plans", ".rows li"],
  ["#/memory", "main .panel"],
  ["#/search/quote", "main article"],
];

export async function viewer(bench: Bench): Promise<boolean> {
  if (!isSelected(bench, "viewer")) return false;
  const [usual, large] = [new Project(bench, bench.ours), new Project(bench, bench.ours)];
  closedPlans(usual, 9);
  onLastStep(usual, 5);
  closedPlans(large, 999);
  onLastStep(large, 500);
  // Not bundled, since Playwright finds its own files at run time.
  const tools = pathToFileURL(join(__dirname, "..", "tools", "browser.mjs")).href;
  const browser = await ((await import(tools)) as typeof import("../tools/browser.mjs")).launch();
  try {
    console.log(`\nviewer.html has ${(statSync(usual.script("viewer.html")).size / 1e6).toFixed(2)} MB.`);
    printTableHead("Screen", "10 plans, 5 steps (ms)", "1,000 plans, 500 steps (ms)");
    for (const [route, selector] of SCREENS) {
      const time = async (project: Project) =>
        figure(await firstScreen(browser, project, route.replace("<id>", project.planId), selector));
      printRow(route ? `\`${route}\`` : "The first", await time(usual), await time(large));
    }
  } finally {
    await browser.close();
  }
  return true;
}

/** From navigation to the frame after `selector` appears, with a new server and a new tab each time. */
async function firstScreen(browser: Browser, project: Project, route: string, selector: string): Promise<number> {
  const times = [];
  for (let run = 0; run < Math.min(project.bench.runs, 3); run++) {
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
