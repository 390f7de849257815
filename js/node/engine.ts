// Loads the wasm module, and carries values into it.

import fs from "node:fs";
import { Answer as WasmAnswer, initSync, type Program, Session } from "../../build/wasm/plankeep.js";
import { corePath } from "./paths.ts";

export type { Action, Change, Output, Process, Program, Query, Response, Session } from "../../build/wasm/plankeep.js";

type Makers = Omit<typeof WasmAnswer, "prototype">;

/** The name of a kind of answer, then its values. Kept on this side, so that it can be compared later. */
export type Answer = { [Kind in keyof Makers]: [Kind, ...Parameters<Makers[Kind]>] }[keyof Makers];

export function toWasm([kind, ...values]: Answer): WasmAnswer {
  return (WasmAnswer[kind] as (...values: unknown[]) => WasmAnswer)(...values);
}

export function joined(list: string[]): string {
  return list.map((text) => `${text}\0`).join("");
}

/** The smallest module that has the program; `run` in src/lib.rs draws the same lines. */
function moduleOf(program: Program, args: string[]): string {
  if (program === "validate-plan" && args.includes("--pre-step")) return "gate";
  if (program === "hook") return "hook";
  return ["plankeep", "library", "page", "scar-scan"].includes(program) ? "plankeep" : "drop-in";
}

let loaded = false;

export function startSession(program: Program, args: string[], cwd = process.cwd()): Session {
  if (!loaded) {
    initSync({ module: fs.readFileSync(`${__dirname}/${moduleOf(program, args)}.wasm`) });
    loaded = true;
  }
  const invocation = joined(["node", corePath(__filename)]);
  // The system seeds Math.random for each process. Loading `crypto` would take longer than most commands run.
  return new Session(program, joined(args), corePath(cwd), invocation, process.platform === "win32", Math.random());
}
