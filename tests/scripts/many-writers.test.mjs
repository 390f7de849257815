// Many processes write to one plan at once, and some are killed on the way.
import assert from "node:assert/strict";
import test from "node:test";
import { fileURLToPath } from "node:url";
import { ok } from "./support/expect.mjs";
import { project } from "./support/project.mjs";

const WRITERS = 64;
const KILLER = fileURLToPath(new URL("support/die-at-rename.cjs", import.meta.url));

for (const format of ["iterative", "phases", "steps"]) {
  test(`${WRITERS} writers to a plan of ${format}, some killed: each acknowledged entry is there once`, async (t) => {
    const p = project(t).with({ env: { PLANKEEP_LOCK_WAIT_MS: "55000" } });
    ok(p.plankeep("new", "--format", format, "A goal"));
    const results = await Promise.all(
      Array.from({ length: WRITERS }, (_, n) => {
        const writer = n % 8 === 3 ? p.with({ nodeArgs: ["--require", KILLER] }) : p;
        return writer.async.plankeep("decide", `choice-${n}-end`, "--cost", "time");
      }),
    );
    ok(p.plankeep("status"));
    const files = Object.entries(p.snapshot()).filter(([name]) => name.endsWith(".md"));
    const lines = files.flatMap(([, text]) => text.split("\n")).filter((line) => !line.includes("Trade-off"));
    results.forEach((result, n) => {
      assert.equal(result.code === 0, n % 8 !== 3, result.stderr);
      assert.equal(lines.filter((line) => line.includes(`choice-${n}-end`)).length, result.code === 0 ? 1 : 0, `${n}`);
    });
    if (format === "iterative") {
      const ids = results.flatMap((result) => result.stdout.match(/Logged (D-\d+)/)?.[1] ?? []);
      assert.equal(new Set(ids).size, WRITERS - WRITERS / 8);
    }
  });
}
