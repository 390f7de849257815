// Small things that several parts of the shim need from the system.

import fs from "node:fs";
import path from "node:path";
import { shown, TEMP_SUFFIX } from "./paths.ts";

/** A failure that is the user's to fix. Anything else that is thrown is our bug. */
export class Trouble extends Error {
  readonly isTrouble = true;

  /** Each script has its own copy of this class. */
  static [Symbol.hasInstance](error: unknown): boolean {
    return this === Trouble ? Object(error).isTrouble === true : this.prototype.isPrototypeOf(Object(error));
  }
}

/** The most that a command holds of files at once. The core limits each file. */
const MOST_READ = 512 << 20;
// Whole, since V8 joins constants on another thread when it optimises, and Node can hang if it exits meanwhile.
const TOO_MUCH = "the files to read are over the limit of 512 MiB in all. Move the bulk of them out of the plans.";

export function requireWithinLimit(bytes: number): void {
  if (bytes > MOST_READ) throw new Trouble(TOO_MUCH);
}

/** A list as the core takes it. */
export function joined(list: string[]): string {
  return list.map((text) => `${text}\0`).join("");
}

export function codeOf(error: unknown): string | undefined {
  const { code, syscall } = error as NodeJS.ErrnoException;
  return syscall || /^E[A-Z]+$/.test(code ?? "") ? code : undefined;
}

/** Runs `action`, and gives undefined if it fails with one of these codes. */
export function unless<T>(codes: string[], action: () => T): T | undefined {
  try {
    return action();
  } catch (error) {
    if (codes.includes(codeOf(error) ?? "")) return undefined;
    throw error;
  }
}

export function ifPresent<T>(action: () => T): T | undefined {
  return unless(["ENOENT", "ENOTDIR"], action);
}

/** Runs `action`, and names the file and the fix if the system refuses. */
export function writing<T>(file: string, action: () => T): T {
  try {
    return action();
  } catch (error) {
    const code = codeOf(error);
    if (!code) throw error;
    const fix = code === "ENOSPC" || code === "EDQUOT" ? "Free some space" : "Check its permissions and its folder's";
    throw new Trouble(`cannot write ${shown(file)} (${code}). ${fix}, then run the command again.`);
  }
}

/** What to start for a program of our own choosing. Given a bare name, Windows would try the project's folder first. */
export function onPath(program: string): string | undefined {
  if (process.platform !== "win32" || path.basename(program) !== program) return program;
  const folders = (process.env.PATH ?? "").replaceAll('"', "").split(path.delimiter).filter(path.isAbsolute);
  return folders.map((folder) => path.join(folder, `${path.basename(program, ".exe")}.exe`)).find(fs.existsSync);
}

export function sleep(milliseconds: number): void {
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, milliseconds);
}

export function withFile<T>(file: string, flags: string | number, use: (fd: number) => T, mode?: number): T {
  const fd = fs.openSync(file, flags, mode);
  try {
    return use(fd);
  } finally {
    fs.closeSync(fd);
  }
}

/** Whole or not at all, and never through a link. It is not synced. */
export function replaceFile(file: string, contents: string | Uint8Array): void {
  const temp = `${file}.${process.pid}${TEMP_SUFFIX}`;
  try {
    fs.writeFileSync(temp, contents, { flag: "wx" });
    fs.renameSync(temp, file);
  } catch (error) {
    fs.rmSync(temp, { force: true });
    throw error;
  }
}

/** Writes every byte, also to a pipe that is full for now. */
export function writeAll(fd: number, bytes: Uint8Array): void {
  for (let done = 0; done < bytes.length;) {
    const written = unless(["EAGAIN"], () => fs.writeSync(fd, bytes, done));
    if (written === undefined) sleep(1);
    done += written ?? 0;
  }
}

export function isWritable(file: string): boolean {
  return unless(["EACCES", "EPERM"], () => fs.accessSync(file, fs.constants.W_OK) ?? true) ?? false;
}
