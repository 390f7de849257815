// What plans/.local keeps, and for how long.
import assert from "node:assert/strict";
import test from "node:test";
import { has, lacks, ok } from "./support/expect.mjs";
import { PASS, create, steps } from "./support/light.mjs";
import { project } from "./support/project.mjs";
import * as pk from "./support/protocol.mjs";

function endAnother(p) {
  ok(p.plankeep("new", "--keep", "Another goal"));
  ok(p.plankeep("close"));
}

test("a closed plan keeps what undo needs, then what the viewer shows, and once retired only rolled-back work", (t) => {
  const p = pk.executing(t);
  const [id, local] = [p.id, `plans/.local/${p.id}`];
  p.append("a.js", "good\n");
  ok(pk.done(p, ...PASS));
  p.append("b.js", "a dead end\n");
  ok(p.plankeep("close"));
  ok(p.plankeep("undo"));
  ok(p.plankeep("rollback", "--uncommitted"));
  assert.equal(p.read("b.js"), "b\n");
  ok(p.plankeep("close"));

  endAnother(p);
  assert.deepEqual(
    p.list(local).filter((name) => name !== "index"),
    ["checks", "diffs", "events.jsonl", "record.json", "rolled-back"],
  );
  ok(p.plankeep("view", id, "--export", "plan.html", "--with-diffs"));
  has(p.read("plan.html"), "+good");
  ok(p.plankeep("retire", id));
  endAnother(p);
  assert.deepEqual(p.list(local), ["rolled-back"]);
});

test("an open plan's data stays, and so does that of a plan on another branch", (t) => {
  const p = pk.executing(t);
  const [plan, local] = [p.plan, p.folder(`plans/.local/${p.id}`)];
  local.unchangedBy(() => endAnother(p));
  plan.remove(".");
  local.unchangedBy(() => endAnother(p));
});

for (const format of ["phases", "steps"]) {
  test(`an archived plan of ${format} keeps only its events and their output, and an open one loses nothing`, (t) => {
    const p = project(t, { git: true });
    const own = () => p.list("plans/.local").filter((name) => /^(light-|emptied)/.test(name));
    create(p, format, "Stays open", ...steps("One"));
    const [kept] = own();
    create(p, format, "Ends", ...steps("One"));
    ok(p.plankeep("approve"));
    ok(pk.done(p, ...PASS));
    ok(p.plankeep("close"));
    p.folder(`plans/.local/${kept}`).unchangedBy(() => endAnother(p));
    const others = own().filter((name) => name !== kept);
    assert.deepEqual(
      others.map((name) => p.list(`plans/.local/${name}`)),
      [["checks", "events.jsonl"]],
    );
  });
}

for (const [kind, files] of Object.entries({ new: {}, tracked: { ".gitignore": "dist/\n" } })) {
  test(`the rules that a light plan adds to a ${kind} .gitignore are the user's, and a step's edit of it is named`, (t) => {
    const p = project(t, { git: true });
    p.commit({ "a.js": "a\n", ...files });
    create(p, "phases", "A goal", ...steps("One", "Two"));
    p.append("a.js", "good\n");
    lacks(ok(pk.done(p, "--commit", ...PASS)), ".gitignore");
    assert.deepEqual(pk.committed(p), ["a.js"]);
    p.append(".gitignore", "out/\n");
    ok(pk.done(p, "--commit", ...PASS), "also hold the user's changes: .gitignore");
  });
}
