// The library's calls, over a folder and over memory.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import test from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import { has, lacks, ok } from "./support/expect.mjs";
import { phases } from "./support/light.mjs";
import { POSIX, project, SKILL } from "./support/project.mjs";
import { executing, finishSteps, js, PASS } from "./support/protocol.mjs";
import { proposed } from "./support/viewer.mjs";

const ENTRY = pathToFileURL(path.join(SKILL, "scripts", "library", "node.mjs")).href;
const { inMemory, openFolder } = await import(ENTRY);
const NO_RANDOMNESS = ["--require", fileURLToPath(new URL("support/no-randomness.cjs", import.meta.url))];

function copyInMemory(p) {
  const files = Object.keys(p.snapshot()).filter((name) => !name.endsWith("/"));
  return inMemory(new Map(files.map((name) => [name, p.bytes(name)])));
}

test("a folder and its files in memory give the same answers", async (t) => {
  const p = proposed(t);
  const memory = await copyInMemory(p);
  const folder = openFolder(p.root);
  for (const call of ["parse", "validate", "consolidate"]) {
    const result = await folder[call]();
    assert.equal(result.ok, true, call);
    assert.deepEqual(await memory[call](), result);
  }
  has(p.read("plans/DECISIONS.md"), "Quote only when needed");
  assert.equal(memory.read("plans/DECISIONS.md"), p.read("plans/DECISIONS.md"));
  const [status, printed] = [(await folder.status()).value, JSON.parse(ok(p.plankeep("status", "--json")))];
  for (const field of Object.keys(status)) assert.deepEqual(status[field], printed[field], field);
});

test("what was verified on disk is fresh in memory, executable or not, until it is edited", async (t) => {
  const p = executing(t, { git: false });
  fs.chmodSync(p.path("b.js"), 0o755);
  finishSteps(p);
  ok(p.plankeep("verify", "all", ...PASS));
  const closed = await (await copyInMemory(p)).transition("close");
  assert.equal(closed.ok, true, closed.error?.message);
  for (const file of ["a.js", "b.js"]) {
    const edited = await copyInMemory(p);
    edited.write(file, "edited\n");
    has((await edited.transition("close")).error.message, /stale/i, file);
  }
});

test("calls made at once all land, and see later edits", async (t) => {
  const p = proposed(t);
  const folder = openFolder(p.root);
  await Promise.all(
    ["one", "two", "three"].map((word) => folder.run(["finding", word, "-m", "-"], { input: `text ${word}` })),
  );
  has(p.plan.read("findings.md"), "text one", "text two", "text three");
  p.plan.edit("plan.md", "Quote the cells", "Edited by hand");
  assert.equal((await folder.status()).value.steps[0].title, "Edited by hand");
  assert.equal((await folder.transition("explore", { why: "--more to learn" })).value.state, "EXPLORE");
});

test("errors are values with a kind and a hint, and change nothing", async (t) => {
  const p = project(t);
  const memory = await inMemory({ "task_plan.md": phases("in_progress") });
  const failures = {
    "no-plan": [openFolder(p.root).status(), memory.parse({ plan: "other" })],
    unreadable: [openFolder(p.path("missing")).status(), (await inMemory({ "task_plan.md": "\0" })).status()],
    usage: [memory.run(["stauts"]), memory.run(["new", "a\0b"])],
    refused: [memory.run(["step", "done", "--", "npm", "test"]), memory.consolidate()],
    system: [openFolder(p.root).run(["view"])],
  };
  for (const [kind, results] of Object.entries(failures)) {
    for (const { error } of await Promise.all(results)) {
      assert.equal(error.kind, kind, error.message);
      assert.ok(error.message && error.hint);
    }
  }
  assert.deepEqual([...memory.files.keys()], ["task_plan.md"]);
  await assert.rejects(inMemory({ "../outside.md": "" }), /not a plain path/);
});

test("typed calls give plain data, in which what is missing is null", async () => {
  const memory = await inMemory();
  await memory.run(["new", "A goal"]);
  memory.write(`plans/${memory.read("plans/.current_plan").trim()}/plan.md`, "# Plan\n");
  for (const result of await Promise.all([memory.status(), memory.parse(), memory.validate(), memory.consolidate()])) {
    assert.deepEqual(result, JSON.parse(JSON.stringify(result)));
  }
  assert.equal((await memory.status()).value.goal, null);
});

test("each panic is logged and returned as a bug, and later calls work", (t) => {
  const p = project(t);
  p.write(
    "panic.mjs",
    `const { inMemory, openFolder } = await import(${JSON.stringify(ENTRY)});
    const projects = [await inMemory({}, { random: () => Math.random() }), openFolder(".")];
    const calls = () => Promise.all(projects.flatMap((it) => [it.status(), it.run(["status"])]));
    const during = await calls();
    globalThis.noRandomness = false;
    console.log(JSON.stringify([during, await calls()]));`,
  );
  const { stdout, stderr } = p.with({ nodeArgs: NO_RANDOMNESS }).node("panic.mjs");
  const [during, after] = JSON.parse(stdout);
  for (const { error } of during) has(`${error.kind}: ${error.message}`, /^bug: [^]*no source of randomness/);
  assert.equal(stderr.match(/no source of randomness.*\s+Stack:/g).length, 4);
  assert.deepEqual(
    after.map(({ error }) => error?.kind),
    ["no-plan", undefined, "no-plan", undefined],
  );
});

test("the command and a hook report a panic once, with no stack", (t) => {
  const p = project(t).with({ nodeArgs: NO_RANDOMNESS, input: "{}", env: { PLANKEEP_PROBE: "1" } });
  for (const { stderr } of [p.plankeep("status"), p.plankeep("hook", "--host", "claude", "Stop")]) {
    assert.equal(stderr.match(/no source of randomness/g).length, 1);
    lacks(stderr, "Stack:");
  }
});

test("the library and the modules that others import leave their host's process as it was", (t) => {
  const p = executing(t);
  p.outside.write(".local/share/opencode/opencode.db", "");
  p.outside.write(
    "host.mjs",
    `import assert from "node:assert/strict";
    import v8 from "node:v8";
    process.on("warning", () => {});
    const { getBuiltinModule } = process;
    process.getBuiltinModule = (id) => (console.log(id), getBuiltinModule(id));
    v8.setFlagsFromString("--wasm-tiering-budget=1234567");
    const state = () => ({
      listeners: process.eventNames().map((name) => [name, process.listeners(name)]),
      properties: Object.keys(process),
      globals: Object.keys(globalThis),
      flags: v8.cachedDataVersionTag(),
      env: { ...process.env },
      cwd: process.cwd(),
    });
    const before = state();
    const folder = (await import(${JSON.stringify(ENTRY)})).openFolder(".");
    await folder.run(["catchup", "--host", "opencode"]);
    console.log(JSON.stringify(await folder.run(${JSON.stringify(["step", "done", ...js("process.exit(3)")])})));
    (await import(${JSON.stringify(p.scriptUrl("bootstrap.mjs"))})).maybeCompressDecisions(${JSON.stringify(p.plan.root)});
    for (const host of ${JSON.stringify(["pi.mjs", "opencode.mjs"].map((name) => p.scriptUrl(name)))}) await import(host);
    assert.deepEqual(state(), before);`,
  );
  ok(p.node(p.outside.path("host.mjs")), "node:sqlite", "exit 3");
});

test("a signal during a check ends the host, unless the host listens for it", POSIX, (t) => {
  const signalled = (listen) => {
    const p = executing(t);
    p.outside.write(
      "host.mjs",
      `${listen}
      process.env.HOST_PID = process.pid;
      const folder = (await import(${JSON.stringify(ENTRY)})).openFolder(".");
      await folder.run(${JSON.stringify(["step", "done", ...js("process.kill(+process.env.HOST_PID); setTimeout(() => {}, 9000)")])});`,
    );
    return p.node(p.outside.path("host.mjs"));
  };
  assert.equal(signalled("").signal, "SIGTERM");
  assert.equal(ok(signalled(`process.once("SIGTERM", () => console.log("heard"));`)), "heard\n");
});

test("a given clock and randomness give the same files", async () => {
  const planned = async () => {
    const memory = await inMemory({}, { now: () => new Date("2026-03-14T09:26:53Z"), random: () => 0.5 });
    await memory.run(["new", "A goal"]);
    return memory;
  };
  has((await planned()).read("plans/.current_plan"), "plan-2026-03-14T092653-");
  assert.deepEqual((await planned()).files, (await planned()).files);
});

test("a process that has called it thousands of times survives V8 dropping its optimised code in a call", (t) => {
  const p = project(t);
  p.write(
    "hot.mjs",
    `const memory = await (await import(${JSON.stringify(ENTRY)})).inMemory();
    await memory.run(["new", "A goal"]);
    for (let call = 0; call < 3000; call++) await memory.status();
    const { decode } = TextDecoder.prototype;
    TextDecoder.prototype.decode = function (bytes) {
      // An element on this prototype voids all code that was optimised for arrays.
      Array.prototype[1000] = 1;
      delete Array.prototype[1000];
      return decode.call(this, bytes);
    };
    console.log((await memory.status()).value.goal);`,
  );
  assert.equal(ok(p.node("hot.mjs")), "A goal\n");
});
