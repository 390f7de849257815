// Runs programs, never through a shell.

import type { ChildProcess } from "node:child_process";
import type { Answer, Process } from "./engine.ts";
import { codeOf, onPath } from "./system.ts";

const SIDE_BY_SIDE = 6;
const DRAIN_MS = 200;
const running = new Set<ChildProcess>();
const reads = new Map<string, Promise<Answer>>();

/** Runs a program that only reads, once however often it is asked for. */
export function startRead(request: Process): Promise<Answer> {
  const key = JSON.stringify(request);
  const known = reads.get(key);
  if (known) return known;
  // A few at a time, or the last would use up its time limit in waiting for a core.
  const ahead = [...reads.values()].at(-SIDE_BY_SIDE);
  const result = ahead ? ahead.then(() => runProcess(request)) : runProcess(request);
  reads.set(key, result);
  return result;
}

export function forgetReads(): void {
  reads.clear();
}

/** `leavesChildren` is for a program whose hooks may start a daemon, which keeps its output open. */
export function runProcess(request: Process, leavesChildren = false): Promise<Answer> {
  // Loaded here, since most commands start nothing and it takes milliseconds.
  const { spawn } = require("node:child_process") as typeof import("node:child_process");
  const [name = "", ...args] = request.argv;
  const program = onPath(name);
  if (!program) return Promise.resolve(["absent"]);
  return new Promise((resolve) => {
    const failed = (error: unknown) =>
      resolve(codeOf(error) === "ENOENT" ? ["absent"] : ["unreadable", String(codeOf(error))]);
    const env = { ...process.env };
    for (const [key, value] of request.env) env[key] = value || undefined;
    let child: ChildProcess;
    try {
      child = spawn(program, args, {
        cwd: request.cwd,
        env,
        stdio: [request.input ? "pipe" : "ignore", "pipe", "pipe"],
        windowsHide: true,
      });
    } catch (error) {
      return failed(error);
    }
    running.add(child);
    const stdout: Buffer[] = [];
    const stderr: Buffer[] = [];
    child.stdout?.on("data", (chunk: Buffer) => stdout.push(chunk));
    child.stderr?.on("data", (chunk: Buffer) => stderr.push(chunk));
    child.stdin?.on("error", () => {}).end(request.input);
    let timedOut = false;
    const timer = setTimeout(() => {
      timedOut = true;
      stop(child);
    }, request.timeoutMs);
    if (leavesChildren) child.on("exit", () => setTimeout(() => setImmediate(stop, child), DRAIN_MS).unref());
    child.on("error", failed).on("close", (code) => {
      clearTimeout(timer);
      running.delete(child);
      resolve(["exited", code, timedOut, Buffer.concat(stdout), Buffer.concat(stderr)]);
    });
  });
}

function stop(child: ChildProcess): void {
  // After SIGKILL, git would leave its index.lock behind.
  child.kill("SIGTERM");
  child.stdout?.destroy();
  child.stderr?.destroy();
}

/** Ends the programs whose answers turned out not to be needed. */
export function stopProcesses(): void {
  running.forEach(stop);
}
