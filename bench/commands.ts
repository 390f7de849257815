// Each of plankeep's own commands, on a usual plan and on a large one.

import { medianTimes, peakMegabytes, runOnce } from "./measure.ts";
import { type Bench, isSelected } from "./options.ts";
import { Project } from "./project.ts";
import { figure, printRow, printTableHead } from "./report.ts";
import { after, CHECK, onLastStep, planned, restore, sources, type Stage } from "./stages.ts";

const SIZES = [5, 500];
/** These have tables of their own. */
const ELSEWHERE = ["run", "catchup", "hook"];
/** Stands for the plan's id. */
const ID = "<id>";

const stepsDone = after(onLastStep, ["step", "done", ...CHECK]);
const reflecting = after(stepsDone, ["go", "reflect"]);
const verified = after(reflecting, ["verify", "all", ...CHECK]);
const closed = after(verified, ["go", "close"]);
const noted = after(onLastStep, ["lesson", "Quote each cell"]);
const installed = after(onLastStep, ["install", "--host", "claude"]);
const phases = after(sources, ["import", "notes.md"]);
const stepPlan = after(sources, ["import", "notes.md", "--format", "steps"]);

/** The stage that it starts from, its arguments, and what it prints when it has done its work. */
const COMMANDS: [Stage, string[], RegExp][] = [
  [sources, ["new", "Fix the export"], /EXPLORE/],
  [onLastStep, ["status"], /^\[EXECUTE\] /],
  [onLastStep, ["next"], /Not yet committed: src/],
  [onLastStep, ["resume"], /Findings:/],
  [onLastStep, ["finding", "Quoting", "-m", "See src/part1.js:1"], /^Finding 4 /],
  [onLastStep, ["decide", "Double each quote", "--cost", "a scan"], /D-002/],
  [onLastStep, ["lesson", "Quote each cell"], /LESSONS/],
  [onLastStep, ["recall", "quote when needed"], /Quote when needed/],
  [stepsDone, ["why", "src/part1.js"], /Mend/],
  [planned, ["approve"], /EXECUTE/],
  [onLastStep, ["step", "done", ...CHECK], /^Commit [0-9a-f]{7}/m],
  [onLastStep, ["step", "fail", "-m", "It threw"], /fix/],
  [stepsDone, ["go", "reflect"], /REFLECT/],
  [reflecting, ["verify", "all", ...CHECK], /PASS/],
  [verified, ["report"], /PASS/],
  [verified, ["go", "close"], /^Closed .*3 of 3/],
  [onLastStep, ["view", "--export", "plan.html"], /plan\.html/],
  [onLastStep, ["comments"], /comment/],
  [onLastStep, ["checkpoint"], /cp-001/],
  [onLastStep, ["rollback", "--uncommitted"], /src\/part/],
  [noted, ["undo"], /lesson/],
  [onLastStep, ["pause"], /[Pp]aused/],
  [onLastStep, ["list"], /\[EXECUTE\]/],
  [onLastStep, ["use", ID], /plan-/],
  [onLastStep, ["close"], /^Abandoned/],
  [closed, ["retire", ID], /[Rr]etired/],
  [onLastStep, ["validate"], /is valid/],
  [onLastStep, ["explain", "anchor-orphan"], /DECISION/],
  [stepsDone, ["tidy"], /\S/],
  [onLastStep, ["config"], /Commits/],
  [phases, ["attest"], /[0-9a-f]{12}/],
  [phases, ["ledger", "note", "Looked at the writer"], /\S/],
  [stepPlan, ["revise", "add", "Write the header"], /\S/],
  [phases, ["step", "done", ...CHECK], /done/],
  [planned, ["review", "--active"], /reviewer/],
  [sources, ["import", "notes.md"], /\.planning/],
  [phases, ["promote"], /plans\/plan-/],
  [onLastStep, ["install", "--host", "claude"], /settings/],
  [installed, ["doctor"], /SessionStart/],
  [installed, ["uninstall", "--host", "claude"], /^Took out/],
];

/** Returns whether any row was selected. */
export function commands(bench: Bench): boolean {
  const nameOf = (stage: Stage, [name, word = ""]: string[]) =>
    `${name}${["step", "go"].includes(name ?? "") ? ` ${word}` : ""}${stage === phases ? ", three-file" : ""}`;
  const rows = COMMANDS.filter(([stage, args]) => isSelected(bench, `plankeep ${nameOf(stage, args)}`));
  if (rows.length === 0) return false;
  requireEveryCommand(bench);
  printTableHead("`plankeep`", ...["ms", "MB"].flatMap((unit) => SIZES.map((size) => `${size} steps (${unit})`)));
  for (const [stage, args, expect] of rows) {
    const trials = SIZES.map((steps) => ({
      project: new Project(bench, bench.ours),
      command: {
        args: (p: Project) => [p.script("plankeep.cjs"), ...args.map((word) => (word === ID ? p.planId : word))],
        beforeEach: (p: Project) => restore(p, stage, steps),
        expect,
        // `doctor` fails where the host has not trusted the folder.
        exits: args[0] === "doctor" ? [0, 1] : [0],
      },
    }));
    const times = medianTimes(trials, Math.min(bench.runs, 5));
    printRow(nameOf(stage, args), ...[...times, ...trials.map(peakMegabytes)].map(figure));
  }
  return true;
}

function requireEveryCommand(bench: Bench): void {
  const project = new Project(bench, bench.ours);
  const help = runOnce({ project, command: { args: () => [project.script("plankeep.cjs"), "--help"], expect: /new/ } });
  const timed = [...ELSEWHERE, ...COMMANDS.map(([, [name]]) => name)];
  const missing = [...help.stdout.matchAll(/^ {2}(\w+) /gm)].filter(([, name]) => !timed.includes(name));
  if (missing.length > 0) throw new Error(`no row times ${missing.map(([, name]) => name).join(", ")}`);
}
