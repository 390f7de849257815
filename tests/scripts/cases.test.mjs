// The text cases, against the built scripts. tests/cases/README.md gives the format.
import assert from "node:assert/strict";
import test from "node:test";
import { fileURLToPath } from "node:url";
import { Folder, project } from "./support/project.mjs";

const CASES = new Folder(fileURLToPath(new URL("../cases", import.meta.url)));

for (const name of CASES.list().filter((entry) => entry.endsWith(".txt"))) {
  test(name, (t) => {
    const expected = load(name);
    const p = project(t);
    p.writeAll(expected.files);
    const result = p.script(...expected.command);
    assertFits(result.stdout, expected.stdout);
    assertFits(result.stderr, expected.stderr);
    assert.equal(result.code, expected.code);

    const now = (path) => (p.exists(path) ? p.read(path) : undefined);
    const paths = new Set(Object.keys({ ...expected.files, ...p.snapshot() }));
    const isPlanFile = (path) => !path.endsWith("/") && !path.startsWith("plans/.local/");
    const changed = [...paths].filter((path) => isPlanFile(path) && now(path) !== expected.files[path]);
    assert.deepEqual(changed.sort(), Object.keys(expected.changed).sort());
    for (const [path, text] of Object.entries(expected.changed)) {
      if (text === null) assert.ok(!p.exists(path), `${path} is still there`);
      else assertFits(p.read(path), text);
    }
  });
}

function load(name) {
  const found = { files: {}, changed: {}, command: [], stdout: "", stderr: "", code: 0 };
  for (const part of CASES.read(name).split("\n--- ").slice(1)) {
    const [marker, ...lines] = part.split("\n");
    const [word, ...rest] = marker.split(" ");
    const body = `${lines.join("\n").trimEnd()}\n`;
    if (word === "include") Object.assign(found.files, load(rest[0]).files);
    else if (word === "run:") found.command = rest;
    else if (word === "exit") found.code = Number(rest[0]);
    else if (word === "stdout" || word === "stderr") found[word] = body;
    else if (word === "expect") found.changed[rest[0]] = body;
    else if (word === "removed") found.changed[rest[0]] = null;
    else found.files[marker] = body;
  }
  return found;
}

function assertFits(actual, expected) {
  const literals = expected.trimEnd().split("[..]");
  const pattern = literals.map((text) => text.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&")).join(".*");
  // Comparing the texts on a mismatch gives a diff.
  if (!new RegExp(`^${pattern}$`).test(actual.trimEnd())) assert.equal(actual, expected);
}
