// Makes several changes one: they are written down first, and taken back if they do not all land.

import fs from "node:fs";
import path from "node:path";
import type { Change } from "./engine.ts";
import { type Lock, LockLost } from "./lock.ts";
import { JOURNAL, shown } from "./paths.ts";
import { discard, isCurrent, perform, prepare, type Step, stepsFor, undo } from "./steps.ts";
import { Trouble, unless, withFile, writeAll, writing } from "./system.ts";

/** The first line of the journal. Each step's `before` and `after` follow it. */
interface Header {
  /** Ties the journal to the very file that we made, so that one which came with a clone is never obeyed. */
  origin: string;
  steps: (Omit<Step, "before" | "after"> & { before: number; after: number })[];
}

export function isPending(dir: string): boolean {
  return fs.existsSync(path.join(dir, JOURNAL));
}

/** False, with nothing changed, if one of the files was saved by someone else meanwhile. */
export function commit(lock: Lock, changes: Change[], privateDirs: string[] = []): boolean {
  const journal = path.join(lock.dir, JOURNAL);
  const steps = stepsFor(changes, privateDirs);
  try {
    lock.confirm();
    writing(journal, () => record(journal, steps));
    for (const step of steps) {
      lock.keepFresh();
      writing(step.path, () => prepare(step));
    }
    // The syncs above are the slow part, so look again after them.
    if (!steps.every((step) => writing(step.path, () => isCurrent(step)))) {
      takeBack(lock, steps, discard);
      return false;
    }
    forEachStep(lock, steps, perform);
    for (const dir of new Set(steps.map((step) => path.dirname(step.path)))) writing(dir, () => syncDir(dir));
    lock.confirm();
    writing(journal, () => fs.unlinkSync(journal));
  } catch (error) {
    if (error instanceof LockLost) throw error;
    try {
      takeBack(lock, steps);
    } catch {
      // The journal stays, and the next command tries again.
    }
    throw error;
  }
  // Without this a power cut could bring the journal back, and with it the undoing of what we report as done.
  unless(["ENOSPC", "EIO"], () => syncDir(lock.dir));
  return true;
}

function forEachStep(lock: Lock, steps: Step[], action: (step: Step) => void): void {
  for (const step of steps) {
    lock.confirm();
    writing(step.path, () => action(step));
  }
}

/** Takes back the change of a command that was killed, if there is one. */
export function recover(lock: Lock): void {
  const journal = path.join(lock.dir, JOURNAL);
  if (!isPending(lock.dir)) return;
  try {
    // A link could lead to a device that never ends.
    if (!fs.lstatSync(journal).isFile()) throw foreign(journal);
    const steps = writing(journal, () => withFile(journal, "r", (fd) => load(journal, fd)));
    takeBack(lock, steps);
  } catch (error) {
    if (!(error instanceof Trouble)) throw error;
    throw new Trouble(`${error.message} To keep the files as they are now, delete ${shown(journal)}.`);
  }
}

function takeBack(lock: Lock, steps: Step[], how = undo): void {
  forEachStep(lock, [...steps].reverse(), how);
  const journal = path.join(lock.dir, JOURNAL);
  writing(journal, () => fs.rmSync(journal, { force: true }));
}

function originOf(journal: string, fd: number): string {
  return `${fs.statSync(path.dirname(journal), { bigint: true }).ino}/${fs.fstatSync(fd, { bigint: true }).ino}`;
}

function record(journal: string, steps: Step[]): void {
  // Relative paths, so that the project may be moved or mounted elsewhere before the next command.
  const relative = (file: string) => path.relative(path.dirname(journal), file);
  withFile(journal, "wx", (fd) => {
    const header: Header = {
      origin: originOf(journal, fd),
      steps: steps.map((step) => {
        const lengths = { before: step.before.length, after: step.after.length };
        return { ...step, ...lengths, path: relative(step.path), other: relative(step.other) };
      }),
    };
    const images = steps.flatMap((step) => [step.before, step.after]);
    writeAll(fd, Buffer.concat([Buffer.from(`${JSON.stringify(header)}\n`), ...images]));
    fs.fsyncSync(fd);
  });
  syncDir(path.dirname(journal));
}

function foreign(journal: string): Trouble {
  return new Trouble(`${shown(journal)} was not written in this folder, so it is not trusted.`);
}

function load(journal: string, fd: number): Step[] {
  const bytes = fs.readFileSync(fd);
  let at = bytes.indexOf("\n") + 1;
  // A journal that is cut short was never acted on.
  if (at === 0) return [];
  const start = `{"origin":${JSON.stringify(originOf(journal, fd))},`;
  if (bytes.toString("utf8", 0, start.length) !== start) {
    throw foreign(journal);
  }
  const header = JSON.parse(bytes.toString("utf8", 0, at)) as Header;
  const take = (length: number) => bytes.subarray(at, (at += length));
  const absolute = (file: string) => path.resolve(path.dirname(journal), file);
  const steps = header.steps.map((step) => {
    const images = { before: take(step.before), after: take(step.after) };
    return { ...step, ...images, path: absolute(step.path), other: absolute(step.other) };
  });
  return at > bytes.length ? [] : steps;
}

function syncDir(dir: string): void {
  // Windows cannot open a folder, some file systems cannot sync one, and a step may have moved it.
  unless(["EISDIR", "EPERM", "EACCES", "EINVAL", "ENOTSUP", "ENOENT"], () =>
    withFile(dir, "r", (fd) => fs.fsyncSync(fd)),
  );
}
