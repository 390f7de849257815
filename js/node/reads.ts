// Answers the core's questions about files.

import fs from "node:fs";
import { cache, files, spans, stamps } from "./batch.ts";
import { type Answer, joined, type Query } from "./engine.ts";
import { corePath, isHousekeeping } from "./paths.ts";
import { firstRows, lastLines, recentFiles } from "./records.ts";
import { codeOf, sleep, unless } from "./system.ts";
import { digests, scan, sortedEntries, walk } from "./trees.ts";

export type FileQuery = Exclude<Query, { kind: "read" | "settled" }>;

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
        return ["paths", joined(scan(query.root, query.word, query.skip))];
      case "walk":
        return ["paths", joined(walk(query.root, query.skip))];
      case "digests":
        return ["paths", joined(digests(query.root, query.paths))];
      case "recent":
        return recentFiles(query);
      case "lines":
        return lastLines(query);
      case "rows":
        return firstRows(query);
      case "stamps":
        return ["file", stamps(query.root, query.paths)];
      case "files":
        return ["file", files(query.root, query.paths, query.suffix, query.limit)];
      case "spans":
        return ["file", spans(query.path, query.spans)];
      case "cache":
        cache(query.files);
        return ["settled"];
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

function kindOf(entry: fs.Stats | fs.Dirent): string {
  return entry.isFile() ? "f" : entry.isDirectory() ? "d" : "o";
}

function realIfLinked(file: string): string | undefined {
  // The native call also expands short names and mapped drives on Windows, which the working folder does not.
  const real = corePath(process.platform === "linux" ? fs.realpathSync.native(file) : fs.realpathSync(file));
  return real === file ? undefined : real;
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
