// Answers the core's questions about files.

import fs from "node:fs";
import { type Answer, joined, type Query } from "./engine.ts";
import { corePath, isHousekeeping } from "./paths.ts";
import { codeOf, sleep, unless, withFile } from "./system.ts";

export type FileQuery = Exclude<Query, { kind: "read" | "settled" }>;

/** A named pipe must not hang us when it is opened. */
const READ_NOW = fs.constants.O_RDONLY | (fs.constants.O_NONBLOCK ?? 0);
const CHUNK = 1 << 20;

export function read(query: FileQuery): Answer {
  try {
    switch (query.kind) {
      case "file":
        return readFile(query.path, query.limit);
      case "stat": {
        const stats = fs.statSync(query.path, { throwIfNoEntry: false });
        return stats ? ["stat", kindOf(stats), realIfLinked(query.path)] : ["absent"];
      }
      case "dir":
        return readDir(query.path);
      case "scan":
        return ["paths", joined(scan(query.root, "", Buffer.from(query.word), query.skip, Buffer.allocUnsafe(CHUNK)))];
      case "stdin":
        return readInput(query.limit);
      case "env":
        return ["text", process.env[query.name] ?? ""];
    }
  } catch (error) {
    const code = codeOf(error);
    if (!code) throw error;
    return code === "ENOENT" || code === "ENOTDIR" ? ["absent"] : ["unreadable", code];
  }
}

function readFile(file: string, limit: number): Answer {
  // Asking first is much cheaper than the exception for a missing file.
  const stats = fs.statSync(file, { throwIfNoEntry: false });
  if (!stats) return ["absent"];
  if (!stats.isFile()) return ["unreadable", "EISDIR"];
  if (stats.size > limit) return ["tooLarge"];
  return ["file", fs.readFileSync(file), realIfLinked(file)];
}

function readDir(dir: string): Answer {
  if (!fs.statSync(dir, { throwIfNoEntry: false })) return ["absent"];
  const entries = sortedEntries(dir)
    .filter(({ name }) => !isHousekeeping(name))
    .map((entry) => {
      const target = () => fs.statSync(`${dir}/${entry.name}`);
      const followed = entry.isSymbolicLink() ? unless(["ENOENT", "ELOOP", "EACCES", "ENOTDIR"], target) : entry;
      return (followed ? kindOf(followed) : "o") + entry.name;
    });
  return ["dir", joined(entries), realIfLinked(dir)];
}

function sortedEntries(dir: string): fs.Dirent[] {
  return fs.readdirSync(dir, { withFileTypes: true }).sort((a, b) => (a.name < b.name ? -1 : 1));
}

function kindOf(entry: fs.Stats | fs.Dirent): string {
  return entry.isFile() ? "f" : entry.isDirectory() ? "d" : "o";
}

function realIfLinked(file: string): string | undefined {
  // The native call also expands short names and mapped drives on Windows, which the working folder does not.
  const real = corePath(process.platform === "linux" ? fs.realpathSync.native(file) : fs.realpathSync(file));
  return real === file ? undefined : real;
}

function scan(root: string, prefix: string, word: Buffer, skip: string[], buffer: Buffer): string[] {
  const passOver = ["EACCES", "EPERM", "ENOENT"];
  return (unless(passOver, () => sortedEntries(`${root}/${prefix}`)) ?? []).flatMap((entry) => {
    const relative = prefix + entry.name;
    if (entry.isDirectory()) return skip.includes(entry.name) ? [] : scan(root, `${relative}/`, word, skip, buffer);
    const holds = () => withFile(`${root}/${relative}`, READ_NOW, (fd) => isTextWith(fd, word, buffer));
    return entry.isFile() && unless(passOver, holds) ? [relative] : [];
  });
}

function isTextWith(fd: number, word: Buffer, buffer: Buffer): boolean {
  for (let position = 0; ; position += buffer.length - word.length) {
    const chunk = buffer.subarray(0, fs.readSync(fd, buffer, 0, buffer.length, position));
    if (position === 0 && chunk.subarray(0, 8000).includes(0)) return false;
    if (chunk.includes(word)) return true;
    if (chunk.length < buffer.length) return false;
  }
}

function readInput(limit: number): Answer {
  const buffer = Buffer.allocUnsafe(limit + 1);
  for (let length = 0; length <= limit;) {
    // Windows ends a pipe with an error.
    const count = unless(
      ["EAGAIN"],
      () => unless(["EOF"], () => fs.readSync(0, buffer, length, limit + 1 - length, null)) ?? 0,
    );
    if (count === 0) return ["file", buffer.subarray(0, length)];
    if (count === undefined) sleep(5);
    length += count ?? 0;
  }
  return ["tooLarge"];
}

export function sameAnswer(a: Answer, b: Answer): boolean {
  const isSame = (value: unknown, other: unknown) =>
    value instanceof Buffer && other instanceof Buffer ? value.equals(other) : value === other;
  return a.every((value, position) => isSame(value, b[position]));
}
