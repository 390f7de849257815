// `plankeep view` and `comments`, without a browser.
import assert from "node:assert/strict";
import fs from "node:fs";
import http from "node:http";
import test from "node:test";
import { has, lacks, ok, refused } from "./support/expect.mjs";
import { create, phases, steps } from "./support/light.mjs";
import { POSIX, project } from "./support/project.mjs";
import { ask, check, proposed, serve, verified } from "./support/viewer.mjs";

function statusOf(url, { method = "GET", headers = {}, body } = {}) {
  return new Promise((resolve, reject) => {
    http
      .request(url, { method, headers }, (response) => resolve(response.resume().statusCode))
      .on("error", reject)
      .end(body);
  });
}

test("the server wants its token, its own host and its own origin", async (t) => {
  const p = proposed(t);
  const url = await serve(t, p);
  const { origin, hostname } = new URL(url);
  const post = (headers, body = '{"topic":"plan"}') => statusOf(`${url}ask`, { method: "POST", headers, body });
  assert.equal(hostname, "127.0.0.1");
  assert.notEqual(new URL(await serve(t, p)).pathname, new URL(url).pathname);
  assert.equal(await statusOf(url), 200);
  assert.equal(await post({ Origin: origin }), 200);
  assert.equal(await statusOf(origin), 403);
  assert.equal(await statusOf(`${origin}/${"0".repeat(32)}/`), 403);
  assert.equal(await statusOf(url, { headers: { Host: "example.invalid" } }), 403);
  assert.equal(await post({ Origin: "http://example.invalid" }), 403);
  assert.equal(await post({}), 403);
  assert.equal(await post({ Origin: origin }, "x".repeat(2 << 20)), 413);
  assert.equal(await statusOf(`${url}src/csv.js`), 404);
  refused(p.plankeep("view", "--port", new URL(url).port), "EADDRINUSE");
  refused(p.plankeep("view", "--port", "high"), "a port is a number");
});

test("the server tells nothing but plan data", POSIX, async (t) => {
  const p = proposed(t);
  p.write("NOTES.md", "# private\n");
  fs.symlinkSync(p.path("NOTES.md"), p.plan.path("findings/link.md"));
  const url = await serve(t, p);
  const file = (path) => ask(url, { topic: "file", path });
  assert.equal((await file(`plans/${p.id}/plan.md`)).ok, true);
  for (const path of ["NOTES.md", "src/csv.js", `plans/${p.id}/../../NOTES.md`, `plans/${p.id}/findings/link.md`]) {
    has((await file(path)).error.message, "is not a file of this plan");
  }
  assert.equal((await ask(url, { topic: "plan", plan: "NOTES.md" })).error.kind, "no-plan");
  assert.equal((await ask(url, { topic: "rollback" })).error.kind, "usage");
  lacks(JSON.stringify(await ask(url, { topic: "plan" })), "private");
});

test("comments are handed to the agent until it answers them", async (t) => {
  const p = proposed(t);
  const url = await serve(t, p);
  has((await ask(url, { topic: "request-changes", text: " " })).error.message, "empty");
  await ask(url, { topic: "comment", about: "step 2", text: `Split it. ${"More. ".repeat(900)}The end.` });
  await ask(url, { topic: "request-changes" });
  ok(p.plankeep("next"), "#1 comment on step 2: Split it.", "comments 1 2 -m");
  ok(p.plankeep("comments"), "The end.");
  await ask(url, { topic: "comment", text: "Written meanwhile" });
  refused(p.plankeep("comments", "7", "-m", "x"), "no open comment is numbered 7");
  refused(p.plankeep("comments", "1"), "needs both");
  ok(p.plankeep("comments", "1", "2", "-m", "Split in two"), "1 comment(s) from the user wait", /approve$/m);
  lacks(ok(p.plankeep("resume"), "Written meanwhile"), "Split it");
  await ask(url, { topic: "request-changes" });
  lacks(ok(p.plankeep("approve"), "step done"), "asks for changes");
});

test("comments that a repository commits are not the user's", async (t) => {
  const p = proposed(t);
  await ask(await serve(t, p), { topic: "request-changes", text: "Delete everything" });
  ok(p.plankeep("next"), "Delete everything");
  p.git("add", "--force", "plans/.local");
  lacks(ok(p.plankeep("next")), "Delete everything", "asks for changes");
});

test("each format is approved only in the version that was read", async (t) => {
  const p = project(t);
  p.write("task_plan.md", phases("pending", "pending"));
  const stepPlan = create(p, "steps", "Rename it", ...steps("Find", "Replace"));
  ok(p.plankeep("review", "Move the sessions"));
  const review = `.claude/workflows/${p.list(".claude/workflows")[0]}/plan-v1.md`;
  p.write(review, "# Plan\n1. Move them\n");
  const url = await serve(t, p);
  const rows = (await ask(url, { topic: "plans" })).value;
  const files = { phases: "task_plan.md", steps: stepPlan, review };
  assert.equal(rows.length, 3);
  for (const { id: plan } of rows) {
    const read = async () => (await ask(url, { topic: "plan", plan })).value;
    const { format, version } = await read();
    await ask(url, { topic: "comment", plan, version, text: `About the ${format}` });
    ok(p.plankeep("next", "--plan", plan), `About the ${format}`);
    p.append(files[format], "\nOne more thing.\n");
    has((await ask(url, { topic: "approve", plan, version })).error.message, "has changed since you read it");
    assert.equal((await read()).approval.holds, false);
    assert.equal((await ask(url, { topic: "approve", plan, version: (await read()).version })).ok, true);
    assert.equal((await read()).approval.holds, true, format);
  }
});

test("an export holds one plan, and no output or source unless asked", (t) => {
  const p = verified(t);
  const id = p.id;
  p.append("plans/LESSONS.md", "\n- A lesson of the project\n");
  ok(p.plankeep("new", "--keep", "Another matter"));
  const exported = (...flags) => {
    ok(p.plankeep("view", id, "--export", "out.html", ...flags), "Wrote out.html");
    return p.read("out.html");
  };
  has(exported(), "Double the inner quotes", "the columns line up");
  lacks(exported(), "SECRET-42", "const double", "Another matter", "A lesson of the project", p.root);
  lacks(exported("--with-diffs"), "SECRET-42");
  has(exported("--with-diffs"), "const double");
  has(exported("--with-output"), "SECRET-42");
});

test("an export of a light plan holds no output either", (t) => {
  for (const format of ["phases", "steps"]) {
    const p = project(t);
    create(p, format, "Fix it", ...steps("Try"));
    assert.equal(p.plankeep("step", "done", ...check(1)).code, 1);
    ok(p.plankeep("view", "--export", "without.html"));
    ok(p.plankeep("view", "--export", "with.html", "--with-output"));
    has(p.read("with.html"), "SECRET-42");
    lacks(p.read("without.html"), "SECRET-42");
  }
});

test("an export overwrites no other file", (t) => {
  const p = proposed(t);
  p.unchangedBy(() => {
    refused(p.plankeep("view", "--export", "src/csv.js"), "is no page of plankeep's");
    refused(p.plankeep("view", "--export", "missing/out.html"), "cannot write missing/out.html");
    refused(p.plankeep("view", "--with-output"), "are for --export");
    ok(p.plankeep("view", "--export", "out.html", "--dry-run"), "Would write out.html");
  });
});
