// bulk.cjs: answers the queries about many files or large ones. Apart, since most runs have none.

import { cache, files, spans, stamps } from "./batch.ts";
import type { Answer, Query } from "./engine.ts";
import { firstRows, lastLines, recentFiles } from "./records.ts";
import { joined } from "./system.ts";
import { digests, scan, walk } from "./trees.ts";

export function readBulk(
  query: Exclude<Query, { kind: "read" | "settled" | "file" | "stat" | "dir" | "stdin" | "env" }>,
): Answer {
  switch (query.kind) {
    case "scan":
      return ["paths", joined(scan(query.root, query.word, query.skip))];
    case "walk":
      return ["paths", joined(walk(query.root, query.skip))];
    case "digests":
      return ["paths", joined(digests(query))];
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
  }
}
