// Drives one run of the core: answers its queries, writes its changes, and runs its actions.

import path from "node:path";
import { perform } from "./actions.ts";
import {
  type Answer,
  type Change,
  type Output,
  type Program,
  type Query,
  type Response,
  type Session,
  startSession,
  toWasm,
} from "./engine.ts";
import { headStart } from "./head-start.ts";
import { commit, isPending, recover } from "./journal.ts";
import { isStale, Lock, LockLost } from "./lock.ts";
import { prune, writeLoosely } from "./loose.ts";
import { LOCK, shown } from "./paths.ts";
import { forgetReads, startRead, stopProcesses } from "./processes.ts";
import { type FileQuery, read, sameAnswer } from "./reads.ts";
import { isWritable, Trouble } from "./system.ts";

type Outcome = Exclude<Response, { kind: "need" }>;

export async function run(program: Program, args: string[], isHosted = false): Promise<Output> {
  try {
    headStart(program, args, startRead);
    const session = startSession(program, args);
    const output = await drive(session, perform);
    // A host that has loaded us lives on.
    if (isHosted) session.free();
    return output;
  } finally {
    stopProcesses();
    forgetReads();
  }
}

export async function drive(session: Session, act: typeof perform): Promise<Output> {
  const driver = new Driver(session, act);
  for (;;) {
    const progress = driver.advance();
    if (!(progress instanceof Promise)) return progress;
    await progress;
  }
}

/** For the programs that start no process. */
export function runSync(program: Program, args: string[]): Output {
  const session = startSession(program, args);
  const progress = new Driver(session, perform).advance();
  if (progress instanceof Promise) throw new Error(`${program} cannot run synchronously`);
  session.free();
  return progress;
}

class Driver {
  private readonly answers = new Map<string, Answer>();
  private lock?: Lock;
  private warnings = "";

  constructor(
    private readonly session: Session,
    private readonly act: typeof perform,
  ) {}

  /** Goes on until the run ends or has to wait for a process. The lock is never held while waiting. */
  advance(): Output | Promise<void> {
    try {
      for (;;) {
        const response = this.session.run();
        if (response.kind === "need") {
          const waiting = this.answer(response.queries);
          if (waiting) return waiting;
        } else if (!this.write(response)) {
          // The next round runs under the lock, so a busy project cannot starve us.
          this.forget();
        } else if (response.kind === "done") {
          this.unlock();
          if (response.changes.length > 0) prune(response.guard.prune);
          return { ...response.output, stderr: response.output.stderr + this.warnings };
        } else {
          this.unlock();
          return this.act(response.action).then((result) => {
            this.forget();
            this.session.resume(response.resume, toWasm(result), Date.now());
          });
        }
      }
    } finally {
      this.unlock();
    }
  }

  /** Files are answered at once and processes only when nothing else is asked, so that the two overlap. */
  private answer(queries: Query[]): Promise<void> | undefined {
    const waits = queries.flatMap((query, position) =>
      query.kind === "read" ? [{ position, result: startRead(query.process) }] : [],
    );
    if (waits.length === queries.length) {
      return Promise.all(
        waits.map(async ({ position, result }) => this.session.answer(position, toWasm(await result))),
      ).then();
    }
    if (queries.some((query) => query.kind === "settled" && this.settle(query.dir))) {
      this.forget();
      return;
    }
    queries.forEach((query, position) => {
      if (query.kind === "read") return;
      const answer: Answer = query.kind === "settled" ? ["settled"] : read(query);
      if ("path" in query) this.answers.set(JSON.stringify(query), answer);
      this.session.answer(position, toWasm(answer));
    });
    return;
  }

  /** Waits for a writer that is at work, or clears up after one that was killed. */
  private settle(dir: string): boolean {
    const wasLeftLocked = !this.lock && isStale(`${dir}/${LOCK}`) && isWritable(dir);
    if (!wasLeftLocked && !isPending(dir)) return false;
    // The lock is kept for this run's reads, so that the next writer cannot overtake them.
    this.lockUp(dir);
    return true;
  }

  private lockUp(dir: string): Lock {
    if (this.lock?.dir !== dir) {
      this.unlock();
      this.lock = new Lock(dir);
    }
    recover(this.lock);
    return this.lock;
  }

  private unlock(): void {
    this.lock?.release();
    this.lock = undefined;
  }

  /** False if what the core saw no longer holds. */
  private write({ changes, observed, guard }: Outcome): boolean {
    if (guard.loose) changes.forEach(writeLoosely);
    if (guard.loose || changes.length === 0) return true;
    const isOptional = (change: Change) => "optional" in change && change.optional;
    try {
      const lock = this.lockUp(guard.dir);
      if (!observed.every((query) => this.stillHolds(query as FileQuery & { path: string }, lock))) return false;
      const required = changes.filter((change) => !isOptional(change));
      if (!commit(lock, required)) return false;
      for (const change of changes.filter(isOptional)) this.attempt(lock, change);
      return true;
    } catch (error) {
      if (error instanceof LockLost) {
        this.unlock();
        return false;
      }
      throw error instanceof Trouble && guard.failure ? new Trouble(`${guard.failure}: ${error.message}`) : error;
    }
  }

  private attempt(lock: Lock, change: Change): void {
    try {
      if (!commit(lock, [change])) throw new Trouble(`${shown(change.path)} was being edited, so it is left as it is`);
    } catch (error) {
      if (!(error instanceof Trouble || error instanceof LockLost)) throw error;
      this.warnings += `WARNING: ${error.message.split(". ")[0] || `cannot write ${change.path}`}; the rest is done.\n`;
    }
  }

  private stillHolds(query: FileQuery & { path: string }, lock: Lock): boolean {
    const before = this.answers.get(JSON.stringify(query));
    // The folder that we made for the lock is no change by someone else.
    if (query.kind === "stat" && lock.madeDir && path.resolve(query.path) === path.resolve(lock.dir)) return true;
    return before !== undefined && sameAnswer(before, read(query));
  }

  private forget(): void {
    this.answers.clear();
    forgetReads();
    this.session.forget();
  }
}
