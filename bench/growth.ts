// How validation time grows on the inputs that take the peer more than linear time.

import { medianTimes, runOnce, type Trial } from "./measure.ts";
import { type Bench, isSelected, type Tool } from "./options.ts";
import { newPlan } from "./plans.ts";
import { Project } from "./project.ts";
import { figure, printRow, printTableHead, ratio } from "./report.ts";
import { VALIDATE } from "./rows.ts";

const ANCHOR = "DECISION plan-2025-01-01T120000-0badc0de/D-001: keep this";

/** Multiples of the peer's size, large enough for our time to rise above start-up. */
const SCALES = [10, 20, 40];

/** A file of `head`, `unit` many times, and `last`: an anchor that is reported only if all of it was parsed. */
interface Input {
  name: string;
  file: string;
  head: string;
  unit: string;
  last: string;
  /** The one size that the peer is given; it needs seconds even for that. */
  peerSize: number;
}

const INPUTS: Input[] = [
  {
    name: "F51, Python lines with `/*` in a string",
    file: "big.py",
    head: "",
    unit: 'x = "dir/*"\n',
    last: `# ${ANCHOR}\n`,
    peerSize: 10_000,
  },
  {
    name: "F52, indented paragraphs in a Markdown list",
    file: "big.md",
    head: "- item\n\n",
    unit: "    text\n\n",
    last: `<!-- ${ANCHOR} -->\n`,
    peerSize: 5000,
  },
  {
    name: "F53, anchors in block comments",
    file: "big.js",
    head: "",
    unit: `/* ${ANCHOR} */\n`,
    last: `/* ${ANCHOR} */\n`,
    peerSize: 2000,
  },
];

/** Returns whether any input was selected. */
export function growth(bench: Bench): boolean {
  const inputs = INPUTS.filter((input) => isSelected(bench, `growth ${input.name}`));
  if (inputs.length === 0) return false;
  console.log("\nGrowth is per doubling: 2 is linear, 4 quadratic. Net growth leaves out the time for size 0.");
  printTableHead("Input", "Size", "Ours (ms)", "Growth", "Net growth", "Peer, one run (ms)");
  for (const input of inputs) printGrowth(bench, input);
  return true;
}

function printGrowth(bench: Bench, input: Input): void {
  const sizes = SCALES.map((scale) => scale * input.peerSize);
  const trials = [0, input.peerSize, ...sizes].map((size) => trial(bench, bench.ours, input, size));
  const [startUp = 0, small, ...times] = medianTimes(trials, bench.runs);
  const peer = runOnce(trial(bench, bench.peer, input, input.peerSize)).ms;
  const net = times.map((ms) => ms - startUp);
  printRow(input.name, "0", figure(startUp), "-", "-", "-");
  printRow("", input.peerSize.toLocaleString("en-US"), figure(small), "-", "-", figure(peer));
  sizes.forEach((size, n) => {
    const factors = [times, net].map((series) => ratio(series[n], series[n - 1]));
    printRow("", size.toLocaleString("en-US"), figure(times[n]), ...factors, "-");
  });
}

function trial(bench: Bench, tool: Tool, input: Input, size: number): Trial {
  const project = new Project(bench, tool);
  newPlan(project);
  project.write(input.file, input.head);
  project.appendEach(input.file, size, () => input.unit);
  project.append(input.file, input.last);
  const lastLine = newlines(input.head) + size * newlines(input.unit) + 1;
  const expect = new RegExp(`\\]: ${input.file}:${lastLine}\\b[^]*^Summary: `, "m");
  return { project, command: { ...VALIDATE, expect } };
}

function newlines(text: string): number {
  return text.split("\n").length - 1;
}
