// What every client must show as the agent of an unattended run.
import assert from "node:assert/strict";
import test from "node:test";
import { has, lacks, ok } from "../../scripts/support/expect.mjs";
import { status, statuses } from "../../scripts/support/light.mjs";
import { project } from "../../scripts/support/project.mjs";
import { commitCount } from "../../scripts/support/protocol.mjs";
import { approved, CHECK, failures } from "../../scripts/support/runs.mjs";
import { startClient } from "./clients.mjs";

const END = { say: "All done." };

/** `options` are the user's own, which let the client edit files. */
export function runsPlan(name, options = "") {
  test(`${name}: unattended, three steps reach REFLECT with one failure fixed`, async (t) => {
    const { p, file } = approved(t, "iterative");
    const client = await startClient(t, name, p);
    const before = commitCount(p);
    const turns = [
      client.write("part1.txt", "good"),
      client.write("part2.txt", "bad"),
      client.shell("echo good >> part2.txt"),
      client.write("part3.txt", "good"),
    ].flatMap((turn) => [turn, END]);
    const result = await client.unattended(turns, "run", "--agent", `${name} ${options}`, "--check", CHECK);
    ok(result, "[PC-REFLECT]");
    assert.deepEqual([status(p).state, statuses(p)], ["REFLECT", ["done", "done", "done"]]);
    assert.deepEqual([failures(p, file).length, commitCount(p) - before], [1, 3]);
    has(result.requests[4], "Do step 2", "AssertionError");
    lacks(result.requests[6], "Do step 2");
  });
}

export function runsReview(name, options = "") {
  test(`${name}: unattended, a review goes through two rounds`, async (t) => {
    const p = project(t, { git: true });
    const client = await startClient(t, name, p);
    const writes = (text) => (request) =>
      client.write(request.match(/Write (?:the whole plan|your review) to \S+\/(plans\/\S+\.md)/)[1], text);
    const texts = ["1. Quote cells", "Verdict: REQUEST_CHANGES", "1. Quote and test cells", "Verdict: APPROVE"];
    const turns = texts.flatMap((text) => [writes(text), END]);
    const result = await client.unattended(turns, "review", "run", "Mend the export", "--agent", `${name} ${options}`);
    ok(result, "APPROVED after 2 round(s)");
    has(p.read(status(p).approved), "Quote and test cells");
  });
}
