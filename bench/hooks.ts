// A hook's time beside an empty script's, and the bytes that hooks add to a conversation.

import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { type Command, medianTimes, runOnce } from "./measure.ts";
import { type Bench, isSelected } from "./options.ts";
import { activePlan, closedPlans } from "./plans.ts";
import { Project } from "./project.ts";
import { figure, printRow, printTableHead, ratio, target } from "./report.ts";
import { git } from "./run.ts";
import { commitAll } from "./trees.ts";

const SESSION = { CLAUDE_CODE_SESSION_ID: "bench" };
const SOURCE = "export const quote = (cell) => (cell.includes(',') ? JSON.stringify(cell) : cell);\n".repeat(100);
const SILENT = /^$/;
/** What each prints for a bound conversation. */
const EVENTS = {
  SessionStart: /Goal: /,
  UserPromptSubmit: /=== plan /,
  PreToolUse: SILENT,
  PostToolUse: /^$|edits since/,
  Stop: SILENT,
};
/** Ten turns, each a prompt, these calls and a stop. The conversation is compacted once, half way. */
const TURN = ["Read", "Grep", "Read", "Edit", "Bash", "Glob", "Read", "Edit", "Write", "Bash"];

function hook(project: Project, event: string, expect: RegExp, tool = "Edit"): Command {
  const call = { tool_name: tool, tool_input: { file_path: project.path("src/csv.js") } };
  const input = JSON.stringify({ session_id: "bench", cwd: project.dir, source: "compact", ...call });
  return { args: () => [project.script("plankeep.cjs"), "hook", "--host", "claude", event], input, expect };
}

function plankeep(project: Project, ...args: string[]): void {
  runOnce({ project, command: { args: () => [project.script("plankeep.cjs"), ...args], expect: /\S/, env: SESSION } });
}

function repository(bench: Bench, format?: string, closed = 0): Project {
  const project = new Project(bench, bench.ours);
  git(project, "init", "--quiet");
  project.write("empty.cjs", "");
  if (closed > 0) closedPlans(project, closed);
  if (format === "iterative") {
    project.write("src/csv.js", SOURCE);
    activePlan(project);
    commitAll(project);
    plankeep(project, "approve");
    project.append("src/csv.js", "// Half of a step.\n");
  } else if (format) {
    plankeep(project, "new", "--format", format, "Fix the export");
  }
  return project;
}

/** Returns whether the table was selected. */
export function hookTimes(bench: Bench): boolean {
  if (!isSelected(bench, "hook times")) return false;
  const none = repository(bench);
  const projects = [
    none,
    repository(bench, "iterative"),
    repository(bench, "phases"),
    repository(bench, "iterative", 999),
  ];
  const trials = Object.entries(EVENTS).flatMap(([event, expect]) =>
    projects.map((project) => ({ project, command: hook(project, event, project === none ? SILENT : expect) })),
  );
  const empty = { project: none, command: { args: () => ["empty.cjs"], expect: SILENT } };
  const [floor, ...times] = medianTimes([empty, ...trials], bench.runs);
  console.log(`\nAn empty Node script takes ${figure(floor)} ms.`);
  console.log(`The target for the slowest hook is ${target("at most", 2, Math.max(...times), floor)}.`);
  printTableHead("Hook ÷ empty script", "No plan", "Iterative plan", "Three-file plan", "With 1,000 plans");
  for (const event of Object.keys(EVENTS)) {
    printRow(event, ...times.splice(0, projects.length).map((ms) => ratio(ms, floor)));
  }
  return true;
}

/** Returns whether the table was selected. The peer is counted when `--light-peer` gives its checkout. */
export function hookBytes(bench: Bench): boolean {
  if (!isSelected(bench, "hook bytes")) return false;
  const project = repository(bench, "phases");
  plankeep(project, "install", "--host", "claude");
  const ours = conversation(project, JSON.parse(project.read(".claude/settings.json")).hooks, (_, event, tool) =>
    hook(project, event, /^/, tool),
  );
  const skill = bench.lightPeer && join(bench.lightPeer, "skills/planning-with-files");
  if (skill && !existsSync(skill)) throw new Error(`there is no ${skill}`);
  const peer = !skill
    ? undefined
    : conversation(project, peerHooks(skill), (line) => {
        return { program: "sh", args: () => ["-c", line], env: { CLAUDE_SKILL_DIR: skill }, expect: /^/ };
      });
  printTableHead("100 tool calls on one three-file plan", "Ours", "Peer", "Peer ÷ ours");
  printRow("hooks fired", figure(ours.fired), figure(peer?.fired), ratio(peer?.fired, ours.fired));
  printRow("bytes printed", figure(ours.bytes), figure(peer?.bytes), ratio(peer?.bytes, ours.bytes));
  return true;
}

type Hooks = Record<string, { matcher?: string; hooks: { command: string }[] }[]>;

/** The hooks in the frontmatter of the peer's SKILL.md, which has one for each event. */
function peerHooks(skill: string): Hooks {
  const entries = readFileSync(join(skill, "SKILL.md"), "utf8").matchAll(
    /^ {2}(\w+):\n(?: +- matcher: "(.*)"\n)?.*hooks:\n.*\n +command: (".*")$/gm,
  );
  return Object.fromEntries(
    [...entries].map(([, event, matcher, line = ""]) => [event, [{ matcher, hooks: [{ command: JSON.parse(line) }] }]]),
  );
}

function conversation(
  project: Project,
  hooks: Hooks,
  command: (line: string, event: string, tool?: string) => Command,
) {
  const total = { fired: 0, bytes: 0 };
  const fire = (event: string, tool?: string) => {
    const groups = (hooks[event] ?? []).filter(({ matcher }) => !tool || matcher?.split("|").includes(tool));
    for (const { command: line } of groups.flatMap((group) => group.hooks)) {
      total.fired++;
      total.bytes += Buffer.byteLength(runOnce({ project, command: command(line, event, tool) }).stdout);
    }
  };
  for (let turn = 0; turn < 10; turn++) {
    if (turn === 5) fire("PreCompact");
    if (turn % 5 === 0) fire("SessionStart");
    fire("UserPromptSubmit");
    for (const tool of TURN) ["PreToolUse", "PostToolUse"].forEach((event) => fire(event, tool));
    fire("Stop");
  }
  if (total.bytes === 0) throw new Error("the hooks printed nothing");
  return total;
}
