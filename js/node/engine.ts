// Loads the wasm module, and carries values into it.

import fs from "node:fs";
import {
  Answer as WasmAnswer,
  initSync,
  type Output,
  type Program,
  run as runCore,
  Session,
} from "../../build/wasm/plankeep.js";
import { corePath } from "./paths.ts";
import { joined } from "./system.ts";
import { loadQuickly } from "./tuning.ts";

export type { Action, Change, Output, Process, Program, Query, Response, Session } from "../../build/wasm/plankeep.js";
export { runCore };

type Makers = Omit<typeof WasmAnswer, "prototype">;

/** The name of a kind of answer, then its values. Kept on this side, so that it can be compared later. */
export type Answer = { [Kind in keyof Makers]: [Kind, ...Parameters<Makers[Kind]>] }[keyof Makers];

export function toWasm([kind, ...values]: Answer): WasmAnswer {
  return (WasmAnswer[kind] as (...values: unknown[]) => WasmAnswer)(...values);
}

const GLANCES = ["status", "resume", "list", "reset-attempts", "banner"];

/** The smallest module that can run this command line. src/parts.rs has their code. */
function moduleOf(program: Program, args: string[]): string {
  const only = args.length === 1 ? (args[0] ?? "") : "";
  switch (program) {
    case "emit-state":
    case "emit-template":
      return "emit";
    case "bootstrap":
      return GLANCES.includes(only) ? "glance" : "lifecycle";
    case "compress-decisions":
    case "compress-changelog":
      return "lifecycle";
    case "validate-plan":
      return only === "--pre-step" ? "glance" : "audit";
    case "blast-radius":
      return "audit";
    default:
      return program === "hook" || (program === "plankeep" && only === "status") ? "hook" : "plankeep";
  }
}

let loaded = false;

function load(module: string): void {
  initSync({ module: fs.readFileSync(`${__dirname}/${module}.wasm`) });
}

/** The first call loads the module. A process that is `hosted` belongs to someone else, and lives on. */
export function startSession(program: Program, args: string[], hosted = false, cwd = process.cwd()): Session {
  if (!loaded && hosted) load("plankeep");
  else if (!loaded) loadQuickly(() => load(moduleOf(program, args)));
  loaded = true;
  const invocation = joined(["node", corePath(`${__dirname}/plankeep.cjs`)]);
  // The system seeds Math.random for each process. Loading `crypto` would take longer than most commands run.
  return new Session(program, joined(args), corePath(cwd), invocation, process.platform === "win32", Math.random());
}

export async function runWithoutFiles(program: Program, args: string[]): Promise<Output> {
  const response = runCore(startSession(program, args));
  if (response.kind !== "done") throw new Error(`${program} asked for a file`);
  return response.output;
}
