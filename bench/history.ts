// `recall`, `new` and `status` in a project with a long history.

import { rmSync } from "node:fs";
import { type Command, letFilesSettle, medianTimes, peakMegabytes } from "./measure.ts";
import { type Bench, isSelected } from "./options.ts";
import { activePlan } from "./plans.ts";
import { Project } from "./project.ts";
import { figure, printRow, printTableHead, ratio } from "./report.ts";

const PLANS = 1000;
const VOCABULARY = 30_000;
const SYLLABLES = "ba ce di fo gu ha je ki lo mu na pe ri so tu va we xi yo zu".split(" ");

/** Returns whether it was selected. */
export function history(bench: Bench): boolean {
  if (!isSelected(bench, "history recall new status")) return false;
  const [long, short] = [new Project(bench, bench.ours), new Project(bench, bench.ours)];
  const bytes = writeHistory(long);
  for (const project of [long, short]) activePlan(project);
  letFilesSettle();

  const plankeep = (expect: RegExp, ...args: string[]): Command => ({
    args: (project) => [project.script("plankeep.cjs"), ...args],
    expect,
  });
  const words = `${[3, 40, 300, 900].map(word).join(" ")} webhook signature`;
  const recall = plankeep(/webhook signatures/, "recall", words);
  const forget = (project: Project) => rmSync(project.path("plans/.local/recall"), { recursive: true, force: true });
  const undo = (project: Project) => {
    const made = project.read("plans/.current_plan").trim();
    if (made !== project.planId) rmSync(project.path(`plans/${made}`), { recursive: true });
    project.write("plans/.current_plan", project.planId);
  };
  const create = plankeep(/webhook signatures/, "new", "--keep", `Verify webhook signatures in ${word(40)}`);
  const status = { ...plankeep(/EXECUTE/, "status"), beforeEach: undo };
  short.write("empty.cjs", "");
  const rows: [string, Project, Command][] = [
    ["Empty script", short, { args: () => ["empty.cjs"], expect: /^$/ }],
    ["`status`, one plan", short, status],
    ["`status`", long, status],
    ["`recall`", long, { ...recall, beforeEach: undo }],
    ["`new`", long, { ...create, beforeEach: undo }],
  ];
  const trials = rows.map(([, project, command]) => ({ project, command }));
  const times = medianTimes(trials, bench.runs);

  console.log(`\nThe history has ${PLANS} plans, with ${figure(bytes / 1e6)} MB to search.`);
  printTableHead("Command", "Time (ms)", "To an empty script", "Memory (MB)");
  const print = (name: string, ms: number | undefined, megabytes: number) =>
    printRow(name, figure(ms), ratio(ms, times[0]), figure(megabytes));
  trials.forEach((trial, n) => print(rows[n]?.[0] ?? "", times[n], peakMegabytes(trial)));
  const cold = { project: long, command: { ...recall, beforeEach: forget } };
  print("`recall`, no index yet", medianTimes([cold], Math.min(bench.runs, 5))[0], peakMegabytes(cold));
  return true;
}

function word(rank: number): string {
  const digits = (rank + 400).toString(SYLLABLES.length).split("");
  return digits.map((digit) => SYLLABLES[parseInt(digit, SYLLABLES.length)]).join("");
}

/** Words follow Zipf's law. The files' sizes are near those of dl_techniques' plans. Returns their sum. */
function writeHistory(project: Project): number {
  let [seed, bytes] = [1, 0];
  const random = () => (seed = (seed * 48_271) % 2_147_483_647) / 2_147_483_647;
  const words = Array.from({ length: VOCABULARY }, (_, rank) => word(rank));
  const any = () => words[Math.floor(VOCABULARY ** random()) - 1];
  const times = (count: number, make: (n: number) => string) =>
    Array.from({ length: count }, (_, n) => make(n)).join("");
  const file = () => `src/${any()}/${any()}.py`;
  const sentence = () =>
    `${times(6, () => `${any()} ${any()} the ${any()} `)}\`${any()}_${any()}\` in \`${file()}:12\`.`;
  const bullets = (count: number) => times(count, () => `- ${sentence()}\n`);
  const fields = () => times(4, (n) => `**${["Context", "Decision", "Trade-off", "Reasoning"][n]}**: ${sentence()}\n`);
  const change = () =>
    `2025-01-01T12:00:00Z | iter-1/step-1 | 4be1c07 | ${file()} | EDIT(+5,-3) | radius:LOW(1) | D-001`;

  for (let plan = 0; plan < PLANS; plan++) {
    const wanted = plan === 30 ? "- Verify webhook signatures before parsing\n" : "";
    const files = {
      "state.md": `# Current State: CLOSE\n## Fix Attempts\n- (none)\n## Transition History:\n${bullets(6)}`,
      "findings.md": `# Findings\n## Index\n${bullets(5)}${wanted}## Key Constraints\n${bullets(14)}`,
      "findings/a.md": `# ${any()}\n## Key Findings\n${bullets(18)}`,
      "findings/b.md": `# ${any()}\n## Key Findings\n${bullets(18)}`,
      "decisions.md": `# Decision Log\n${times(7, (n) => `\n## D-00${n + 1} | PLAN | 2025-01-01\n${fields()}`)}`,
      "summary.md": `# Summary\n## Outcome\n${bullets(20)}`,
      "changelog.md": times(10, () => `${change()} | ${any()} ${any()}\n`),
    };
    for (const [name, text] of Object.entries(files)) {
      project.write(`plans/plan-2025-01-01T120000-${String(plan).padStart(8, "0")}/${name}`, text);
      bytes += text.length;
    }
  }
  return bytes;
}
