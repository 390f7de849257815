// Many processes write to one plan at once, and some are killed on the way.
import assert from "node:assert/strict";
import fs from "node:fs";
import test from "node:test";
import { fileURLToPath } from "node:url";
import { ok, refusedInOneLine } from "./support/expect.mjs";
import { failing } from "./support/failures.mjs";
import { project } from "./support/project.mjs";
import { until } from "./support/protocol.mjs";

const WRITERS = 64;
const KILLER = fileURLToPath(new URL("support/die-at-rename.cjs", import.meta.url));

for (const format of ["iterative", "phases", "steps", "review"]) {
  test(`${WRITERS} writers to a plan of ${format}, some killed: each acknowledged entry is there once`, async (t) => {
    const p = project(t).with({ env: { PLANKEEP_LOCK_WAIT_MS: "55000" } });
    ok(format === "review" ? p.plankeep("review", "A goal") : p.plankeep("new", "--format", format, "A goal"));
    // In a three-file plan half of them write to the ledgers, whose ids are ticks.
    const write = (writer, n) =>
      format === "phases" && n % 2 === 0
        ? writer.plankeep("ledger", "note", `choice-${n}-end`, "--agent", `agent${n % 3}`)
        : writer.plankeep("decide", `choice-${n}-end`, "--cost", "time");
    // Each of the killed ones dies at another of its writes: before the lock, in the journal, or half way through.
    const dying = (n) => (n % 8 === 3 ? p.with({ nodeArgs: ["--require", KILLER] }) : failing(p, "kill", (n >> 3) + 3));
    const isKilled = (n) => n % 8 === 3 || n % 8 === 6;
    const results = await Promise.all(
      Array.from({ length: WRITERS }, (_, n) => write((isKilled(n) ? dying(n) : p).async, n)),
    );
    ok(p.plankeep("decide", "The last word", "--cost", "time"));
    const files = Object.entries(p.snapshot()).filter(([name]) => /\.(md|jsonl)$/.test(name));
    const lines = files.flatMap(([, text]) => text.split("\n")).filter((line) => !line.includes("Trade-off"));
    results.forEach((result, n) => {
      assert.equal(result.code, isKilled(n) ? null : 0, result.stderr);
      const times = lines.filter((line) => line.includes(`choice-${n}-end`)).length;
      // One that was killed may have got to the end of its change.
      assert.ok(times === 1 || (times === 0 && isKilled(n)), `entry ${n} is there ${times} times`);
    });
    const ids = results.flatMap((result) => result.stdout.match(/Logged (D-\d+|as tick \d+)/)?.[1] ?? []);
    assert.equal(new Set(ids).size, { iterative: 48, phases: 24 }[format] ?? 0);
    assert.deepEqual(
      p.list("plans").filter((name) => /^\.(lock|journal)$/.test(name)),
      [],
    );
  });
}

test("a lock is waited for while its owner lives, and taken once it has died", async (t) => {
  const p = project(t);
  ok(p.plankeep("new", "A goal"));
  const pause = "fs.renameSync = () => { fs.writeFileSync('../holding', ''); for (;;) Atomics.wait(cell, 0, 0); };";
  p.outside.write("hold.cjs", `const [fs, cell] = [require("fs"), new Int32Array(new SharedArrayBuffer(4))]; ${pause}`);
  const owner = p
    .with({ nodeArgs: ["--require", p.outside.path("hold.cjs")] })
    .async.plankeep("decide", "Held", "--cost", "x");
  await until(() => p.outside.exists("holding"));
  const pid = p.read("plans/.lock");
  const write = () => p.with({ env: { PLANKEEP_LOCK_WAIT_MS: "2500" } }).plankeep("decide", "Next", "--cost", "x");
  try {
    p.unchangedBy(() => refusedInOneLine(write(), `pid ${pid}`));
  } finally {
    process.kill(Number(pid), "SIGKILL");
    await owner;
  }
  ok(write(), "D-001");
});

test("a lock whose number has passed to another process does not block for good", (t) => {
  const p = project(t);
  ok(p.plankeep("new", "A goal"));
  // From the past, and from a clock that was set wrongly.
  for (const minutes of [-1, 60]) {
    const time = new Date(Date.now() + minutes * 60_000);
    p.write("plans/.lock", String(process.pid));
    fs.utimesSync(p.path("plans/.lock"), time, time);
    ok(p.plankeep("decide", "A choice", "--cost", "time"));
  }
});
