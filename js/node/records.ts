// Answers the core's searches through files that are too large to hand over.

import fs from "node:fs";
import type { Answer, Query } from "./engine.ts";
import { ifPresent, joined, withFile } from "./system.ts";

type Search<Kind> = Extract<Query, { kind: Kind }>;
type Found = [position: number, record: Buffer];

/** Also the longest line. A longer one is given as empty. */
const WINDOW = 4 << 20;
const NEWLINE = 10;
let window: Buffer | undefined;

export function recentFiles({ root, suffix }: Search<"recent">): Answer {
  const walk = (prefix: string): [number, string][] =>
    fs.readdirSync(`${root}/${prefix}`, { withFileTypes: true }).flatMap((entry): [number, string][] => {
      const name = prefix + entry.name;
      if (entry.isDirectory()) return walk(`${name}/`);
      const stats = name.endsWith(suffix) ? ifPresent(() => fs.statSync(`${root}/${name}`)) : undefined;
      return stats?.isFile() ? [[Math.floor(stats.mtimeMs), name]] : [];
    });
  const newestFirst = walk("").sort(([a], [b]) => b - a);
  return ["paths", joined(newestFirst.map((file) => file.join("\t")))];
}

export function lastLines(search: Search<"lines">): Answer {
  return withFile(search.path, "r", (fd) => page(linesFromEnd(fd, search), search.limit));
}

function* linesFromEnd(fd: number, search: Search<"lines">): Generator<Found> {
  window ??= Buffer.allocUnsafe(WINDOW);
  const [sought, ...others] = search.words;
  const pattern = sought ? new RegExp(sought.map((word) => word.replace(/\W/g, "\\$&")).join("|"), "g") : /[^\r\n]/g;
  const fits = (line: Buffer) =>
    others.every((group) => group.some((word) => line.includes(word))) &&
    !(search.without && line.includes(search.without));
  // One byte more shows whether a line starts right at `from`.
  const floor = Math.max(search.from - 1, 0);
  let isInsideLongLine = false;
  let size = WINDOW >> 6;
  for (let end = Math.min(search.to, fs.fstatSync(fd).size); end > floor;) {
    const start = Math.max(end - size, floor);
    const block = window.subarray(0, fs.readSync(fd, window, 0, end - start, start));
    const first = start === 0 && search.from === 0 ? 0 : block.indexOf(NEWLINE) + 1 || block.length;
    if (first >= block.length) {
      if (start === floor) return;
      if (size < WINDOW) {
        size *= 4;
        continue;
      }
      if (!isInsideLongLine && !sought) yield [start, Buffer.alloc(0)];
      isInsideLongLine = true;
      end = start;
      continue;
    }
    const text = block.toString("latin1", 0, isInsideLongLine ? block.lastIndexOf(NEWLINE) + 1 : block.length);
    const hits: Found[] = [];
    for (pattern.lastIndex = first; pattern.test(text);) {
      const lineStart = text.lastIndexOf("\n", pattern.lastIndex - 1) + 1;
      const lineEnd = (text.indexOf("\n", pattern.lastIndex) + 1 || text.length + 1) - 1;
      hits.push([start + lineStart, block.subarray(lineStart, lineEnd)]);
      pattern.lastIndex = lineEnd;
    }
    for (const hit of hits.reverse()) if (fits(hit[1])) yield hit;
    isInsideLongLine = false;
    end = start === floor && first > 0 ? floor : start + first;
  }
}

interface Sqlite {
  DatabaseSync: new (
    file: string,
    options: { readOnly: boolean },
  ) => { prepare(sql: string): { iterate(): Iterable<object> }; close(): void };
}

export function firstRows({ path, sql, limit }: Search<"rows">): Answer {
  if (!fs.existsSync(path)) return ["absent"];
  const host = process as { getBuiltinModule?: (name: string) => unknown };
  const sqlite = host.getBuiltinModule?.("node:sqlite") as Sqlite | undefined;
  if (!sqlite) return ["unreadable", "ENOSYS"];
  function* rows(module: Sqlite): Generator<Found> {
    const database = new module.DatabaseSync(path, { readOnly: true });
    try {
      const statement = database.prepare(sql);
      for (const row of statement.iterate()) {
        const [position, record] = Object.values(row) as unknown[];
        yield [Number(position), Buffer.from(String(record))];
      }
    } finally {
      database.close();
    }
  }
  try {
    return page(rows(sqlite), limit);
  } catch (error) {
    return ["unreadable", (error as Error).message];
  }
}

function page(records: Iterable<Found>, limit: number): Answer {
  const lines: Buffer[] = [];
  let size = 0;
  for (const [position, record] of records) {
    const line = Buffer.concat([Buffer.from(`${position}\t`), record, Buffer.of(NEWLINE)]);
    lines.push(line);
    size += line.length;
    if (size >= limit) break;
  }
  return ["file", Buffer.concat(lines)];
}
