// writer.cjs: puts a run's changes on disk, under the lock. Apart, so that a run which only reads does not parse it.

import path from "node:path";
import type { Change, Query, Response } from "./engine.ts";
import { commit, isPending, recover } from "./journal.ts";
import { isStale, Lock, LockLost } from "./lock.ts";
import { clearUp } from "./loose.ts";
import { LOCK, shown } from "./paths.ts";
import { isWritable, Trouble } from "./system.ts";

export type Outcome = Exclude<Response, { kind: "need" }>;

const isOptional = (change: Change) => "optional" in change && change.optional;

export class Writer {
  private lock?: Lock;
  warnings = "";

  /** Waits for a writer that is at work, or clears up after one that was killed. False if there was neither. */
  settle(dir: string): boolean {
    const wasLeftLocked = !this.lock && isStale(`${dir}/${LOCK}`) && isWritable(dir);
    if (!wasLeftLocked && !isPending(dir)) return false;
    // The lock is kept for this run's reads, so that the next writer cannot overtake them.
    this.lockUp(dir);
    return true;
  }

  /** False if what the core saw no longer `holds`. The lock is then kept, so that a busy project cannot starve us. */
  write({ kind, changes, observed, guard }: Outcome, holds: (query: Query) => boolean): boolean {
    try {
      const lock = this.lockUp(guard.dir);
      // The folder that we made for the lock is no change by someone else.
      const isOurs = (query: Query) =>
        query.kind === "stat" && lock.madeDir && path.resolve(query.path) === path.resolve(lock.dir);
      if (!observed.every((query) => isOurs(query) || holds(query))) return false;
      if (!this.land(lock, changes, guard.private)) return false;
    } catch (error) {
      if (error instanceof LockLost) {
        this.unlock();
        return false;
      }
      throw error instanceof Trouble && guard.failure ? new Trouble(`${guard.failure}: ${error.message}`) : error;
    }
    this.unlock();
    if (kind === "done") clearUp(guard);
    return true;
  }

  unlock(): void {
    this.lock?.release();
    this.lock = undefined;
  }

  private lockUp(dir: string): Lock {
    if (this.lock?.dir !== dir) {
      this.unlock();
      this.lock = new Lock(dir);
    }
    recover(this.lock);
    return this.lock;
  }

  /** All together if that can be done, and otherwise without the optional ones that fail. */
  private land(lock: Lock, changes: Change[], privateDirs: string[]): boolean {
    try {
      return commit(lock, changes, privateDirs);
    } catch (error) {
      if (!(error instanceof Trouble && changes.some(isOptional))) throw error;
    }
    recover(lock);
    const required = changes.filter((change) => !isOptional(change));
    if (!commit(lock, required, privateDirs)) return false;
    for (const change of changes.filter(isOptional)) this.attempt(lock, change);
    return true;
  }

  private attempt(lock: Lock, change: Change): void {
    try {
      if (!commit(lock, [change])) throw new Trouble(`${shown(change.path)} was being edited, so it is left as it is`);
    } catch (error) {
      if (!(error instanceof Trouble || error instanceof LockLost)) throw error;
      this.warnings += `WARNING: ${error.message.split(". ")[0] || `cannot write ${change.path}`}; the rest is done.\n`;
    }
  }
}
