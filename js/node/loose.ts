// Writes that need no lock, journal or sync, because losing one does no harm.

import fs from "node:fs";
import path from "node:path";
import type { Change } from "./engine.ts";
import { replaceFile, Trouble, unless, writing } from "./system.ts";

export function writeLoosely(change: Change): void {
  if (change.kind !== "write") throw new Error(`a loose change cannot ${change.kind}`);
  try {
    writing(change.path, () => {
      fs.mkdirSync(path.dirname(change.path), { recursive: true });
      replaceFile(change.path, change.bytes);
    });
  } catch (error) {
    if (!(change.optional && error instanceof Trouble)) throw error;
  }
}

export function clearUp({ sweep, prune }: { sweep: string[]; prune: string[] }): void {
  const mayStay = ["ENOENT", "ENOTEMPTY", "EEXIST", "ENOTDIR", "EACCES", "EPERM", "EBUSY"];
  for (const folder of sweep) unless(mayStay, () => fs.rmSync(folder, { recursive: true }));
  // Innermost first, since only an empty one goes.
  for (const folder of [...prune].sort().reverse()) unless(mayStay, () => fs.rmdirSync(folder));
}
