// Faults of iterative-planner 2.57.2 in finding anchors, and the inputs on which it is quadratic.
import assert from "node:assert/strict";
import test from "node:test";
import { ok, places } from "./support/expect.mjs";
import { OLD, anchor, planned, range, text } from "./support/plan.mjs";

const A = anchor(OLD);
const stamped = (content) => content.replaceAll(A, `${A} [STALE]`);

for (const git of [true, false]) {
  test(`F40 text files are scanned by comment style, ${git ? "in" : "without"} a repository`, (t) => {
    const p = planned(t, { git });
    const hash = "a.sh a.yml a.toml a.tf Makefile src/build/a.py src/plans/a.py .github/workflows/a.yml".split(" ");
    const slash = "a.jsx a.cs a.swift a.php a.cc a.scala a.mts".split(" ");
    const files = Object.fromEntries([
      ...hash.map((name) => [name, `\n# ${A}: why\n`]),
      ...slash.map((name) => [name, `\n// ${A}: why\n`]),
      ["a.vue", `<script>\n// ${A}: why\n</script>\n`],
    ]);
    p.writeAll(files);
    assert.deepEqual(
      places(p.validate()),
      Object.keys(files)
        .map((name) => `${name}:2`)
        .sort(),
    );
    ok(p.bootstrap("retire", OLD), "Anchors marked [STALE]: 16 across 16 file(s).");
    for (const [name, content] of Object.entries(files)) assert.equal(p.read(name), stamped(content));
  });
}

test("F41 ignored files are neither reported nor stamped", (t) => {
  const p = planned(t, { git: true });
  p.append(".gitignore", "venv/\ncoverage/\n");
  p.writeAll({ "venv/a.py": `# ${A}: why\n`, "coverage/a.js": `// ${A}: why\n`, "src/a.py": `# ${A}: why\n` });
  assert.deepEqual(places(p.validate()), ["src/a.py:1"]);
  ok(p.bootstrap("retire", OLD), "Anchors marked [STALE]: 1 across 1 file(s).");
  assert.deepEqual([p.read("venv/a.py"), p.read("coverage/a.js")], [`# ${A}: why\n`, `// ${A}: why\n`]);
});

test("F42 the validator and retire agree on what an anchor is", (t) => {
  const p = planned(t);
  const comments = text(`/// ${A}: doc comment`, `//${A}: no space`);
  const string = `const S: &str = "${A}: only a string";\n`;
  p.write("a.rs", comments + string);
  assert.deepEqual(places(p.validate()), ["a.rs:1", "a.rs:2"]);
  ok(p.bootstrap("retire", OLD), "Anchors marked [STALE]: 2 across 1 file(s).");
  assert.equal(p.read("a.rs"), stamped(comments) + string);
});

test("F42 globs around a Python anchor do not double it", (t) => {
  const p = planned(t);
  p.write("a.py", text('a = "src/*"', `# ${A}: why`, 'b = "**/x"'));
  assert.deepEqual(places(p.validate()), ["a.py:2"]);
});

// The benchmark shows that these are linear. Here they only have to be right.

test("F51 an anchor is found after 40,000 block openers that never close", (t) => {
  const p = planned(t);
  p.write("a.py", `${'x = "dir/*"\n'.repeat(40_000)}# ${A}: why\n`);
  assert.deepEqual(places(p.validate()), ["a.py:40001"]);
});

test("F52 an anchor is found at the end of a list item of 20,000 paragraphs", (t) => {
  const p = planned(t);
  p.write("a.md", `- item\n${"\n    text\n".repeat(20_000)}\n    <!-- ${A}: why -->\n`);
  assert.deepEqual(places(p.validate()), ["a.md:40003"]);
});

test("F53 each of 8,000 block anchors is reported at its own line", (t) => {
  const p = planned(t);
  p.write("a.js", `/* ${A}: why */\n`.repeat(8000));
  assert.deepEqual(places(p.validate()), range(8000, (n) => `a.js:${n}`).sort());
});
