// A throwaway folder in which one tool runs.

import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Bench, Tool } from "./options.ts";

export class Project {
  readonly bench: Bench;
  readonly tool: Tool;
  readonly dir: string;
  /** Its home folder, seen from `dir`, so that no run reads the real one. */
  readonly home = ".home";
  /** The plan that setup made last. */
  planId = "";
  /** The source file that setup modified. */
  modified = "";

  constructor(bench: Bench, tool: Tool) {
    this.bench = bench;
    this.tool = tool;
    this.dir = mkdtempSync(join(bench.scratch, `${tool.name}-`));
  }

  get planDir(): string {
    return `plans/${this.planId}`;
  }

  script(name: string): string {
    return join(this.tool.scripts, name);
  }

  path(relative: string): string {
    return join(this.dir, relative);
  }

  read(relative: string): string {
    return readFileSync(this.path(relative), "utf8");
  }

  write(relative: string, text: string): void {
    mkdirSync(dirname(this.path(relative)), { recursive: true });
    writeFileSync(this.path(relative), text);
  }

  append(relative: string, text: string): void {
    writeFileSync(this.path(relative), text, { flag: "a" });
  }

  /** Writes in batches, because a parent with a large heap is slower to start every later child. */
  appendEach(relative: string, count: number, item: (index: number) => string): void {
    for (let start = 0; start < count; start += 1000) {
      const batch = Array.from({ length: Math.min(1000, count - start) }, (_, offset) => item(start + offset));
      this.append(relative, batch.join(""));
    }
  }

  clear(): void {
    rmSync(this.dir, { recursive: true, force: true });
    mkdirSync(this.dir);
  }
}
