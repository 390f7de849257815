// Each limit in docs/files.md: what is at it is taken, and what is past it is refused, in a capped memory.
import assert from "node:assert/strict";
import fs from "node:fs";
import test from "node:test";
import { has, ok, refusedInOneLine } from "./support/expect.mjs";
import { create, phases } from "./support/light.mjs";
import { range } from "./support/plan.mjs";
import { project } from "./support/project.mjs";
import * as pk from "./support/protocol.mjs";

const MIB = 1 << 20;
const ITEMS = 10_000;
const WASM_PAGE = 1 << 16;
const TABLE = fs.readFileSync(new URL("../../docs/files.md", import.meta.url), "utf8").replaceAll(/(\d),(\d)/g, "$1$2");

const capped = (p, mebibytes) =>
  p.with({ nodeArgs: [`--wasm-max-mem-pages=${(mebibytes * MIB) / WASM_PAGE}`, "--max-old-space-size=64"] });

/** Refused with the limit that the docs state, and with nothing written. */
function isPast(limit, p, args, mebibytes = 16) {
  const listing = () =>
    fs.readdirSync(p.root, { recursive: true }).map((name) => [name, fs.statSync(p.path(name)).size]);
  const before = listing();
  refusedInOneLine(capped(p, mebibytes).plankeep(...args), `the limit of ${limit}`);
  assert.deepEqual(listing(), before);
  has(TABLE, `| ${limit.replace(/ (steps|criteria)/, " of each")}`);
}

for (const format of ["iterative", "phases", "steps"]) {
  test(`a file of a plan of ${format} that is too large is never loaded`, (t) => {
    const p = project(t);
    const path = create(p, format, "A goal");
    const file = path + { iterative: "/plan.md", phases: "/task_plan.md", steps: "" }[format];
    fs.truncateSync(p.path(file), 16 * MIB + 1);
    for (const args of [["resume"], ["validate"], ["view", "--export", "plan.html"]]) isPast("16 MiB", p, args);
  });
}

test("standard input that is too long is refused, and a file does not grow past the limit", (t) => {
  const p = project(t);
  const folder = create(p, "phases", "A goal");
  isPast("16 MiB", p.with({ input: "x".repeat(16 * MIB + 1) }), ["finding", "A title", "-m", "-"]);
  p.write(`${folder}/findings.md`, `${"x".repeat(1023)}\n`.repeat(16 << 10));
  isPast("16 MiB", p, ["finding", "A title", "-m", "text"], 256);
});

test("a record that is too large is never loaded", (t) => {
  const p = pk.executing(t, { git: false });
  fs.truncateSync(p.path(`plans/.local/${p.id}/record.json`), 256 * MIB + 1);
  isPast("256 MiB", p, ["next"]);
  ok(p.plankeep("close"));
});

test("an iterative plan may have as many steps and criteria as the limit, and no more", (t) => {
  const titles = (count) => range(count, (n) => `Part ${n}`);
  const p = pk.planning(t, { git: false, steps: titles(ITEMS + 1) });
  isPast("10000 steps", p, ["approve"], 64);
  p.plan.write("plan.md", pk.planText({ criteria: titles(ITEMS + 1) }));
  isPast("10000 criteria", p, ["approve"], 64);
  p.plan.write("plan.md", pk.planText({ steps: titles(ITEMS), criteria: titles(ITEMS) }));
  ok(capped(p, 128).plankeep("approve"));
});

test("a light plan may have as many steps as the limit, and no more", (t) => {
  const p = project(t);
  p.write("task_plan.md", phases(...range(ITEMS, () => "pending")));
  ok(capped(p, 64).plankeep("status"), `0/${ITEMS} done`);
  p.append("task_plan.md", `### Phase ${ITEMS + 1}: One more\n`);
  for (const args of [["status"], ["step", "start"], ["import", "task_plan.md"]]) isPast("10000 steps", p, args, 64);
});

test("a plan's folder that is too deep or too full is not archived", (t) => {
  const p = project(t);
  const folder = p.folder(create(p, "phases", "A goal"));
  folder.write(`${"d/".repeat(17)}note.md`, "deep\n");
  p.unchangedBy(() => refusedInOneLine(capped(p, 16).plankeep("close"), "deeper than the limit of 16"));
  folder.remove("d");
  folder.writeAll(Object.fromEntries(range(ITEMS, (n) => [`many/${n}`, ""])));
  isPast("10000 files", p, ["close"]);
  folder.remove("many");
  folder.write(`${"d/".repeat(16)}note.md`, "deep\n");
  ok(p.plankeep("close"));
  has(fs.readdirSync(p.path(".planning/.archive"), { recursive: true }).join(), "note.md");
});

for (const count of [20, 40]) {
  test(`${count} plans that are too large together are not all loaded`, (t) => {
    const p = project(t);
    for (const file of range(count, (n) => `plans/plan-2025-01-01T120000-000000${10 + n}`).flatMap((plan) => [
      `${plan}/plan.md`,
      `${plan}/state.md`,
    ])) {
      p.write(file, "");
      fs.truncateSync(p.path(file), 16 * MIB);
    }
    isPast("512 MiB", p, ["list"], 640);
  });
}
