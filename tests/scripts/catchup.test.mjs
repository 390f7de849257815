// `catchup`, on transcripts that the tests write under their own home.
import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { has, lacks, ok } from "./support/expect.mjs";
import { claude, phases, transcript } from "./support/light.mjs";
import { project } from "./support/project.mjs";

const sqlite = process.getBuiltinModule?.("node:sqlite");
const DATABASE = ".local/share/opencode/opencode.db";

function planned(t) {
  const p = project(t);
  p.write("task_plan.md", phases("in_progress"));
  return { p, write: claude.calls("Write", { file_path: p.path("task_plan.md") }) };
}

test("it tells what followed the last write, across sessions, and counts a torn line", (t) => {
  const { p, write } = planned(t);
  const older = transcript(p, [write, claude.user("before"), write, claude.says("I will port it")], { name: "old" });
  fs.utimesSync(older, 1000, 1000);
  transcript(p, [
    claude.calls("Read", { file_path: p.path("task_plan.md") }),
    claude.calls("Edit", { file_path: p.path(".planning/other/task_plan.md") }),
    claude.calls("Bash", { command: "npm test" }, "a"),
    claude.result("a", "2 failing", true),
    { ...claude.user("hidden"), isMeta: true },
    claude.user("<command-name>/clear</command-name>"),
    '{"type":"user","mess',
  ]);
  const text = ok(p.unchangedBy(() => p.plankeep("catchup")));
  has(text, /I will port it\n.*Read[^]*npm test \(failed: 2 failing\)/, "1 line(s)");
  lacks(text, "before", "hidden", "/clear");
});

test("a plankeep command that writes the plan counts as a write", (t) => {
  const { p, write } = planned(t);
  const run = (words) => claude.calls("Bash", { command: `node /skill/scripts/plankeep.cjs ${words}` });
  transcript(p, [write, claude.user("first"), run("step done -- true"), claude.user("second"), run("status")]);
  lacks(ok(p.plankeep("catchup"), "second"), "first");
});

test("a call that failed, only looked or wrote something else is not the last write", (t) => {
  const { p, write } = planned(t);
  const run = (command, id) => claude.calls("Bash", { command }, id);
  transcript(p, [
    claude.user("too early"),
    run("cd src && plankeep import notes.md", "made"),
    claude.result("made", "Created", false),
    claude.user("no, use postgres"),
    write,
    claude.result("other", "x".repeat(200_000), false),
    claude.result("t", "File has not been read yet", true),
    run("plankeep step done -- true", "refused"),
    claude.result("refused", "Exit code 1", true),
    claude.calls("Write", { file_path: p.path("docs/progress.md") }, "docs"),
    ...["attest --show", "step -h", "finding A -m B --plan other"].map((words, n) => run(`plankeep ${words}`, `c${n}`)),
    run('grep -r "plankeep step done" docs', "grep"),
  ]);
  lacks(ok(p.plankeep("catchup"), "Since plankeep import", "no, use postgres", "failed: File has not"), "too early");
});

test("a session in a subfolder is read, unless that is a project of its own", (t) => {
  const { p, write } = planned(t);
  p.writeAll({ "src/deep/a.js": "", "inner/.git/HEAD": "", "planned/task_plan.md": phases("pending") });
  p.outside.mkdir("project-src");
  const started = (cwd, text) => transcript(p, [write, claude.user(text)], { cwd, filedUnder: cwd, name: text });
  fs.utimesSync(started(p.path("src/deep"), "ours"), 1000, 1000);
  for (const folder of ["inner", "planned", "src/gone", "../project-src"]) started(p.path(folder), "secret");
  lacks(ok(p.plankeep("catchup"), "user: ours"), "secret");
});

test("another project's transcript in the same folder is not read", (t) => {
  const { p, write } = planned(t);
  transcript(p, [write, claude.user("their secret")], { cwd: `${p.root}-other` });
  lacks(ok(p.plankeep("catchup")), "secret");
});

test("the budget holds, and what the user said long ago outlives the tools' chatter", (t) => {
  const { p, write } = planned(t);
  const chatter = Array.from({ length: 3000 }, (_, n) => [
    claude.says(`turn ${n}`),
    claude.result("t", "x".repeat(3000)),
  ]);
  const huge = claude.result("t", "y".repeat(9 << 20));
  transcript(p, [
    claude.user("too early"),
    write,
    claude.user("no, use postgres"),
    ...chatter.flat(),
    huge,
    claude.says("end"),
  ]);
  const text = ok(p.plankeep("catchup", "--budget", "2000"), "no, use postgres", "turn 2999", "end", "1 line(s)");
  lacks(text, "too early", "turn 100\n");
  assert.ok(Buffer.byteLength(text) <= 2000, text);
});

test("Codex: only this project's own rollouts", (t) => {
  const { p } = planned(t);
  const rollout = (name, meta, text) => {
    const records = [
      ["session_meta", meta],
      ["event_msg", { type: "patch_apply_end", success: true, changes: { [p.path("progress.md")]: {} } }],
      ["response_item", { type: "message", role: "user", content: [{ type: "input_text", text }] }],
      ["response_item", { type: "function_call", name: "exec_command", arguments: '{"cmd":"cargo test"}' }],
      ["response_item", { type: "function_call", call_id: "c", name: "sh", arguments: '{"cmd":"plankeep go close"}' }],
      ["response_item", { type: "function_call_output", call_id: "c", output: "Process exited with code 1\nOutput:" }],
      ["event_msg", { type: "patch_apply_end", success: false, changes: { [p.path("progress.md")]: {} } }],
    ];
    const lines = records.map(([type, payload]) => `${JSON.stringify({ type, payload })}\r\n`);
    p.outside.write(`.codex/sessions/2026/01/01/rollout-${name}.jsonl`, lines.join(""));
  };
  p.mkdir("src");
  rollout("a", { cwd: p.path("src"), source: "cli" }, "keep the API");
  rollout("b", { cwd: p.root, source: { subagent: "x" } }, "from a helper");
  rollout("c", { cwd: p.outside.root }, "from elsewhere");
  lacks(ok(p.plankeep("catchup"), "keep the API", "cargo test"), "helper", "elsewhere");
});

test("OpenCode: says what is needed where Node has no SQLite", { skip: Boolean(sqlite) }, (t) => {
  const { p } = planned(t);
  p.outside.write(DATABASE, "");
  has(p.plankeep("catchup").stderr, "Node 22.13");
});

test("OpenCode: reads this project's parts", { skip: !sqlite && "needs Node 22.13" }, (t) => {
  const { p } = planned(t);
  p.outside.write(DATABASE, "");
  const database = new sqlite.DatabaseSync(p.outside.path(DATABASE));
  database.exec(`CREATE TABLE session(id, directory, time_created); CREATE TABLE message(id, data);
    CREATE TABLE part(id, session_id, message_id, time_created, data);
    INSERT INTO message VALUES ('u', '{"role":"user"}'), ('a', '{"role":"assistant"}')`);
  database.prepare("INSERT INTO session VALUES ('ours', ?, 1), ('theirs', '/other', 1)").run(p.root);
  p.writeAll({ "src/a.js": "", "inner/.git/HEAD": "" });
  const below = database.prepare("INSERT INTO session VALUES ('below', ?, 1), ('inner', ?, 1)");
  below.run(p.path("src"), p.path("inner"));
  const refused = { status: "completed", input: { command: "plankeep go close" }, metadata: { exit: 1 } };
  const parts = [
    ["ours", "u", { type: "text", text: "too early" }],
    ["ours", "a", { type: "tool", tool: "write", state: { input: { filePath: p.path("task_plan.md") } } }],
    ["ours", "u", { type: "text", text: "use postgres" }],
    ["theirs", "u", { type: "text", text: "their secret" }],
    ["inner", "u", { type: "text", text: "an inner secret" }],
    ["below", "a", { type: "text", text: "I will" }],
    ["ours", "a", { type: "tool", tool: "bash", callID: "c", state: refused }],
  ];
  const insert = database.prepare("INSERT INTO part VALUES (?, ?, ?, ?, ?)");
  parts.forEach(([session, message, data], n) => insert.run(n, session, message, n + 1, JSON.stringify(data)));
  database.close();
  const result = p.plankeep("catchup");
  lacks(ok(result, "user: use postgres", "assistant: I will"), "too early", "secret");
  assert.equal(result.stderr, "");
});
