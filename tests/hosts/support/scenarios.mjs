// What every client must show, in the requests that its model receives.
import assert from "node:assert/strict";
import test from "node:test";
import { count, has, lacks, ok } from "../../scripts/support/expect.mjs";
import { executing, planning } from "../../scripts/support/protocol.mjs";
import { startClient } from "./clients.mjs";

export const BRIEF = ["works on the plan below", "Goal: Mend the export", "D-001: Quote when needed"];
export const DENIED = "plankeep denied the edit of new.js";

/** The client, with our hooks installed by our own command. `pk` is a turn in which the model runs one of ours. */
export async function hosted(t, name, p, ...flags) {
  const client = await startClient(t, name, p);
  ok(p.plankeep("install", "--host", name, ...flags));
  await client.approveHooks();
  p.commit();
  const skill = `${name === "claude" ? ".claude" : ".agents"}/skills/plankeep`;
  const script = (flags.includes("--user") ? p.outside : p).path(`${skill}/scripts/plankeep.cjs`);
  return { ...client, pk: (line) => client.shell(`node ${script} ${line}`) };
}

export function scenarios(name, { hasGate = true, forUser = true, byHand = false } = {}) {
  test(`${name}: a bystander is left alone; once it resumes it is denied, and gets the brief back`, async (t) => {
    const p = planning(t);
    const client = await hosted(t, name, p);
    ok(p.plankeep("doctor", "--host", name), "would deny an edit now");

    const aside = await client.talk([client.write("aside.js")]);
    assert.ok(p.exists("aside.js"));
    assert.equal(aside.requests.length, 2);
    assert.equal(count(aside.last, "plankeep: a plan is open here"), 1);
    lacks(aside.last, "=== plan ");

    const bound = await client.talk([
      client.pk("resume"),
      client.write("new.js"),
      client.write(`plans/${p.id}/note.md`),
    ]);
    has(bound.last, DENIED, "the plan is in PLAN");
    assert.ok(!p.exists("new.js"));
    assert.ok(p.plan.exists("note.md"));
    lacks(bound.last, BRIEF[0], "[PC-HOOKS]");

    has((await client.talk([], { again: true })).requests[0], ...BRIEF);
  });

  if (!hasGate) return;
  test(`${name}: ${forUser ? "installed for the user, " : ""}the gate holds while work is recorded, then lets go`, async (t) => {
    const p = executing(t);
    ok(p.plankeep("config", "gate", "on"));
    const client = await hosted(t, name, p, ...(forUser ? ["--user"] : []));
    const record = byHand ? client.write(`plans/${p.id}/findings.md`) : client.pk("finding Seen -m It");
    const stop = { say: "I stop here." };
    const talk = await client.talk([client.pk("resume"), stop, client.write("a.js.txt"), record, stop, stop]);
    assert.ok(p.exists("a.js.txt"));
    has(talk.requests[2], "hold 1 of 20");
    has(talk.last, "hold 2 of 20");
    assert.equal(talk.requests.length, 6);
    assert.equal((await client.talk([])).requests.length, 1, "a bystander may stop");
  });
}
