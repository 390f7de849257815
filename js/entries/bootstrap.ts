import type { Compression, CompressOptions } from "../node/main.ts";
import { plankeep } from "./load.ts";

export function maybeCompressDecisions(planDir: string, options?: CompressOptions): Compression {
  return plankeep.compress("compress-decisions", planDir, options);
}

export function maybeCompressChangelog(planDir: string, options?: CompressOptions): Compression {
  return plankeep.compress("compress-changelog", planDir, options);
}

plankeep.runIfMain("bootstrap", "bootstrap.mjs");
