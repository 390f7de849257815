// `catchup`, on transcripts that the tests write under their own home.
import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { has, lacks, ok } from "./support/expect.mjs";
import { claude, phases, transcript } from "./support/light.mjs";
import { POSIX, project } from "./support/project.mjs";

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
  const done = [run("step done -- true"), claude.result("t", "Done", false)];
  transcript(p, [write, claude.user("first"), ...done, claude.user("second"), run("status")]);
  lacks(ok(p.plankeep("catchup"), "second"), "first");
});

test("a call that failed, only looked or wrote something else is not the last write", (t) => {
  const { p, write } = planned(t);
  p.mkdir("src");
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

/** A Codex rollout. An item is the user's text, or a command with its output; a number sets the clock, in seconds ago. */
function codex(p, id, items, cwd = p.root) {
  let time = Date.now() - 1000;
  const line = (type, payload) => `${JSON.stringify({ timestamp: new Date(time++).toISOString(), type, payload })}\n`;
  const lines = items.flatMap((item, n) => {
    if (typeof item === "number") time = Date.now() - item * 1000;
    const call_id = `c${n}`;
    const payloads = Array.isArray(item)
      ? [
          { type: "function_call", name: "sh", call_id, arguments: JSON.stringify({ cmd: item[0], workdir: item[2] }) },
          item[1] !== null && { type: "function_call_output", call_id, output: item[1] ?? exited("ok") },
        ]
      : [typeof item === "string" && { type: "message", role: "user", content: [{ text: item }] }];
    return payloads.filter(Boolean).map((payload) => line("response_item", payload));
  });
  p.outside.write(`.codex/sessions/rollout-1-${id}.jsonl`, line("session_meta", { cwd }) + lines.join(""));
}

const exited = (output) => `Process exited with code 0\nOutput:\n${output}`;
const FINDING = "plankeep finding a -m b";

test("sessions that ran side by side are merged by the times of their lines", (t) => {
  const { p } = planned(t);
  codex(p, "writer", [50, [FINDING], "first", 20, "third"]);
  codex(p, "beside", [90, [FINDING], "stale", 30, "second", 10, "fourth"]);
  for (const CODEX_THREAD_ID of ["", "beside", "writer"]) {
    const text = ok(p.with({ env: { CODEX_THREAD_ID } }).plankeep("catchup"));
    has(text, "-writer.", "user: first\nuser: second\nuser: third\nuser: fourth\n");
    lacks(text, "stale");
  }
});

test("a mention, an unfinished or refused command and one that ran elsewhere hide nothing", (t) => {
  const { p } = planned(t);
  p.outside.mkdir("other");
  for (const call of [
    ["rg plankeep step docs"],
    ["plankeep step done -- npm test", "Process running with session ID 7\nOutput:\n"],
    ["plankeep step done -- npm test", null],
    [`${FINDING} 2>&1 | tail -3`, exited("ERROR: no")],
    ["cat > a <<EOF\nplankeep new starts a plan\nEOF"],
    [`cd ../other && ${FINDING}`],
    [FINDING, undefined, p.outside.path("other")],
  ]) {
    codex(p, "one", ["early", ["npx -y plankeep@latest finding a"], "important", call]);
    lacks(ok(p.plankeep("catchup"), "user: important"), "early");
  }
});

test("another plan's commands are not this one's writes", (t) => {
  const p = project(t);
  const made = (goal) => ok(p.plankeep("new", "--format", "phases", goal));
  const [fix, other] = [made("Fix"), made("Other")];
  const since = (plan) => ok(p.plankeep("catchup", "--plan", plan));
  for (const outputs of [[fix, other].map(exited), []]) {
    codex(p, "a", [90, ["plankeep new --format phases Fix", outputs[0]], "early", [FINDING], "of the fix"]);
    codex(p, "b", [60, ["plankeep new --format phases Other", outputs[1]], [FINDING], "of the other"]);
    codex(p, "c", [30, [FINDING], "last"]);
    lacks(since("Fix"), "early");
    has(since("Fix"), "of the fix");
    has(since("Other"), "rollout-1-c.");
  }
  ok(p.with({ env: { CODEX_THREAD_ID: "c" } }).plankeep("resume", "--plan", "Fix"));
  has(since("Fix"), "rollout-1-c.");
  has(since("Other"), "rollout-1-b.");
});

test("a session that was started through a link is the project's", POSIX, (t) => {
  const { p } = planned(t);
  fs.symlinkSync(p.root, p.outside.path("link"));
  codex(p, "one", [[FINDING], "important"], p.outside.path("link"));
  ok(p.plankeep("catchup"), "user: important");
});

test("a long message takes the budget that is left, and always keeps its end", (t) => {
  const { p } = planned(t);
  const message = `Begin ${"é word ".repeat(600)}BUT NEVER DROP THE TABLE`;
  codex(p, "one", [[FINDING], message]);
  ok(p.plankeep("catchup"), message);
  const text = ok(p.plankeep("catchup", "--budget", "1000"), "user: Begin", " … ", "NEVER DROP THE TABLE");
  assert.ok(Buffer.byteLength(text) <= 1000, text);
});

test("secrets that a line sets are hidden", (t) => {
  const { p } = planned(t);
  const said = `It's retries=3, and export API_KEY=sk-1 or password="sk-2 sk-3"`;
  codex(p, "one", [[FINDING], said, ["export DB=sk-4; docker run -e GH_TOKEN=sk-5 app"]]);
  lacks(ok(p.plankeep("catchup"), "retries=3", "API_KEY=… or", "DB=…;"), "sk-");
});
