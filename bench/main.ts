// Times our scripts beside iterative-planner's in one run, and prints the results as Markdown.

import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { commands } from "./commands.ts";
import { compare } from "./compare.ts";
import { growth } from "./growth.ts";
import { history } from "./history.ts";
import { hookBytes, hookTimes } from "./hooks.ts";
import { library } from "./library.ts";
import { catchup, statusByFormat } from "./light.ts";
import { type Bench, parseOptions } from "./options.ts";
import { anchorParity } from "./parity.ts";
import { reference } from "./reference.ts";
import { printHeader } from "./report.ts";
import { scale } from "./scale.ts";
import { unattended } from "./unattended.ts";
import { viewer } from "./viewer.ts";

async function main(): Promise<void> {
  const options = parseOptions(process.argv.slice(2));
  const bench: Bench = { ...options, scratch: realpathSync(mkdtempSync(join(tmpdir(), "plankeep-bench-"))) };
  try {
    printHeader(bench.runs);
    const printed = [
      reference(bench),
      compare(bench),
      anchorParity(bench),
      commands(bench),
      scale(bench),
      growth(bench),
      history(bench),
      statusByFormat(bench),
      catchup(bench),
      unattended(bench),
      hookTimes(bench),
      hookBytes(bench),
    ];
    printed.push(await library(bench), await viewer(bench));
    if (!printed.includes(true)) throw new Error(`no row has "${bench.only}" in its name`);
  } finally {
    rmSync(bench.scratch, { recursive: true, force: true });
  }
}

main().catch((error: unknown) => {
  console.error(`ERROR: ${error instanceof Error ? error.message : String(error)}`);
  process.exitCode = 1;
});
