// Which wasm module a command line gets, and which of its functions are compiled ahead. Neither changes a result.

import fs from "node:fs";
import type { Program } from "./engine.ts";

/** Each kind of plan, and a file that shows one to be open. The core's own list, put here by the build. */
declare const PLAN_SIGNS: [kind: string, file: string][];

const GLANCES = ["status", "resume", "list", "reset-attempts", "banner"];

/** The smallest module that can run this command line. src/parts.rs has their code. */
export function moduleOf(program: Program, args: string[]): string {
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

/** The file that marks the functions to compile ahead, if tools/hints.mjs has made one. */
export function hintsOf(program: Program, args: string[]): string {
  return `hints/${moduleOf(program, args)}-${profileOf(program, args).replace(/[^a-z-]/g, "_")}`;
}

/** Names the command lines that call much the same functions. */
function profileOf(program: Program, args: string[]): string {
  const [first = "", second] = args;
  if (program === "plankeep") return first === "go" || first === "step" ? `${first}-${second}` : first;
  if (program !== "hook") return program === "bootstrap" ? first : program;
  const [kind] = PLAN_SIGNS.find(([, file]) => fs.existsSync(file)) ?? [];
  return kind ? (args.some((word) => word.endsWith("Start")) ? `${kind}-start` : kind) : "idle";
}
