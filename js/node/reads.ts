// Answers the core's questions about files.

import fs from "node:fs";
import type { Answer, Query } from "./engine.ts";
import { isHousekeeping } from "./paths.ts";
import { realPath, realPathCache } from "./real-paths.ts";
import { codeOf, joined, requireWithinLimit, sleep, unless } from "./system.ts";
import { sortedEntries } from "./trees.ts";

export type FileQuery = Exclude<Query, { kind: "read" | "settled" }>;

/** The size of the files that the core holds, which is limited. */
export interface ReadCount {
  bytes: number;
}

interface Batch {
  realPathOf: (file: string) => string;
  count: ReadCount;
}

/** Answers one batch of queries, and adds the files that it reads to `count`. */
export function fileReader(count: ReadCount = { bytes: 0 }): (query: FileQuery) => Answer {
  const batch = { realPathOf: realPathCache(), count };
  return (query) => read(query, batch);
}

function read(query: FileQuery, batch: Batch): Answer {
  try {
    switch (query.kind) {
      case "file":
      case "stat":
      case "dir":
        return readPath(query, batch);
      case "stdin":
        return readInput(query.limit);
      case "env":
        return ["text", process.env[query.name] ?? ""];
      default:
        return (require(`${__dirname}/bulk.cjs`) as typeof import("./bulk.ts")).readBulk(query);
    }
  } catch (error) {
    const code = codeOf(error);
    if (!code) throw error;
    return code === "ENOENT" || code === "ENOTDIR" ? ["absent"] : ["unreadable", code];
  }
}

function readPath(query: FileQuery & { kind: "file" | "stat" | "dir" }, batch: Batch): Answer {
  const { path } = query;
  // Asking first is much cheaper than the exception for a missing file.
  const own = fs.lstatSync(path, { throwIfNoEntry: false });
  const stats = own?.isSymbolicLink() ? fs.statSync(path, { throwIfNoEntry: false }) : own;
  if (!stats) return ["absent"];
  const resolved = own === stats && stats.isFile() ? batch.realPathOf(path) : realPath(path);
  const real = resolved === path ? undefined : resolved;
  if (query.kind === "stat") return ["stat", kindOf(stats), real];
  if (query.kind === "dir") return ["dir", listing(path), real];
  if (!stats.isFile()) return ["unreadable", "EISDIR"];
  if (stats.size > query.limit) return ["tooLarge"];
  requireWithinLimit((batch.count.bytes += stats.size));
  return ["file", fs.readFileSync(path), real];
}

function listing(dir: string): string {
  const describe = (entry: fs.Dirent) => {
    const target = () => fs.statSync(`${dir}/${entry.name}`);
    const followed = entry.isSymbolicLink() ? unless(["ENOENT", "ELOOP", "EACCES", "ENOTDIR"], target) : entry;
    return `${followed ? kindOf(followed) : "o"}${entry.name}`;
  };
  const entries = sortedEntries(dir).filter((entry) => !isHousekeeping(entry.name));
  return joined(entries.map(describe));
}

function kindOf(entry: fs.Stats | fs.Dirent): string {
  return entry.isFile() ? "f" : entry.isDirectory() ? "d" : "o";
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
