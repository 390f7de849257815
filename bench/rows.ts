// What is timed: one entry for each row of the main table.

import { pathToFileURL } from "node:url";
import type { Command } from "./measure.ts";
import { activePlan, closedPlan, closedPlans } from "./plans.ts";
import type { Project } from "./project.ts";
import { target } from "./report.ts";
import { givenTree, givenTreeWithEdit, smallRepository } from "./trees.ts";

export interface Row extends Command {
  name: string;
  /** Untimed, once for each tool. */
  setup?: (project: Project) => void;
  /** States the target for this row, and whether the two times meet it. */
  target?: (ours?: number, peer?: number) => string;
}

const VALID: Command = { args: script("validate-plan.mjs"), expect: /^(PASS:|Summary: 0 error)/m };

/** Exit 1 is also how a finished validation reports errors; its last line tells that from a crash. */
export const VALIDATE: Command = { ...VALID, expect: /^(PASS:|Summary: \d+ error)/m, exits: [0, 1] };

/** A signal that fails silently scores 0, so the verbose form must show the edit and the importers. */
export const BLAST_RADIUS: Command = {
  args: (project) => [project.script("blast-radius.mjs"), project.modified, "--verbose"],
  expect: /^radius:(LOW|MED|HIGH)\(.* loc=\d\(\+[1-9].* deps=[1-3]/,
};

export const ROWS: Row[] = [
  { name: "empty Node script", setup: (p) => p.write("empty.mjs", ""), args: () => ["empty.mjs"], expect: /^$/ },
  {
    name: "status",
    setup: activePlan,
    args: bootstrap("status"),
    expect: /^\[EXECUTE\] iter=1 /,
    target: (ours, peer) => `time ${target("at most", 1.15, ours, peer)}`,
  },
  { name: "resume", setup: activePlan, args: bootstrap("resume"), expect: /State: +EXECUTE/ },
  { name: "list", setup: activePlan, args: bootstrap("list"), expect: /\(1 total\)/ },
  { name: "new", beforeEach: (p) => p.clear(), args: bootstrap("new", "Fix the export"), expect: /^Initialized / },
  { name: "close", beforeEach: fresh(activePlan), args: bootstrap("close"), expect: /^Closed plan/m },
  {
    name: "reset-attempts",
    beforeEach: fresh(activePlan),
    args: bootstrap("reset-attempts"),
    expect: /^Fix Attempts reset/,
  },
  {
    name: "retire",
    beforeEach: fresh((p) => {
      closedPlan(p);
      p.write("src/csv.js", `// DECISION ${p.planId}/D-001: numbers stay bare\n`);
    }),
    args: (p) => [p.script("bootstrap.mjs"), "retire", p.planId],
    expect: /\[STALE\]: 1 across 1 file/,
  },
  { name: "validate", setup: activePlan, ...VALID },
  {
    name: "validate --pre-step",
    setup: activePlan,
    args: script("validate-plan.mjs", "--pre-step"),
    expect: /^GATE:PASS/,
  },
  { name: "emit-state", args: script("emit-state.mjs", "--state", "execute"), expect: /\S/ },
  { name: "emit-template", args: script("emit-template.mjs", "--name", "plan"), expect: /\S/ },
  { name: "banner", args: bootstrap("banner"), expect: /\S/ },
  compression("maybeCompressDecisions", { decisions: 70 }),
  compression("maybeCompressChangelog", { edits: 250 }),
  { name: "blast-radius, small repository", setup: smallRepository, ...BLAST_RADIUS },
  { name: "list, 1,000 plans", setup: (p) => closedPlans(p, 1000), args: bootstrap("list"), expect: /\(1000 total\)/ },
  {
    // Each run leaves one more plan. Rebuilding them all would leave the disk busy during the timed run.
    name: "close, 1,000 plans",
    setup: (p) => closedPlans(p, 1000),
    beforeEach: activePlan,
    args: bootstrap("close"),
    expect: /^Closed plan/m,
  },
  { name: "validate, 100,000-line changelog", setup: (p) => activePlan(p, { edits: 100_000 }), ...VALID },
  {
    name: "validate, source tree",
    setup: givenTree,
    ...VALIDATE,
    target: (ours, peer) => `speed ${target("at least", 7.5, peer, ours)}`,
  },
  { name: "blast-radius, source tree", setup: givenTreeWithEdit, ...BLAST_RADIUS },
];

function script(name: string, ...args: string[]): Command["args"] {
  return (project) => [project.script(name), ...args];
}

function bootstrap(...args: string[]): Command["args"] {
  return script("bootstrap.mjs", ...args);
}

function fresh(setup: (project: Project) => void): (project: Project) => void {
  return (project) => {
    project.clear();
    setup(project);
  };
}

/** An export of bootstrap.mjs, called as prompts call it, on a file just over its threshold. */
function compression(name: string, size: Parameters<typeof activePlan>[1]): Row {
  return {
    name,
    beforeEach: fresh((project) => activePlan(project, size)),
    args: (project) => {
      const url = JSON.stringify(pathToFileURL(project.script("bootstrap.mjs")).href);
      return ["-e", `import(${url}).then((m) => console.log(JSON.stringify(m.${name}("${project.planDir}"))))`];
    },
    expect: /"compressed":true/,
  };
}
