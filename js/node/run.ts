// run.cjs: the I/O of an unattended run. Started as a program, it is the run's watchdog.

import { spawn } from "node:child_process";
import fs from "node:fs";
import type { Socket } from "node:net";
import type { Watcher } from "./check.ts";
import type { Action, Answer } from "./engine.ts";
import { Lock, LockBusy, LockLost } from "./lock.ts";
import { codeOf, unless, writeAll } from "./system.ts";

type Turn = Extract<Action, { kind: "turn" }>;
type Agent = Extract<Action, { kind: "agent" }>;

const { endTree, runHere } = require(`${__dirname}/check.cjs`) as typeof import("./check.ts");

const HEARTBEAT_MS = 500;
/** Past this, only the end of an agent's output is saved. */
const LOG_BYTES = 8 << 20;
const CLEAR_LINE = "\r\x1b[K";

let lease: Lock | undefined;
let watchdog: Socket | undefined;

/** `perform` carries out the actions that any command has. */
export async function takeTurn(turn: Turn, perform: (action: Action) => Promise<Answer>): Promise<Answer> {
  if (!hold(turn.lease)) return ["running"];
  // A reader that has gone away is no reason to drop the work.
  if (process.stdout.listenerCount("error") === 0) process.stdout.on("error", () => {});
  await new Promise((written) => process.stdout.write(turn.progress, written));
  const { action } = turn;
  if (action.kind !== "agent" && action.kind !== "check") return perform(action);
  const stopClock = turn.plain && process.stdout.isTTY ? showClock() : undefined;
  try {
    return await (action.kind === "agent" ? runAgent(action) : runHere(action, { started: guard }));
  } catch (error) {
    const code = codeOf(error);
    if (!code) throw error;
    return ["unreadable", code];
  } finally {
    guard(0);
    stopClock?.();
  }
}

/** False if another run has the lease. */
function hold(dir: string): boolean {
  try {
    if (!lease) {
      const lock = (lease = new Lock(dir, 0));
      process.on("exit", () => lock.release());
      setInterval(() => hold(dir), HEARTBEAT_MS).unref();
    }
    lease.confirm();
    return true;
  } catch (error) {
    if (error instanceof LockBusy || error instanceof LockLost) return false;
    throw error;
  }
}

async function runAgent({ process: request, log }: Agent): Promise<Answer> {
  const fd = fs.openSync(log, "wx", 0o600);
  // A full disk must not end the agent in the middle of an edit.
  const save = (bytes: Uint8Array) => unless(["ENOSPC", "EDQUOT"], () => writeAll(fd, bytes));
  let size = 0;
  const watcher: Watcher = {
    started: guard,
    printed(chunk) {
      save(chunk.subarray(0, Math.max(LOG_BYTES - size, 0)));
      size += chunk.length;
    },
  };
  try {
    const answer = await runHere({ process: request, watch: "" }, watcher);
    if (answer[0] === "checked" && size > LOG_BYTES) {
      const end = Buffer.from(answer[3]).subarray(-(size - LOG_BYTES));
      if (size > LOG_BYTES + end.length) save(Buffer.from(`\n[${size - LOG_BYTES - end.length} bytes left out]\n`));
      save(end);
    }
    return answer;
  } finally {
    fs.closeSync(fd);
  }
}

function showClock(): () => void {
  const start = Date.now();
  const timer = setInterval(() => {
    const seconds = Math.round((Date.now() - start) / 1000);
    process.stdout.write(`${CLEAR_LINE}  ${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`);
  }, 1000);
  return () => {
    clearInterval(timer);
    process.stdout.write(CLEAR_LINE);
  };
}

/** Names the process that must not outlive this one, even if this one is killed; 0 for none. */
function guard(pid: number): void {
  if (!watchdog) {
    const child = spawn(process.execPath, [__filename], {
      detached: true,
      stdio: ["pipe", "ignore", "ignore"],
      windowsHide: true,
    });
    child.on("error", () => {}).unref();
    watchdog = (child.stdin as Socket).on("error", () => {}).unref();
  }
  watchdog.write(`${pid}\n`);
}

/** Standard input ends when the run does, however it does. */
async function watch(): Promise<void> {
  let input = "";
  for await (const chunk of process.stdin.setEncoding("utf8")) input += chunk;
  const pid = Number(input.trimEnd().split("\n").pop());
  if (pid > 0) endTree(pid);
}

if (require.main === module) void watch();
