// `status` on each format, and `catchup` beside planning-with-files.

import { existsSync } from "node:fs";
import { join } from "node:path";
import { type Command, medianTimes, peakMegabytes, runOnce } from "./measure.ts";
import { type Bench, isSelected } from "./options.ts";
import { activePlan } from "./plans.ts";
import { Project } from "./project.ts";
import { figure, printRow, printTableHead, ratio } from "./report.ts";

const TRANSCRIPT_BYTES = 200e6;
const FIVE = [1, 2, 3, 4, 5];

const plankeep =
  (...args: string[]): Command["args"] =>
  (project) => [project.script("plankeep.cjs"), ...args];

function create(project: Project, ...args: string[]): void {
  runOnce({ project, command: { args: plankeep(...args), expect: /\S/ } });
}

const FORMATS: Record<string, (project: Project) => void> = {
  iterative: activePlan,
  phases: (project) => create(project, "new", "--format", "phases", "Fix the export"),
  steps: (project) =>
    create(project, "new", "--format", "steps", "Fix the export", ...FIVE.flatMap((n) => ["--step", `Part ${n}`])),
  review: (project) => create(project, "review", "Fix the export"),
  "iterative again, for the noise": activePlan,
};

/** Returns whether the table was selected. */
export function statusByFormat(bench: Bench): boolean {
  if (!isSelected(bench, "status by format")) return false;
  const trials = Object.entries(FORMATS).map(([format, setup]) => {
    const project = new Project(bench, bench.ours);
    setup(project);
    return { format, project, command: { args: plankeep("status"), expect: /^\[(PLAN|EXECUTE)\] / } };
  });
  const times = medianTimes(trials, bench.runs);
  printTableHead("`plankeep status` by format", "Ours (ms)", "÷ iterative");
  trials.forEach(({ format }, index) => printRow(format, figure(times[index]), ratio(times[index], times[0])));
  return true;
}

/** Returns whether the table was selected. The peer is timed when `--light-peer` gives its checkout. */
export function catchup(bench: Bench): boolean {
  if (!isSelected(bench, "catchup")) return false;
  const script = bench.lightPeer && join(bench.lightPeer, "skills/planning-with-files/scripts/session-catchup.py");
  if (script && !existsSync(script)) throw new Error(`there is no ${script}`);
  printTableHead("`catchup`, 200 MB transcript", "Ours (ms)", "Peer (ms)", "Peer ÷ ours", "Ours (MB)");
  for (const [name, place] of [
    ["plan written near its end", 0.99],
    ["plan written at its start", 0],
  ] as const) {
    const project = new Project(bench, bench.ours);
    writeTranscript(project, place);
    const expect = /no, use postgres/;
    const commands: Command[] = [{ args: plankeep("catchup"), expect }];
    if (script) commands.push({ program: "python3", args: () => [script, project.dir], expect });
    const trials = commands.map((command) => ({ project, command }));
    const [ours, peer] = medianTimes(trials, Math.min(bench.runs, 5));
    printRow(name, figure(ours), figure(peer), ratio(peer, ours), figure(trials.slice(0, 1).map(peakMegabytes)[0]));
    project.clear();
  }
  return true;
}

/** A Claude Code session of reads, commands and their output. `place` is how far in the plan is written. */
function writeTranscript(project: Project, place: number): void {
  const record = (type: string, content: unknown) =>
    `${JSON.stringify({ type, cwd: project.dir, message: { role: type, content } })}\n`;
  const call = (id: string, name: string, input: object) =>
    record("assistant", [{ type: "tool_use", id, name, input }]);
  const output = "export function total(rows) { return rows.reduce((sum, row) => sum + row.price, 0); }\n".repeat(40);
  const turn = (index: number) =>
    record("assistant", [{ type: "text", text: `Next I will look at how part ${index} adds up its rows.` }]) +
    call(`t${index}`, "Bash", { command: `cat src/part${index}.js` }) +
    record("user", [{ type: "tool_result", tool_use_id: `t${index}`, content: output }]);
  const turns = Math.ceil(TRANSCRIPT_BYTES / turn(10_000).length);
  const write = call("w", "Write", { file_path: project.path("task_plan.md"), content: "…" });
  const file = `${project.home}/.claude/projects/${project.dir.replace(/[^A-Za-z0-9]/g, "-")}/session.jsonl`;
  project.write("task_plan.md", "### Phase 1: Export\n- **Status:** in_progress\n");
  project.write(file, "");
  project.appendEach(file, turns, (index) => (index === Math.floor(turns * place) ? write : "") + turn(index));
  project.append(file, record("user", "no, use postgres for the export queue"));
}
