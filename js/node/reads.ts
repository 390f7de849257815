// Answers the core's questions about files.

import fs from "node:fs";
import type { Answer, Query } from "./engine.ts";
import { isHousekeeping } from "./paths.ts";
import { realPath, realPlaces } from "./real-paths.ts";
import { codeOf, requireWithinLimit, sleep, unless } from "./system.ts";
import { sortedEntries } from "./trees.ts";

export type FileQuery = Exclude<Query, { kind: "read" | "settled" }>;

/** Reads the paths of one moment. */
interface Moment {
  placeOf: (file: string) => string;
  /** The bytes of the files read so far. */
  total: number;
}

/** For queries that are answered at one moment. `held` is the size of the files that the core has already. */
export function fileReader(held = 0): (query: FileQuery) => Answer {
  const moment = { placeOf: realPlaces(), total: held };
  return (query) => read(query, moment);
}

function read(query: FileQuery, moment: Moment): Answer {
  try {
    switch (query.kind) {
      case "file":
      case "stat":
      case "dir":
        return readPath(query, moment);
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

function readPath(query: FileQuery & { kind: "file" | "stat" | "dir" }, moment: Moment): Answer {
  const { path } = query;
  // Asking first is much cheaper than the exception for a missing file.
  const own = fs.lstatSync(path, { throwIfNoEntry: false });
  const stats = own?.isSymbolicLink() ? fs.statSync(path, { throwIfNoEntry: false }) : own;
  if (!stats) return ["absent"];
  const place = own === stats && stats.isFile() ? moment.placeOf(path) : realPath(path);
  const real = place === path ? undefined : place;
  if (query.kind === "stat") return ["stat", kindOf(stats), real];
  if (query.kind === "dir") return ["dir", listing(path), real];
  if (!stats.isFile()) return ["unreadable", "EISDIR"];
  if (stats.size > query.limit) return ["tooLarge"];
  requireWithinLimit((moment.total += stats.size));
  return ["file", fs.readFileSync(path), real];
}

function listing(dir: string): string {
  let listed = "";
  for (const entry of sortedEntries(dir)) {
    if (isHousekeeping(entry.name)) continue;
    const target = () => fs.statSync(`${dir}/${entry.name}`);
    const followed = entry.isSymbolicLink() ? unless(["ENOENT", "ELOOP", "EACCES", "ENOTDIR"], target) : entry;
    listed += `${followed ? kindOf(followed) : "o"}${entry.name}\0`;
  }
  return listed;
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

export function sameAnswer(a: Answer, b: Answer): boolean {
  const isSame = (value: unknown, other: unknown) =>
    value instanceof Buffer && other instanceof Buffer ? value.equals(other) : value === other;
  return a.every((value, position) => isSame(value, b[position]));
}
