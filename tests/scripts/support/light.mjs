// Light plans, and transcripts that mention them.
import { createHash } from "node:crypto";
import { ok } from "./expect.mjs";

export const PASS = ["--", process.execPath, "-e", "0"];
export const FAIL = ["--", process.execPath, "-e", "console.log('Error: boom'); process.exit(3)"];

export const sha256 = (bytes) => createHash("sha256").update(bytes).digest("hex");
export const status = (p, ...args) => JSON.parse(ok(p.plankeep("status", "--json", ...args)));
export const statuses = (p, ...args) => status(p, ...args).steps.map((step) => step.status);
export const jsonLines = (text) => text.trimEnd().split("\n").map(JSON.parse);

/** A task_plan.md with a phase for each status. */
export function phases(...values) {
  const phase = (value, index) => `### Phase ${index + 1}: Part ${index + 1}\n- **Status:** ${value}\n`;
  return `# Task Plan: Export\n\n## Goal\nFix the export\n\n## Phases\n\n${values.map(phase).join("\n")}`;
}

/** Makes a plan, and returns its folder, or its file if it is a step plan. */
export function create(p, format, ...args) {
  return JSON.parse(ok(p.plankeep("new", "--json", "--format", format, ...args))).path;
}

export const steps = (...titles) => titles.flatMap((title) => ["--step", title]);

/** Records of a Claude Code transcript. */
export const claude = {
  user: (content) => ({ type: "user", message: { role: "user", content } }),
  says: (text) => ({ type: "assistant", message: { content: [{ type: "text", text }] } }),
  calls: (name, input, id = "t") => ({
    type: "assistant",
    message: { content: [{ type: "tool_use", id, name, input }] },
  }),
  result: (id, content, failed) => claude.user([{ type: "tool_result", tool_use_id: id, content, is_error: failed }]),
};

/** Writes a transcript under the test's own home. A string is written as it is. */
export function transcript(p, records, { name = "one", cwd = p.root, filedUnder = p.root } = {}) {
  const file = `.claude/projects/${filedUnder.replace(/[^A-Za-z0-9]/g, "-")}/${name}.jsonl`;
  const line = (record) => `${typeof record === "string" ? record : JSON.stringify({ cwd, ...record })}\n`;
  p.outside.write(file, records.map(line).join(""));
  return p.outside.path(file);
}
