// check.cjs: runs a user's check, in the foreground or as a job. Started as a program, it is a job's supervisor.

import { spawn as spawnPlain, spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import spawn from "cross-spawn";
import type { Action, Answer } from "./engine.ts";
import { onPath } from "./system.ts";

export type Check = Extract<Action, { kind: "check" }>;
type Job = NonNullable<Check["job"]>;

export interface Watcher {
  started?: (pid: number) => void;
  printed?: (chunk: Buffer) => void;
  /** Called when a signal to this process has ended the check, before any other listener gets it. */
  interrupted?: (signal: NodeJS.Signals) => void;
}

const TAIL_BYTES = 64 << 10;
/** How long output may still arrive after the check has ended, from children that it left running. */
const DRAIN_MS = 200;
const POLL_MS = 50;
const HEARTBEAT_MS = 500;
/** A supervisor that has been silent for this long was killed. */
const SILENCE_MS = 8_000;
const INTERRUPTS: NodeJS.Signals[] = ["SIGINT", "SIGTERM", "SIGHUP"];
const INTERRUPTED: Answer = ["unreadable", "EINTR"];
const WINDOWS = process.platform === "win32";

export function runCheck(check: Check, isHosted: boolean): Promise<Answer> {
  return check.job ? followJob(check, check.job) : runHere(check, isHosted ? { interrupted: passOn } : {});
}

/** Listening for a signal turns off Node's default of exiting, which a host with no listener of its own relies on. */
function passOn(signal: NodeJS.Signals): void {
  if (process.listenerCount(signal) === 0) process.kill(process.pid, signal);
}

export function runHere(
  { process: request, watch }: Pick<Check, "process" | "watch">,
  watcher: Watcher = {},
): Promise<Answer> {
  const [program = "", ...args] = request.argv;
  const env = { ...process.env, ...Object.fromEntries(request.env) };
  // Its own process group, so that its children can be ended with it.
  const child = spawn(program, args, {
    cwd: request.cwd,
    env,
    stdio: [request.input ? "pipe" : "ignore", "pipe", "pipe"],
    detached: !WINDOWS,
    windowsHide: true,
    // cmd.exe does not read the escapes that Node would give the line's quotes.
    windowsVerbatimArguments: request.argv.slice(0, 4).join(" ") === "cmd /d /s /c" && args[3]?.startsWith('"'),
  });
  if (child.pid) watcher.started?.(child.pid);
  child.stdin?.on("error", () => {}).end(request.input);
  let tail = Buffer.alloc(0);
  let [saw, timedOut, interrupted] = [false, false, false];
  for (const stream of [child.stdout, child.stderr]) {
    stream?.on("data", (chunk: Buffer) => {
      watcher.printed?.(chunk);
      const recent = Buffer.concat([tail, chunk]);
      saw ||= recent.includes(watch);
      tail = recent.subarray(-TAIL_BYTES);
    });
  }
  const end = () => child.pid && endTree(child.pid);
  const interrupt = (signal: NodeJS.Signals) => {
    interrupted = true;
    end();
    if (!watcher.interrupted) return;
    process.off(signal, interrupt);
    watcher.interrupted(signal);
  };
  const limit = setTimeout(() => {
    timedOut = true;
    end();
  }, request.timeoutMs);
  for (const signal of INTERRUPTS) process.prependListener(signal, interrupt);

  return new Promise<Answer>((resolve) => {
    child.on("error", ({ code = "EIO" }: NodeJS.ErrnoException) =>
      resolve(code === "ENOENT" ? ["absent"] : ["unreadable", code]),
    );
    child.on("exit", (code, signal) => {
      const wasInterrupted = interrupted || (signal !== null && INTERRUPTS.includes(signal));
      const finish = () => resolve(wasInterrupted ? INTERRUPTED : ["checked", code, timedOut, tail, saw]);
      clearTimeout(limit);
      child.on("close", finish);
      setTimeout(finish, DRAIN_MS).unref();
    });
  }).finally(() => {
    clearTimeout(limit);
    for (const signal of INTERRUPTS) process.off(signal, interrupt);
    if (!WINDOWS && child.pid) kill(-child.pid);
    child.stdin?.destroy();
    child.stdout?.destroy();
    child.stderr?.destroy();
  });
}

/** Ends a process that leads a group, and all that it has started. */
export function endTree(pid: number): void {
  if (WINDOWS)
    return void spawnSync(onPath("taskkill") ?? "taskkill", ["/pid", String(pid), "/t", "/f"], { windowsHide: true });
  // Agents start their tools in groups of their own, which can be traced only while their parents live.
  const listing: string | null = spawnSync("ps", ["-A", "-o", "pid=", "-o", "ppid="], { encoding: "utf8" }).stdout;
  const processes = (listing ?? "").split("\n").map((line) => line.trim().split(/\s+/).map(Number));
  const family = new Set([pid]);
  for (const member of family) {
    for (const [child, parent] of processes) if (child && parent === member) family.add(child);
  }
  for (const member of family) [-member, member].forEach(kill);
}

function kill(pid: number): void {
  try {
    process.kill(pid, "SIGKILL");
  } catch {
    // It has ended already, or leads no group.
  }
}

function filesOf({ dir, token }: Job): { alive: string; result: string } {
  return { alive: path.join(dir, `${token}.alive`), result: path.join(dir, `${token}.result`) };
}

async function followJob(check: Check, job: Job): Promise<Answer> {
  const { alive, result } = filesOf(job);
  fs.mkdirSync(job.dir, { recursive: true });
  if (claim(alive)) {
    for (const name of fs.readdirSync(job.dir)) {
      if (!name.startsWith(job.token)) fs.rmSync(path.join(job.dir, name), { force: true });
    }
    // On standard input, so that no file on disk says what to run.
    const supervisor = spawnPlain(process.execPath, [__filename], {
      detached: true,
      stdio: ["pipe", "ignore", "ignore"],
      windowsHide: true,
    });
    await new Promise<void>((done) => supervisor.stdin.end(JSON.stringify(check), done));
    supervisor.unref();
  }
  for (const deadline = Date.now() + job.waitMs; !fs.existsSync(result);) {
    if (Date.now() - (fs.statSync(alive, { throwIfNoEntry: false })?.mtimeMs ?? 0) > SILENCE_MS) return INTERRUPTED;
    if (Date.now() >= deadline) return ["running"];
    await new Promise((done) => setTimeout(done, POLL_MS));
  }
  const revive = (_: string, value: { type?: string; data: number[] } | null) =>
    value?.type === "Buffer" ? Buffer.from(value.data) : value;
  return JSON.parse(fs.readFileSync(result, "utf8"), revive) as Answer;
}

function claim(file: string): boolean {
  try {
    fs.writeFileSync(file, "", { flag: "wx" });
    return true;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "EEXIST") return false;
    throw error;
  }
}

async function supervise(): Promise<void> {
  let input = "";
  for await (const chunk of process.stdin.setEncoding("utf8")) input += chunk;
  const check = JSON.parse(input) as Check & { job: Job };
  const { alive, result } = filesOf(check.job);
  const heartbeat = setInterval(() => {
    // The file is gone when another job has taken this one's place.
    if (fs.existsSync(alive)) fs.utimesSync(alive, new Date(), new Date());
    else process.emit("SIGTERM");
  }, HEARTBEAT_MS);
  const answer = await runHere(check);
  clearInterval(heartbeat);
  if (!fs.existsSync(alive)) return;
  fs.writeFileSync(`${result}.part`, JSON.stringify(answer));
  fs.renameSync(`${result}.part`, result);
}

if (require.main === module) void supervise();
