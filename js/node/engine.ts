// Loads the wasm module, and describes this process to it.

import fs from "node:fs";
import path from "node:path";
import { initSync, type Program, Session } from "../../build/wasm/plankeep.js";
import { corePath } from "./paths.ts";

export type * from "../../build/wasm/plankeep.js";

let loaded = false;

export function startSession(program: Program, args: string[]): Session {
  if (!loaded) {
    initSync({ module: fs.readFileSync(path.join(__dirname, "plankeep.wasm")) });
    loaded = true;
  }
  return new Session({
    program,
    args,
    cwd: corePath(process.cwd()),
    env: Object.entries(process.env) as [string, string][],
    invocation: ["node", corePath(__filename)],
    windows: process.platform === "win32",
    // Seeded by the system for each process. Loading `crypto` would take longer than most commands run.
    seed: Math.random(),
  });
}
