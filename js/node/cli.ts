// A run as a process: its arguments, its output and its exit.

import fs from "node:fs";
import type { Output, Program } from "./engine.ts";
import { ifPresent, Trouble, unless, writeAll } from "./system.ts";

/** Runs this script's program if Node was started on it, by whatever link, and not merely told to import it. */
export function runIfMain(program: Program, run: (program: Program, args: string[]) => Promise<Output>): void {
  const evaluates = process.execArgv.some((flag) => /^(-e|-p|-pe|--eval|--print)(=|$)/.test(flag));
  const real = (file: string) => ifPresent(() => fs.realpathSync.native(file));
  const [, started, ...args] = process.argv;
  if (started && !evaluates && real(started) === real(__filename)) void finish(program, args, run(program, args));
}

export async function finish(program: Program, args: string[], outcome: Promise<Output>): Promise<void> {
  const { stdout, stderr, code } = await outcome.catch((error: unknown) => failure(error, program, args));
  print(1, stdout);
  print(2, stderr);
  // Tearing the heap down is wasted time too, but the Windows streams may still be writing.
  if (process.platform === "win32") process.exitCode = code;
  else process.exit(code);
}

function failure(error: unknown, program: Program, args: string[]): Output {
  const isOurs = !(error instanceof Trouble);
  const text = error instanceof Error ? error.message : String(error);
  const message = isOurs ? `this is a bug in plankeep (${text}). Nothing was half written. Please report it.` : text;
  const wantsJson = program === "plankeep" && args.includes("--json");
  const stdout = wantsJson
    ? `${JSON.stringify({ ok: false, error: { kind: isOurs ? "bug" : "system", message } })}\n`
    : "";
  // Callers of the gate stop on exit 2 alone, so it must not fail with any other.
  const isGate = program === "validate-plan" && args.includes("--pre-step");
  return { stdout, stderr: `ERROR: ${message}\n`, code: isGate ? 2 : 1 };
}

function print(fd: 1 | 2, text: string): void {
  if (!text) return;
  // Only the stream knows the Windows console's encoding. Elsewhere setting it up is wasted time.
  if (process.platform === "win32") (fd === 1 ? process.stdout : process.stderr).write(text);
  else unless(["EPIPE"], () => writeAll(fd, Buffer.from(text)));
}
