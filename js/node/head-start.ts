// Starts the search of the whole source tree before the module loads.

import type { Process, Program } from "./engine.ts";
import { corePath } from "./paths.ts";

/** The core's `validation_head_start`, which tools/bundle.mjs substitutes here. */
declare const VALIDATION_HEAD_START: Process;

export function headStart(program: Program, args: string[], start: (process: Process) => void): void {
  const validates = program === "validate-plan" ? args.length === 0 : program === "plankeep" && args[0] === "validate";
  // A guess that this folder is the project's root. If it is not, the core never asks, and the process is ended.
  if (validates) start({ ...VALIDATION_HEAD_START, cwd: corePath(process.cwd()) });
}
