// Runs commands on a disk that fails, or in a process that dies part-way.
import assert from "node:assert/strict";
import { fileURLToPath } from "node:url";

const PRELOAD = fileURLToPath(new URL("failing-disk.cjs", import.meta.url));
export const REPORT = "broken-call";

/** The project on a disk where files can be created but no byte can be written. */
export const onFullDisk = (p) => failing(p, "full");

/**
 * Breaks the first write of a command, then the second, and so on, until a run has no such write.
 * `kind` is "kill" or "enospc". Each round gets a project from `setUp`, and `run` and `check` get async views of it.
 */
export async function atEachWrite(kind, { setUp, run, check }) {
  let next = 1;
  let broken = 0;
  let stopped = false;

  async function round(at) {
    // A lock left by the broken run should fail the test at once, not after the usual wait.
    const p = setUp().async.with({ env: { PLANKEEP_LOCK_WAIT_MS: "200" } });
    const result = await run(failing(p, kind, at));
    if (!p.outside.exists(REPORT)) {
      assert.equal(result.code, 0, result.stderr);
      stopped = true;
      return;
    }
    broken += 1;
    try {
      await check(p, result);
    } catch (cause) {
      throw new Error(`after ${kind} at write ${at} (${p.outside.read(REPORT)}): ${cause.message}`, { cause });
    }
  }

  async function lane() {
    try {
      while (!stopped) await round(next++);
    } finally {
      stopped = true;
    }
  }

  // Both lanes must end before the test does, since its end removes their projects.
  for (const outcome of await Promise.allSettled([lane(), lane()])) {
    if (outcome.status === "rejected") throw outcome.reason;
  }
  assert.ok(broken >= 5, `only ${broken} writes were intercepted; they must be made as fs.xSync(...)`);
}

/** The project with write number `at` broken. REPORT, outside it, then names that write. */
export function failing(p, kind, at) {
  const env = { FAILING_DISK: JSON.stringify({ kind, at, report: p.outside.path(REPORT) }) };
  return p.with({ nodeArgs: ["--require", PRELOAD], env });
}
