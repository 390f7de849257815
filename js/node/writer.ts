// writer.cjs: puts a run's changes on disk, under the lock. Apart, so that a run which only reads does not parse it.

import path from "node:path";
import type { Answer, Change, Query, Response } from "./engine.ts";
import { commit, isPending, recover } from "./journal.ts";
import { isStale, Lock, LockLost } from "./lock.ts";
import { clearUp } from "./loose.ts";
import { LOCK, shown } from "./paths.ts";
import { isWritable, joined, Trouble } from "./system.ts";

export type Outcome = Exclude<Response, { kind: "need" }>;

/** The answer that the core was given, and the answer now. */
type Reread = [before: Answer | undefined, now: Answer];

const isOptional = (change: Change) => "optional" in change && change.optional;

export class Writer {
  private lock?: Lock;
  warnings = "";

  /** Waits for a writer that is at work, or clears up after one that was killed. False if there was neither. */
  settle(dir: string): boolean {
    const wasLeftLocked = !this.lock && isStale(`${dir}/${LOCK}`) && isWritable(dir);
    if (!wasLeftLocked && !isPending(dir)) return false;
    // The lock is kept for this run's reads, so that the next writer cannot overtake them.
    this.acquire(dir);
    return true;
  }

  /** False if what the core saw has changed. The lock is then kept, so that a busy project cannot starve us. */
  write({ kind, changes, observed, guard }: Outcome, reread: (query: Query) => Reread): boolean {
    try {
      const lock = this.acquire(guard.dir);
      if (!observed.every((query) => isUnchanged(query, reread(query), lock))) return false;
      if (!this.commitAll(lock, changes, guard.private)) return false;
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

  private acquire(dir: string): Lock {
    if (this.lock?.dir !== dir) {
      this.unlock();
      this.lock = new Lock(dir);
    }
    recover(this.lock);
    return this.lock;
  }

  /** All together if that can be done, and otherwise without the optional ones that fail. */
  private commitAll(lock: Lock, changes: Change[], privateDirs: string[]): boolean {
    try {
      return commit(lock, changes, privateDirs);
    } catch (error) {
      if (!(error instanceof Trouble && changes.some(isOptional))) throw error;
    }
    recover(lock);
    const required = changes.filter((change) => !isOptional(change));
    if (!commit(lock, required, privateDirs)) return false;
    for (const change of changes.filter(isOptional)) this.commitOptional(lock, change);
    return true;
  }

  private commitOptional(lock: Lock, change: Change): void {
    try {
      if (!commit(lock, [change])) throw new Trouble(`${shown(change.path)} was being edited, so it is left as it is`);
    } catch (error) {
      if (!(error instanceof Trouble || error instanceof LockLost)) throw error;
      this.warnings += `WARNING: ${error.message.split(". ")[0] || `cannot write ${change.path}`}; the rest is done.\n`;
    }
  }
}

function isUnchanged(query: Query, [before, now]: Reread, lock: Lock): boolean {
  if (!before || !("path" in query)) return false;
  const [a, b] = [withoutLockFolders(before, query.path, lock), withoutLockFolders(now, query.path, lock)];
  const isSame = (value: unknown, other: unknown) =>
    value instanceof Buffer && other instanceof Buffer ? value.equals(other) : value === other;
  return a.every((value, position) => isSame(value, b[position]));
}

/** The answer about `file` as if the folders that were made for the lock did not exist: they are nobody else's change. */
function withoutLockFolders(answer: Answer, file: string, { madeDirs }: Lock): Answer {
  const isMade = (name = "") => madeDirs.includes(path.resolve(file, name));
  if (answer[0] === "stat" && isMade()) return ["absent"];
  if (answer[0] !== "dir" || madeDirs.length === 0) return answer;
  const entries = answer[1].split("\0").filter((entry) => entry && !isMade(entry.slice(1)));
  return entries.length === 0 && isMade() ? ["absent"] : ["dir", joined(entries), answer[2]];
}
