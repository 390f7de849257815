// Time and peak memory of a command.

import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Project } from "./project.ts";
import { type Outcome, runNode } from "./run.ts";

export interface Command extends Outcome {
  /** Node's arguments. */
  args: (project: Project) => string[];
  /** Untimed, before every run: for a command that changes what it runs on. */
  beforeEach?: (project: Project) => void;
}

export interface Trial {
  project: Project;
  command: Command;
}

/** The median of each trial. They take turns, so that a change in the machine's load reaches them all. */
export function medianTimes(trials: Trial[], runs: number): number[] {
  const series = trials.map((trial) => ({ trial, times: [] as number[] }));
  for (const trial of trials) runOnce(trial); // warm-up
  for (let round = 0; round < runs; round++) {
    for (const { trial, times } of round % 2 ? [...series].reverse() : series) times.push(runOnce(trial).ms);
  }
  return series.map(({ times }) => median(times));
}

export function runOnce({ project, command }: Trial, nodeArgs: string[] = []): { ms: number; stdout: string } {
  command.beforeEach?.(project);
  return runNode(project, [...nodeArgs, ...command.args(project)], command);
}

// On Linux a child's peak starts at its parent's size, so the measured process gets a small parent of its own.
const RELAY = `process.exitCode = require("child_process")
  .spawnSync(process.execPath, process.argv.slice(2), { stdio: "inherit" }).status ?? 128;`;

const PRELOAD = `process.on("exit", () =>
  require("fs").writeFileSync(__dirname + "/peak", String(process.resourceUsage().maxRSS)));`;

/** In a run of its own, because the preload costs time. Children, such as git, are not counted. */
export function peakMegabytes(trial: Trial): number {
  const inScratch = (name: string): string => join(trial.project.bench.scratch, name);
  writeFileSync(inScratch("relay.cjs"), RELAY);
  writeFileSync(inScratch("preload.cjs"), PRELOAD);
  rmSync(inScratch("peak"), { force: true });
  runOnce(trial, [inScratch("relay.cjs"), "--require", inScratch("preload.cjs")]);
  return (Number(readFileSync(inScratch("peak"), "utf8")) * 1024) / 1e6;
}

/** The engine indexes no file younger than two seconds. */
export function letFilesSettle(): void {
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 3500);
}

export function median(values: number[]): number {
  const sorted = [...values].sort((a, b) => a - b);
  const middle = sorted.slice((sorted.length - 1) >> 1, (sorted.length >> 1) + 1);
  return middle.reduce((sum, value) => sum + value) / middle.length;
}
