// Markdown output, printed row by row so that a long run shows progress.

import { arch, cpus, platform } from "node:os";

export function printHeader(runs: number): void {
  const cores = cpus();
  const cpu = cores[0]?.model ?? "unknown CPU";
  console.log(`Node ${process.version}, ${platform()} ${arch()}, ${cores.length} × ${cpu}.`);
  console.log(`Times are whole-process medians of ${runs} interleaved run(s) after a warm-up.`);
  console.log("Memory is the peak resident size of the Node process, from a separate run.");
}

export function printTableHead(label: string, ...columns: string[]): void {
  console.log();
  printRow(label, ...columns);
  printRow("---", ...columns.map(() => "---:"));
}

export function printRow(...cells: string[]): void {
  console.log(`| ${cells.join(" | ")} |`);
}

export function figure(value: number | undefined): string {
  if (value === undefined) return "-";
  return value < 100 ? value.toFixed(1) : Math.round(value).toLocaleString("en-US");
}

/** States a bound on `top ÷ bottom`, and whether these figures keep it. */
export function target(side: "at least" | "at most", bound: number, top = NaN, bottom = NaN): string {
  const isMet = side === "at least" ? top / bottom >= bound : top / bottom <= bound;
  return `${side} ${bound}×: ${ratio(top, bottom)}, ${isMet ? "met" : "MISSED"}`;
}

/** A dash unless both figures exist and are positive: a net time can sink into the noise. */
export function ratio(top = 0, bottom = 0): string {
  return top > 0 && bottom > 0 ? `${(top / bottom).toFixed(2)}×` : "-";
}
