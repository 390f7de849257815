// Follows folders without polling, so that an idle page costs nothing.

import fs from "node:fs";
import { isHousekeeping } from "../node/paths.ts";

/** A command writes several files, and they should be shown together. */
const GATHER_MS = 60;

export class Watcher {
  private readonly folders = new Map<string, { inode: number; watcher: fs.FSWatcher }>();
  private readonly stamps = new Map<string, string>();
  private timer?: NodeJS.Timeout;

  constructor(private readonly onChange: () => void) {}

  /** Each folder is watched by itself, since Node 18 on Linux cannot watch a tree. */
  follow(folders: string[]): void {
    for (const folder of folders) {
      const [stats, known] = [statOf(folder), this.folders.get(folder)];
      if (!stats?.isDirectory() || known?.inode === stats.ino) continue;
      this.drop(folder);
      try {
        const watcher = fs.watch(folder, (_, name) => this.notice(folder, name ?? ""));
        this.folders.set(folder, { inode: stats.ino, watcher: watcher.on("error", () => this.drop(folder)) });
        // It may have changed between being read and being watched.
        this.announce();
      } catch (error) {
        console.error(`WARNING: the page will not follow changes in ${folder}: ${(error as Error).message}`);
      }
    }
  }

  private drop(folder: string): void {
    this.folders.get(folder)?.watcher.close();
    this.folders.delete(folder);
  }

  private notice(folder: string, name: string): void {
    if (isHousekeeping(name)) return;
    const file = `${folder}/${name}`;
    const stats = statOf(file);
    if (!stats) {
      // A folder that is made again may get its old inode.
      this.drop(file);
      this.stamps.delete(file);
      return this.announce();
    }
    // Some systems report reads too, and the page's own reads must not set it off again.
    const stamp = `${stats.ino} ${stats.isDirectory() ? stats.birthtimeMs : `${stats.mtimeMs} ${stats.size} ${stats.mode}`}`;
    if (this.stamps.get(file) === stamp) return;
    if (stats.isDirectory()) this.drop(file);
    this.stamps.set(file, stamp);
    this.announce();
  }

  private announce(): void {
    if (this.timer) return;
    this.timer = setTimeout(() => {
      this.timer = undefined;
      this.onChange();
    }, GATHER_MS);
  }
}

function statOf(file: string): fs.Stats | undefined {
  try {
    return fs.statSync(file, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}
