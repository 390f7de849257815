// plankeep.cjs: the command itself, and what the other scripts call.

import fs from "node:fs";
import { run, runSync } from "./driver.ts";
import type { Output, Program } from "./engine.ts";
import { runHook } from "./hook.ts";
import { ifPresent, Trouble, unless, writeAll } from "./system.ts";

export { call } from "./calls.ts";
export { runHook };

export interface CompressOptions {
  threshold?: number;
  dryRun?: boolean;
}

export interface Compression {
  compressed: boolean;
  beforeLines: number;
  afterLines: number;
  elidedCount?: number;
  reason: string;
}

export function compress(program: Program, planDir: string, { threshold, dryRun }: CompressOptions = {}): Compression {
  const limit = threshold === undefined ? "" : String(Math.floor(Math.min(threshold, Number.MAX_SAFE_INTEGER)));
  const { stdout, stderr, code } = runSync(program, [planDir, limit, dryRun ? "dry-run" : ""]);
  if (code !== 0) throw new Error(stderr.trim());
  return JSON.parse(stdout) as Compression;
}

/** Runs a script's program if Node was started on that script, by whatever link, and not merely told to import it. */
export function runIfMain(program: Program, scriptName: string): void {
  const evaluates = process.execArgv.some((flag) => /^(-e|-p|-pe|--eval|--print)(=|$)/.test(flag));
  const real = (file: string) => ifPresent(() => fs.realpathSync.native(file));
  const started = process.argv[1];
  if (started && !evaluates && real(started) === real(`${__dirname}/${scriptName}`)) void main(program);
}

async function main(program: Program): Promise<void> {
  const args = process.argv.slice(2);
  // With any other option a person is asking, and gets the usual help and errors.
  const isHook = program === "plankeep" && args[0] === "hook" && !args.some((word) => /^-(?!-host\b)/.test(word));
  const { stdout, stderr, code } = await (isHook ? runHook(args) : run(program, args)).catch((error: unknown) =>
    failure(error, program, args),
  );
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

if (require.main === module) void main("plankeep");
