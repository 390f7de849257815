// Runs one child process, and throws unless it did its job.

import { execFileSync, spawnSync } from "node:child_process";
import { closeSync, openSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Project } from "./project.ts";

const TIMEOUT_MS = 120_000;
const FAILURE_NOTICE = /^(ERROR|WARNING.*failed)/m;

// Extra certificates slow every Node start. The others would aim a command at another repository, plan or transcript.
const UNWANTED =
  /^(NODE_EXTRA_CA_CERTS$|GIT_|PLAN_ID$|PWF_|CLAUDE|CODEX_|COPILOT_|CURSOR_|GEMINI_|OPENCODE|PI_|XDG_DATA_HOME$)/;
const ENV = Object.fromEntries(Object.entries(process.env).filter(([name]) => !UNWANTED.test(name)));

export interface Outcome {
  /** Found in stdout only when the command did its work. */
  expect: RegExp;
  /** The exit codes that are not failures; only 0 by default. */
  exits?: readonly number[];
  /** Node by default. */
  program?: string;
  input?: string;
  env?: Record<string, string>;
}

export function runNode(
  project: Project,
  args: string[],
  outcome: Outcome,
): { ms: number; stdout: string; stderr: string } {
  // A file, because the peer exits before a pipe has drained.
  const capture = join(project.bench.scratch, "stdout");
  const fd = openSync(capture, "w");
  const start = process.hrtime.bigint();
  const child = spawnSync(outcome.program ?? process.execPath, args, {
    cwd: project.dir,
    env: { ...ENV, HOME: project.path(project.home), USERPROFILE: project.path(project.home), ...outcome.env },
    input: outcome.input,
    stdio: [outcome.input ? "pipe" : "ignore", fd, "pipe"],
    encoding: "utf8",
    timeout: TIMEOUT_MS,
  });
  const ms = Number(process.hrtime.bigint() - start) / 1e6;
  closeSync(fd);

  const stdout = readFileSync(capture, "utf8");
  const failure = (why: string): Error => {
    const output = `${stdout.slice(-1000)}${child.stderr ?? ""}`;
    return new Error(`${project.tool.name}: node ${args.join(" ")}: ${why}\n${output}`.trimEnd());
  };
  if (child.error) throw failure(child.error.message);
  if (child.status === null) throw failure(`killed by ${child.signal}`);
  if (!(outcome.exits ?? [0]).includes(child.status)) throw failure(`exit ${child.status}`);
  if (FAILURE_NOTICE.test(child.stderr)) throw failure("it reported a failure");
  if (!outcome.expect.test(stdout)) throw failure(`the output does not match ${outcome.expect}`);
  return { ms, stdout, stderr: child.stderr };
}

export function git(project: Project, ...args: string[]): string {
  return execFileSync("git", args, { cwd: project.dir, env: ENV, stdio: "pipe", encoding: "utf8", maxBuffer: 2 ** 28 });
}
