// The main table: each row, run by both tools.

import { medianTimes, peakMegabytes } from "./measure.ts";
import { type Bench, isSelected } from "./options.ts";
import { Project } from "./project.ts";
import { figure, printRow, printTableHead, ratio } from "./report.ts";
import { ROWS } from "./rows.ts";

/** Returns whether any row was selected. */
export function compare(bench: Bench): boolean {
  const rows = ROWS.filter((row) => isSelected(bench, row.name));
  if (rows.length === 0) return false;
  printTableHead("Command", "Ours (ms)", "Peer (ms)", "Peer ÷ ours", "Ours (MB)", "Peer (MB)", "Target");
  for (const row of rows) {
    const trials = [bench.ours, bench.peer].map((tool) => ({ project: new Project(bench, tool), command: row }));
    for (const { project } of trials) row.setup?.(project);
    const [ours, peer] = medianTimes(trials, bench.runs);
    const [oursPeak, peerPeak] = trials.map(peakMegabytes);
    const modified = trials[0]?.project.modified;
    const label = modified ? `${row.name} (\`${modified}\`)` : row.name;
    const target = row.target?.(ours, peer) ?? "";
    printRow(label, figure(ours), figure(peer), ratio(peer, ours), figure(oursPeak), figure(peerPeak), target);
    for (const { project } of trials) project.clear();
  }
  return true;
}
