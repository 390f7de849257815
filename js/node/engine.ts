// Loads the wasm module, and carries values into it.

import fs from "node:fs";
import { Answer as WasmAnswer, initSync, type Output, type Program, Session } from "../../build/wasm/plankeep.js";
import { runCore } from "../response.ts";
import { corePath } from "./paths.ts";
import { joined, Trouble } from "./system.ts";
import { withStartupFlags } from "./tuning.ts";

export type { Action, Change, Output, Process, Program, Query, Response, Session } from "../../build/wasm/plankeep.js";
export { runCore };

type Makers = Omit<typeof WasmAnswer, "prototype">;

/** The name of a kind of answer, then its values. Kept on this side, so that it can be compared later. */
export type Answer = { [Kind in keyof Makers]: [Kind, ...Parameters<Makers[Kind]>] }[keyof Makers];

export function toWasm([kind, ...values]: Answer): WasmAnswer {
  return (WasmAnswer[kind] as (...values: unknown[]) => WasmAnswer)(...values);
}

let loaded = false;

function load(hosted: boolean): void {
  const instantiate = () => initSync({ module: fs.readFileSync(`${__dirname}/plankeep.wasm`) });
  try {
    if (hosted) instantiate();
    else withStartupFlags(instantiate);
  } catch (error) {
    // V8 reserves the whole range that a module could address, although it uses little of it.
    if (!(error instanceof RangeError)) throw error;
    throw new Trouble("Node cannot reserve address space for WebAssembly. Raise `ulimit -v`, or set it to unlimited.");
  }
}

/** The first call loads the module. `hosted` means that the process is another program's, so V8's flags are left alone. */
export function startSession(program: Program, args: string[], hosted = false, cwd = process.cwd()): Session {
  if (!loaded) load(hosted);
  loaded = true;
  const invocation = joined(["node", corePath(`${__dirname}/plankeep.cjs`)]);
  // The system seeds Math.random for each process. Loading `crypto` would take longer than most commands run.
  const isWindows = process.platform === "win32";
  return new Session(program, joined(args), corePath(cwd), invocation, isWindows, Math.random(), Date.now());
}

export async function runWithoutFiles(program: Program, args: string[]): Promise<Output> {
  const response = runCore(startSession(program, args));
  if (response.kind !== "done") throw new Error(`${program} asked for a file`);
  return response.output;
}
