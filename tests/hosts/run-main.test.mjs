// Claude Code and Codex as the agents of unattended runs, against a mock model.
import assert from "node:assert/strict";
import test from "node:test";
import { refused } from "../scripts/support/expect.mjs";
import { approved, CHECK, failures } from "../scripts/support/runs.mjs";
import { startClient } from "./support/clients.mjs";
import { runsPlan, runsReview } from "./support/runs.mjs";

for (const [name, options] of [
  ["claude", "--permission-mode acceptEdits --allowedTools Bash"],
  ["codex", "-s workspace-write"],
]) {
  runsPlan(name, options);
  runsReview(name, options);

  test(`${name}: unattended, a client with no login stops the run and costs no attempt`, async (t) => {
    const { p, file } = approved(t, "steps");
    const client = await startClient(t, name, p);
    delete client.env.ANTHROPIC_API_KEY;
    delete client.env.MOCK_KEY;
    refused(await client.unattended([], "run", "--agent", name, "--check", CHECK), "cannot work");
    assert.deepEqual(failures(p, file), []);
  });
}
