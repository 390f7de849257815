// A change as a step on disk that can be prepared, made and taken back.

import fs from "node:fs";
import path from "node:path";
import type { Change } from "./engine.ts";
import { shown, TEMP_SUFFIX } from "./paths.ts";
import { ifPresent, isWritable, sleep, Trouble, unless, withFile, writeAll, writing } from "./system.ts";

export interface Step {
  /** `overwrite` is for a file with hard links, which a rename would break. */
  kind: "dir" | "create" | "replace" | "overwrite" | "append" | "remove" | "move";
  path: string;
  /** The temp file, or where a move goes. */
  other: string;
  /** Its permissions, or for an append its length before. */
  detail: number;
  before: Uint8Array;
  after: Uint8Array;
}

const NOTHING = new Uint8Array();

export function stepsFor(changes: Change[], privateDirs: string[]): Step[] {
  const steps: Step[] = [];
  const known = new Set<string>();
  const add = (kind: Step["kind"], file: string, fields: Partial<Step> = {}) => {
    const other = path.join(path.dirname(file), `.${process.pid}-${steps.length}${TEMP_SUFFIX}`);
    steps.push({ kind, path: file, other, detail: 0, before: NOTHING, after: NOTHING, ...fields });
  };
  const needDir = (dir: string) => {
    if (known.has(dir)) return;
    known.add(dir);
    if (fs.existsSync(dir)) return;
    needDir(path.dirname(dir));
    add("dir", dir, { detail: privateDirs.includes(dir) ? 0o700 : 0o777 });
  };
  for (const change of changes) {
    writing(change.path, () => {
      if (change.kind === "makeDir") return needDir(change.path);
      if (change.kind === "move") {
        needDir(path.dirname(change.to));
        return add("move", change.path, { other: change.to });
      }
      const stats = fs.statSync(change.path, { throwIfNoEntry: false });
      if (change.kind === "remove") {
        return add("remove", change.path, { before: fs.readFileSync(change.path), detail: stats?.mode ?? 0o666 });
      }
      if (!stats) {
        needDir(path.dirname(change.path));
        return add("create", change.path, { after: change.bytes });
      }
      // Writing to where a link leads keeps the link.
      const file = fs.realpathSync(change.path);
      if (change.kind === "append" && isWritable(file)) {
        return add("append", file, { after: change.bytes, detail: stats.size });
      }
      const before = fs.readFileSync(file);
      const after = change.kind === "append" ? Buffer.concat([before, change.bytes]) : change.bytes;
      add(stats.nlink > 1 ? "overwrite" : "replace", file, { before, after, detail: stats.mode });
    });
  }
  return steps;
}

/** Does all that can fail for want of space or permission, and changes no file that exists. */
export function prepare(step: Step): void {
  if (step.kind === "dir") fs.mkdirSync(step.path, step.detail);
  else if (step.kind === "create") writeTemp(step, step.after);
  else if (step.kind === "replace") writeTemp(step, step.after, fs.statSync(step.path));
  else if (step.kind === "overwrite") fs.accessSync(step.path, fs.constants.W_OK);
}

/** False once someone who takes no lock, such as an editor, has saved the file since the step was made. */
export function isCurrent(step: Step): boolean {
  if (step.kind === "dir" || step.kind === "move") return true;
  if (step.kind === "create") return !fs.existsSync(step.path);
  if (step.kind === "append") return fs.statSync(step.path, { throwIfNoEntry: false })?.size === step.detail;
  return ifPresent(() => fs.readFileSync(step.path))?.equals(step.before) ?? false;
}

/** Takes back `prepare`, for a step that was never performed. */
export function discard(step: Step): void {
  if (step.kind === "dir") undo(step);
  else if (step.kind !== "move") fs.rmSync(step.other, { force: true });
}

export function perform(step: Step): void {
  if (step.kind === "create" || step.kind === "replace") rename(step.other, step.path);
  else if (step.kind === "overwrite") overwrite(step.path, step.after);
  else if (step.kind === "append") withFile(step.path, "a", (fd) => writeDurably(fd, step.after));
  else if (step.kind === "remove") fs.unlinkSync(step.path);
  else if (step.kind === "move") rename(step.path, step.other);
}

/** Takes back as much of the step as was done. A file that someone has changed since is left alone, and named. */
export function undo(step: Step): void {
  if (step.kind === "dir")
    return void unless(["ENOENT", "ENOTDIR", "ENOTEMPTY", "EEXIST"], () => fs.rmdirSync(step.path));
  if (step.kind === "move") {
    if (!fs.existsSync(step.path) && fs.existsSync(step.other)) rename(step.other, step.path);
    return;
  }
  if (fs.existsSync(step.other)) fs.unlinkSync(step.other);
  const now = ifPresent(() => fs.readFileSync(step.path));
  if (step.kind === "create" ? !now : step.kind !== "append" && now?.equals(step.before)) return;

  if (step.kind === "create" && now?.equals(step.after)) {
    fs.unlinkSync(step.path);
  } else if (
    step.kind === "append" &&
    now &&
    now.length >= step.detail &&
    begins(step.after, now.subarray(step.detail))
  ) {
    if (now.length > step.detail) fs.truncateSync(step.path, step.detail);
  } else if (step.kind === "overwrite" && now && isPartlyWritten(now, step)) {
    overwrite(step.path, step.before);
  } else if (step.kind === "remove" ? !now : step.kind === "replace" && now?.equals(step.after)) {
    writeTemp(step, step.before, now ? fs.statSync(step.path) : undefined);
    rename(step.other, step.path);
  } else {
    throw new Trouble(`${shown(step.path)} was changed after a command was interrupted in writing it.`);
  }
}

function begins(whole: Uint8Array, start: Buffer): boolean {
  return start.equals(whole.subarray(0, start.length));
}

function isPartlyWritten(now: Buffer, step: Step): boolean {
  // Our write never leaves the file shorter than both, so that is someone's cut.
  const wasCut = now.length < Math.min(step.before.length, step.after.length);
  return !wasCut && now.every((byte, at) => byte === step.after[at] || byte === step.before[at]);
}

function writeDurably(fd: number, bytes: Uint8Array): void {
  writeAll(fd, bytes);
  fs.fsyncSync(fd);
}

function writeTemp(step: Step, bytes: Uint8Array, like?: fs.Stats): void {
  const fill = (fd: number) => {
    // Only root may give a file away; anyone else keeps it.
    if (like) unless(["EPERM", "EINVAL", "ENOTSUP"], () => fs.fchownSync(fd, like.uid, like.gid));
    if (step.detail) unless(["EPERM", "ENOTSUP"], () => fs.fchmodSync(fd, step.detail));
    writeDurably(fd, bytes);
  };
  withFile(step.other, "wx", fill);
}

function overwrite(file: string, bytes: Uint8Array): void {
  withFile(file, "r+", (fd) => {
    writeAll(fd, bytes);
    fs.ftruncateSync(fd, bytes.length);
    fs.fsyncSync(fd);
  });
}

function rename(from: string, to: string): void {
  // On Windows a virus scanner or an indexer holds a new file open for a moment.
  for (let tries = process.platform === "win32" ? 20 : 0; tries > 0; tries--) {
    if (unless(["EPERM", "EBUSY", "EACCES"], () => fs.renameSync(from, to) ?? true)) return;
    sleep(50);
  }
  fs.renameSync(from, to);
}
