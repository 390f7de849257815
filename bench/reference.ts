// What the reference task's bookkeeping costs an agent, in tool calls and in bytes read.

import { dirname } from "node:path";
import { type Bench, isSelected } from "./options.ts";
import { Project } from "./project.ts";
import { FILES, LIMITS, runReferenceTask } from "./reference-task.mjs";
import { printRow, printTableHead } from "./report.ts";
import { runNode } from "./run.ts";
import { commitAll } from "./trees.ts";

/** Counted from iterative-planner 2.57.2's instructions, since a model and no program carries them out. */
const PEER = { calls: 203, skillBytes: 68_702, bytes: 190_549 };
const MEASURES = [
  ["calls", "Bookkeeping calls"],
  ["skillBytes", "Bytes read before any work"],
  ["bytes", "Bytes read in all"],
] as const;

/** Returns whether the table was selected. */
export function reference(bench: Bench): boolean {
  if (!isSelected(bench, "reference task")) return false;
  const project = new Project(bench, bench.ours);
  for (const [path, text] of Object.entries(FILES)) project.write(path, text);
  commitAll(project);
  const cost = runReferenceTask({
    skill: dirname(bench.ours.scripts),
    read: (path) => project.read(path),
    write: (path, text) => project.write(path, text),
    plankeep(args, exit) {
      const printed = runNode(project, [project.script("plankeep.cjs"), ...args], { expect: /\S/, exits: [exit] });
      return printed.stdout + printed.stderr;
    },
  });
  printTableHead("Reference task", "Ours", "Limit", "Peer (counted from its instructions)");
  for (const [key, label] of MEASURES) {
    printRow(label, ...[cost, LIMITS, PEER].map((figures) => figures[key].toLocaleString("en-US")));
  }
  const expect = /^(PASS:|Summary: 0 error).*/m;
  const { stdout } = runNode(project, [`${bench.peer.scripts}/validate-plan.mjs`, cost.planId], { expect });
  console.log(`\nThe peer's validator on the resulting plan: ${expect.exec(stdout)?.[0]}`);
  return true;
}
