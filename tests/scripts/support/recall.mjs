// Made-up history, and searches of it.
import { ok } from "./expect.mjs";
import { project } from "./project.mjs";

export const id = (n) => `plan-2020-01-01T120000-${String(n).padStart(8, "0")}`;
export const hits = (p, ...args) => JSON.parse(ok(p.plankeep("recall", "--json", ...args))).hits;
export const texts = (p, ...args) => hits(p, ...args).map((hit) => hit.text);
export const findings = (...items) => `# Findings\n## Index\n${items.map((item) => `- ${item}\n`).join("")}`;
export const decision = (number, phase, fields) =>
  `## D-00${number} | ${phase} | 2020-01-01\n${Object.entries(fields)
    .map(([label, text]) => `**${label}**: ${text}\n`)
    .join("")}\n`;

export function withFindings(t, ...items) {
  const p = project(t);
  p.write(`plans/${id(1)}/findings.md`, findings(...items));
  return p;
}
