// blast-radius.mjs: its signals, tiers and output forms.
import assert from "node:assert/strict";
import fs from "node:fs";
import test from "node:test";
import { ok } from "./support/expect.mjs";
import { planned, range, text } from "./support/plan.mjs";
import { project } from "./support/project.mjs";

const signals = (p, file) => JSON.parse(ok(p.blast(file, "--json"))).signals;
const code = (total) => "x();\n".repeat(total);
const importers = (total) => Object.fromEntries(range(total, (n) => [`user${n}.js`, 'import x from "./widget";\n']));

function repository(t, files) {
  const p = project(t, { git: true });
  p.commit(files);
  return p;
}

test("the three output forms agree, from any folder", (t) => {
  const p = planned(t, { git: true });
  p.commit({ "src/core/widget.js": "old();\n", "main.js": 'import x from "./src/core/widget";\n' });
  p.writeAll({ "src/core/widget.js": `export const x = 1;\n${code(20)}`, "tests/a.js": "// covers widget\n" });
  p.plan.append("state.md", "Touched `src/core/widget.js`.\n");
  assert.equal(ok(p.blast("src/core/widget.js")), "radius:HIGH(6)\n");
  const verbose = "radius:HIGH(6) loc=1(+21,-1) deps=1(1) shared=2 api=2(1) tests=-1 hist=1\n";
  assert.equal(ok(p.blast("--verbose", "src/core/widget.js")), verbose);
  assert.deepEqual(JSON.parse(ok(p.with({ cwd: "src/core" }).blast("widget.js", "--verbose", "--json"), /^.*\n$/)), {
    tier: "HIGH",
    score: 6,
    file: "widget.js",
    signals: {
      loc: { score: 1, added: 21, removed: 1 },
      deps: { score: 1, count: 1 },
      shared: { score: 2, match: true },
      api: { score: 2, hits: 1 },
      tests: { score: -1, hit: true },
      hist: { score: 1, prior: true },
    },
  });
});

test("the tiers change at 3 and 6", (t) => {
  const p = repository(t);
  p.writeAll({ "two.js": code(81), "three.js": code(201), "lib/five.js": code(201) });
  assert.deepEqual(
    ["two.js", "three.js", "lib/five.js"].map((file) => ok(p.blast(file))),
    ["radius:LOW(2)\n", "radius:MED(3)\n", "radius:MED(5)\n"],
  );
});

test("loc steps up after 20, 80 and 200 lines", (t) => {
  const p = repository(t);
  for (const [added, score] of [
    [20, 0],
    [21, 1],
    [80, 1],
    [81, 2],
    [200, 2],
    [201, 3],
  ]) {
    p.write("widget.js", code(added));
    assert.deepEqual(signals(p, "widget.js").loc, { score, added, removed: 0 });
  }
});

test("loc adds staged and unstaged changes, and counts a deleted file", (t) => {
  const p = repository(t, { "widget.js": "", "gone.js": code(30) });
  p.append("widget.js", code(15));
  p.git("add", "widget.js");
  p.append("widget.js", code(10));
  p.remove("gone.js");
  assert.deepEqual(signals(p, "widget.js").loc, { score: 1, added: 25, removed: 0 });
  assert.deepEqual(signals(p, "gone.js").loc, { score: 1, added: 0, removed: 30 });
});

test("deps steps up after 5 and 20 dependents", (t) => {
  const p = repository(t, { "widget.js": "" });
  for (const [count, score] of [
    [5, 1],
    [6, 2],
    [20, 2],
    [21, 3],
  ]) {
    p.writeAll(importers(count));
    assert.deepEqual(signals(p, "widget.js").deps, { score, count });
  }
});

test("deps knows each kind of import, and skips the file itself, ignored files and plans", (t) => {
  const line = 'import x from "./widget";\n';
  const p = repository(t, {
    ".gitignore": "ignored.js\n",
    "widget.js": line,
    "a.js": line + line,
    "b.js": "const x = require('../lib/widget');\n",
    "c.py": "import widget\n",
    "d.rs": "use crate::widget::Thing;\n",
    "e.c": '#include "widget.h"\n',
    "f.c": "#include <ui/widget.h>\n",
    "plans/g.js": line,
    "ignored.js": line,
  });
  assert.deepEqual(signals(p, "widget.js").deps, { score: 2, count: 6 });
});

test("shared goes by whole folder names, in any case", (t) => {
  const p = repository(t);
  for (const folder of ["lib", "src/Core", "shared", "common", "a/utils/b", "types", "library"]) {
    p.write(`${folder}/core.js`, "");
    const match = folder !== "library";
    assert.deepEqual(signals(p, `${folder}/core.js`).shared, { score: match ? 2 : 0, match }, folder);
  }
});

test("api counts added public lines, in source files only", (t) => {
  const p = repository(t, { "widget.go": "export old\n" });
  const added = text(
    ["export const a", "  pub fn b", "public void c", "def d", "func E"],
    ["exported", "def _hidden", "func hidden", "x = export"],
  );
  p.append("widget.go", added);
  p.write("widget.txt", added);
  assert.deepEqual(signals(p, "widget.go").api, { score: 2, hits: 5 });
  assert.deepEqual(signals(p, "widget.txt").api, { score: 0, hits: 0 });
});

test("tests needs a changed test file that names the file", (t) => {
  const p = repository(t, { "widget.js": "", "a.spec.js": "// widget\n" });
  p.writeAll({ "notes.js": "// widget\n", "Tests/other.js": "// gadget\n" });
  assert.deepEqual(signals(p, "widget.js").tests, { score: 0, hit: false });
  p.append("a.spec.js", "x();\n");
  assert.equal(ok(p.blast("widget.js")), "radius:LOW(-1)\n");
});

test("hist needs the whole path in the state or a checkpoint", (t) => {
  const p = planned(t, { git: true });
  p.commit({ "parser.js": "" });
  assert.deepEqual(signals(p, "parser.js").hist, { score: 0, prior: false });
  p.plan.append("checkpoints/cp-000-iter1.md", "- parser.js will change\n");
  assert.deepEqual(signals(p, "parser.js").hist, { score: 1, prior: true });
});

test("what cannot be scored is UNKNOWN, with exit 0", (t) => {
  const [plain, p] = [project(t), repository(t, { "src/a.js": "", "blob.bin": "a\0b" })];
  plain.write("a.js", "");
  assert.equal(ok(plain.blast()), "radius:UNKNOWN(no-file-arg)\n");
  assert.equal(ok(plain.blast("a.js")), "radius:UNKNOWN(no-git)\n");
  assert.equal(ok(p.blast("src")), "radius:UNKNOWN(is-directory)\n");
  assert.equal(ok(p.blast("blob.bin")), "radius:UNKNOWN(unreadable)\n");
  const missing = JSON.parse(ok(p.blast("no.js", "--json")));
  assert.deepEqual(missing, { tier: "UNKNOWN", reason: "not-tracked", file: "no.js" });
});

test("scoring changes nothing, whatever the file is called", (t) => {
  const name = "a b $(x) 'é' & [c].js";
  const p = repository(t, { [name]: "", "touched.js": "" });
  p.writeAll({ [name]: code(3), "untracked.js": code(1) });
  const index = p.bytes(".git/index");
  assert.deepEqual(p.unchangedBy(() => signals(p, name)).loc, { score: 0, added: 3, removed: 0 });
  // A new time on an unchanged file tempts git to refresh the index.
  fs.utimesSync(p.path("touched.js"), 1e9, 1e9);
  ok(p.unchangedBy(() => p.blast("untracked.js")));
  assert.ok(p.bytes(".git/index").equals(index), "the git index changed");
});
