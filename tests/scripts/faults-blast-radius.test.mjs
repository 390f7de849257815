// Faults of iterative-planner 2.57.2 in blast-radius.mjs.
import assert from "node:assert/strict";
import test from "node:test";
import { ok } from "./support/expect.mjs";
import { project } from "./support/project.mjs";

const signals = (p, file) => JSON.parse(ok(p.blast(file, "--json"))).signals;

test("F54 only whole module names in code are dependents", (t) => {
  const p = project(t, { git: true });
  p.commit({ "a.js": "", "b.js": 'import { data } from "./zzz.js";\n', "README.md": "we use data\n" });
  assert.deepEqual(signals(p, "a.js").deps, { score: 0, count: 0 });
  p.writeAll({ "c.js": 'import x from "./a.js";\n', "d.js": 'import x from "./data.js";\n', "NOTES.md": "we use a\n" });
  assert.deepEqual(signals(p, "a.js").deps, { score: 1, count: 1 });
});

for (const [file, user, line] of [
  ["util.js", "main.js", "require('./util.js');"],
  ["pkg/store.py", "main.py", "from pkg.store import x"],
]) {
  test(`F55 "${line}" depends on ${file}`, (t) => {
    const p = project(t, { git: true });
    p.commit({ [file]: "", [user]: `${line}\n` });
    assert.deepEqual(signals(p, file).deps, { score: 1, count: 1 });
  });
}

test("F56 staging does not change the score before the first commit", (t) => {
  const p = project(t, { git: true });
  p.write("big.js", "x();\n".repeat(300));
  const expected = "radius:MED(3) loc=3(+300,-0) deps=0(0) shared=0 api=0(0) tests=0 hist=0\n";
  assert.equal(ok(p.blast("big.js", "--verbose")), expected);
  p.git("add", "big.js");
  assert.equal(ok(p.blast("big.js", "--verbose")), expected);
});

test("F57 git's display settings do not change the score", (t) => {
  const p = project(t, { git: true });
  p.commit({ "thing.js": "x();\n", "main.js": 'import x from "./thing";\n' });
  p.append("thing.js", "export const y = 1;\n");
  p.append(".git/config", "[color]\nui = always\n[diff]\nnoprefix = true\n[grep]\nlineNumber = true\ncolumn = true\n");
  const expected = "radius:MED(3) loc=0(+1,-0) deps=1(1) shared=0 api=2(1) tests=0 hist=0\n";
  assert.equal(ok(p.blast("thing.js", "--verbose")), expected);
});

test("F58 --json with no file is still JSON", (t) => {
  const { tier, reason } = JSON.parse(ok(project(t, { git: true }).blast("--json")));
  assert.deepEqual({ tier, reason }, { tier: "UNKNOWN", reason: "no-file-arg" });
});

test("F58 a file outside the repository is unknown", (t) => {
  const p = project(t, { git: true });
  p.commit();
  p.outside.write("elsewhere.js", "x();\n");
  ok(p.blast("../elsewhere.js"), /^radius:UNKNOWN\([^)]+\)\n$/);
});
