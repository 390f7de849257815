// What is worth doing before the module loads, for a command that will go through the whole source tree or history.

import type { Process, Program } from "./engine.ts";
import { corePath } from "./paths.ts";

/** The core's own query, put here by the build. */
declare const VALIDATION_HEAD_START: Process;

/** About 30 ms spent in one function. By default V8 optimises after 1 ms, and exit then waits 20 ms for it. */
const TIERING_BUDGET = 100_000_000;

export function headStart(program: Program, args: string[], start: (process: Process) => void): void {
  const validates = program === "validate-plan" ? args.length === 0 : program === "plankeep" && args[0] === "validate";
  // A guess that this folder is the project's root. If it is not, the core never asks, and the process is ended.
  if (validates) start({ ...VALIDATION_HEAD_START, cwd: corePath(process.cwd()) });
  const startsGit = validates || program === "blast-radius";
  if (startsGit || (program === "plankeep" && (args[0] === "recall" || args[0] === "new"))) {
    // A changed flag spoils the code cache of any built-in module that loads after it.
    if (startsGit) require("node:child_process");
    (require("node:v8") as typeof import("node:v8")).setFlagsFromString(`--wasm-tiering-budget=${TIERING_BUDGET}`);
  }
}
