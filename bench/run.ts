// Runs one child process, and throws unless it did its job.

import { execFileSync, spawnSync } from "node:child_process";
import { closeSync, openSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Project } from "./project.ts";

const TIMEOUT_MS = 120_000;
const FAILURE_NOTICE = /^(ERROR|WARNING.*failed)/m;

// Extra certificates slow every Node start, and GIT_DIR or its kin would aim git at another repository.
const ENV = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => name !== "NODE_EXTRA_CA_CERTS" && !name.startsWith("GIT_")),
);

export interface Outcome {
  /** Found in stdout only when the command did its work. */
  expect: RegExp;
  /** The exit codes that are not failures; only 0 by default. */
  exits?: readonly number[];
}

export function runNode(project: Project, args: string[], outcome: Outcome): { ms: number; stdout: string } {
  // A file, because the peer exits before a pipe has drained.
  const capture = join(project.bench.scratch, "stdout");
  const fd = openSync(capture, "w");
  const start = process.hrtime.bigint();
  const child = spawnSync(process.execPath, args, {
    cwd: project.dir,
    env: ENV,
    stdio: ["ignore", fd, "pipe"],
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
  return { ms, stdout };
}

export function git(project: Project, ...args: string[]): string {
  return execFileSync("git", args, { cwd: project.dir, env: ENV, stdio: "pipe", encoding: "utf8", maxBuffer: 2 ** 28 });
}
