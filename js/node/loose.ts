// Writes that need no lock, journal or sync, because losing one does no harm.

import fs from "node:fs";
import path from "node:path";
import type { Change } from "./engine.ts";
import { TEMP_SUFFIX } from "./paths.ts";
import { Trouble, unless, writing } from "./system.ts";

export function writeLoosely(change: Change): void {
  if (change.kind !== "write") throw new Error(`a loose change cannot ${change.kind}`);
  const temp = `${change.path}.${process.pid}${TEMP_SUFFIX}`;
  try {
    writing(change.path, () => {
      fs.mkdirSync(path.dirname(change.path), { recursive: true });
      fs.writeFileSync(temp, change.bytes, { flag: "wx" });
      fs.renameSync(temp, change.path);
    });
  } catch (error) {
    if (fs.existsSync(temp)) fs.unlinkSync(temp);
    if (!(change.optional && error instanceof Trouble)) throw error;
  }
}

/** Removes those of the folders that are empty, innermost first. */
export function prune(folders: string[]): void {
  for (const folder of [...folders].sort().reverse()) {
    unless(["ENOENT", "ENOTEMPTY", "EEXIST", "ENOTDIR", "EACCES", "EPERM", "EBUSY"], () => fs.rmdirSync(folder));
  }
}
