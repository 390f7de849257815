// Source trees to run on: a small made-up repository, and a copy of the one given.

import { cpSync, lstatSync } from "node:fs";
import { join, parse } from "node:path";
import { activePlan, newPlan } from "./plans.ts";
import type { Project } from "./project.ts";
import { git } from "./run.ts";

const SOURCE_EXTENSION = /\.(py|rb|[cm]?js|[jt]sx?|go|rs|[ch](pp)?|java|kt)$/;
const IMPORT = /(?:\bfrom|\brequire\(|^import|^#include) *["']([^"'\n]+)|^[ \t]*(?:from|import|use) +([\w.:]+)/gm;

export function smallRepository(project: Project): void {
  project.write("src/csv.js", "export const separator = ',';\n");
  for (let n = 0; n < 20; n++) project.write(`src/part${n}.js`, `import { separator } from "./csv.js";\n`);
  activePlan(project);
  commitAll(project);
  modify(project, "src/csv.js");
}

/** Files of 2 kB in folders of 50. One in a hundred imports the edited file, and has an anchor. */
export function madeUpTree(project: Project, files: number): void {
  const body = "export const total = (rows) => rows.reduce((sum, row) => sum + row.price, 0);\n".repeat(26);
  project.write("src/csv.js", "export const separator = ',';\n");
  activePlan(project);
  const head = `import { separator } from "../csv.js";\n// DECISION ${project.planId}/D-001: numbers stay bare\n`;
  for (let n = 0; n < files; n++) {
    project.write(`src/group${Math.floor(n / 50)}/part${n}.js`, `${n % 100 ? "" : head}// Part ${n}\n${body}`);
  }
  commitAll(project);
  modify(project, "src/csv.js");
}

/** Makes the project a repository that holds its files, and in which a tool can commit. */
export function commitAll(project: Project): void {
  git(project, "init", "--quiet");
  git(project, "config", "user.name", "bench");
  git(project, "config", "user.email", "bench@example.invalid");
  git(project, "config", "commit.gpgsign", "false");
  git(project, "config", "gc.auto", "0");
  git(project, "add", "--all");
  git(project, "commit", "--quiet", "--no-verify", "--allow-empty", "-m", "Start");
}

/** A copy of the given tree, with a new plan. Nothing in the copy may lead back to the original. */
export function givenTree(project: Project): void {
  const { tree } = project.bench;
  if (!lstatSync(join(tree, ".git"), { throwIfNoEntry: false })?.isDirectory()) {
    throw new Error(`${tree} must be the root of a git clone, with its own .git folder`);
  }
  const filter = (path: string): boolean => !lstatSync(path).isSymbolicLink();
  cpSync(tree, project.dir, { recursive: true, preserveTimestamps: true, filter });
  // The copies have new inodes, so git would otherwise hash every file in every timed run.
  git(project, "update-index", "-q", "--refresh");
  newPlan(project);
}

export function givenTreeWithEdit(project: Project): void {
  givenTree(project);
  modify(project, mostImported(project));
}

function modify(project: Project, path: string): void {
  project.appendEach(path, 30, (n) => `added_${n} = ${n};\n`);
  project.modified = path;
}

/** The tracked source file whose stem ends an import path in the most files. A shared stem names no one file. */
function mostImported(project: Project): string {
  const sources = git(project, "ls-files", "-z")
    .split("\0")
    .filter((path) => SOURCE_EXTENSION.test(path) && lstatSync(project.path(path), { throwIfNoEntry: false }));
  const owners = tally(sources.map((path) => parse(path).name));
  const importers = tally(sources.flatMap((path) => importedStems(project.read(path))));
  const score = (path: string): number => importers.get(parse(path).name) ?? 0;
  const best = sources
    .filter((path) => owners.get(parse(path).name) === 1 && score(path) > 0)
    .sort((a, b) => score(b) - score(a))
    .find((path) => hasCommittedBlob(project, path));
  if (!best) throw new Error(`no committed source file of ${project.bench.tree} is imported by another`);
  return best;
}

function importedStems(source: string): string[] {
  const stems = [...source.matchAll(IMPORT)].flatMap(([, quoted, dotted]) => {
    const segments = quoted ? quoted.replace(SOURCE_EXTENSION, "").split("/") : (dotted ?? "").split(/[.:]+/);
    // A lone name is most often a library.
    return segments.length > 1 ? segments.slice(-1) : [];
  });
  return [...new Set(stems)];
}

/** A clone may lack some blobs, and such a file cannot be diffed. */
function hasCommittedBlob(project: Project, path: string): boolean {
  try {
    git(project, "cat-file", "-e", `HEAD:${path}`);
    return true;
  } catch {
    return false;
  }
}

function tally(keys: string[]): Map<string, number> {
  const counts = new Map<string, number>();
  for (const key of keys) counts.set(key, (counts.get(key) ?? 0) + 1);
  return counts;
}
