// `recall`: which entry comes first, and which are one entry written twice.
import assert from "node:assert/strict";
import test from "node:test";
import { project } from "./support/project.mjs";
import { findings, hits, id, texts, withFindings } from "./support/recall.mjs";

const unrelated = Array.from({ length: 30 }, (_, n) => `Shelf s${n} holds jar j${n}`);

test("a short form in code matches the word in prose, both ways", (t) => {
  const items = ["`db_conn` is opened twice", "Each parameter has a maximum length", "The dbase files are gone"];
  const p = withFindings(t, ...items);
  assert.deepEqual(texts(p, "database connections"), [items[0]]);
  for (const query of ["params", "MAX_LEN"]) assert.deepEqual(texts(p, query), [items[1]], query);
});

test("the parts of one long name do not outweigh the rest of the query", (t) => {
  const p = withFindings(t, "Hourly invoice export job", "Timeouts cause retries, then duplicates", ...unrelated);
  assert.match(texts(p, "HourlyInvoiceExportJob timeout retry duplicate")[0], /^Timeouts/);
});

test("a decision comes before a finding that matches as well", (t) => {
  const p = withFindings(t, "Webhooks arrive late on some Mondays and most Fridays", ...unrelated);
  p.write(`plans/${id(1)}/decisions.md`, "## D-001 | PLAN | 2020-01-01\nQueue webhooks\n");
  assert.equal(hits(p, "webhook")[0].kind, "decision");
});

test("a topic's line in the index does not hide the topic's findings", (t) => {
  const p = withFindings(t, "[Gateway quota](findings/gateway-quota.md)");
  const said = ["Ten calls a second are allowed", "Bursts are billed at double rate"];
  p.write(`plans/${id(1)}/findings/gateway-quota.md`, `# Gateway quota\n\n${said.join("\n\n")}\n`);
  assert.deepEqual(texts(p, "gateway quota").sort(), said.map((text) => `Gateway quota: ${text}`).sort());
});

test("a finding that quotes an error is shown beside that error", (t) => {
  const p = project(t);
  p.write("task_plan.md", "# Task Plan\n## Errors Encountered\n- Cannot find module leftpad\n");
  p.write("findings.md", findings("Cannot find module leftpad only means that the lockfile predates the workspace"));
  assert.deepEqual(
    hits(p, "leftpad")
      .map((hit) => hit.kind)
      .sort(),
    ["attempt", "finding"],
  );
});

test("a line of the index is shown without its link", (t) => {
  const p = withFindings(t, "[Gateway quota](findings/gateway-quota.md) — ten calls a second");
  assert.deepEqual(texts(p, "quota"), ["Gateway quota — ten calls a second"]);
});
