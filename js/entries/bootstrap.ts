import { runIfMain } from "../node/cli.ts";
import { run, runSync } from "../node/driver.ts";
import type { Program } from "../node/engine.ts";

interface CompressOptions {
  threshold?: number;
  dryRun?: boolean;
}

interface Compression {
  compressed: boolean;
  beforeLines: number;
  afterLines: number;
  elidedCount?: number;
  reason: string;
}

export function maybeCompressDecisions(planDir: string, options?: CompressOptions): Compression {
  return compress("compress-decisions", planDir, options);
}

export function maybeCompressChangelog(planDir: string, options?: CompressOptions): Compression {
  return compress("compress-changelog", planDir, options);
}

function compress(program: Program, planDir: string, { threshold, dryRun }: CompressOptions = {}): Compression {
  const limit = threshold === undefined ? "" : String(Math.floor(Math.min(threshold, Number.MAX_SAFE_INTEGER)));
  const { stdout, stderr, code } = runSync(program, [planDir, limit, dryRun ? "dry-run" : ""]);
  if (code !== 0) throw new Error(stderr.trim());
  return JSON.parse(stdout) as Compression;
}

runIfMain("bootstrap", run);
