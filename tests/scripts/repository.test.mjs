// What is generated, built or given as an example stays true to its source.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import test from "node:test";
import { fileURLToPath } from "node:url";
import { has, ok, reports } from "./support/expect.mjs";
import { Folder, project } from "./support/project.mjs";

const REPOSITORY = new Folder(fileURLToPath(new URL("../..", import.meta.url)));

test("docs/rules.md is what `explain --json` gives", () => {
  const generated = execFileSync(process.execPath, ["tools/rules-doc.mjs"], { cwd: REPOSITORY.root, encoding: "utf8" });
  assert.equal(REPOSITORY.read("docs/rules.md"), generated, "Run: node tools/rules-doc.mjs > docs/rules.md");
});

test("the templates' examples make a plan that validates and closes", (t) => {
  const p = project(t);
  const examples = (name) => ok(p.emitTemplate("--name", name)).match(/(?<=^```markdown\n)[^]*?(?=^```$)/gm);
  const id = examples("decisions")[0].match(/Plan: (\S+)\*/)[1];
  ok(p.bootstrap("new", "goal"));
  p.remove(`plans/${p.id}`);
  p.write("plans/.current_plan", id);
  for (const name of ["state", "plan", "decisions", "findings", "progress", "verification", "changelog", "summary"]) {
    p.plan.write(`${name}.md`, examples(name)[0]);
  }
  p.plan.write("findings/export-path.md", examples("findings")[1]);
  p.plan.write("checkpoints/cp-000-iter1.md", examples("checkpoints")[0]);
  p.writeAll({ "plans/LESSONS.md": examples("lessons")[0], "plans/SYSTEM.md": examples("system")[0] });
  p.write("src/csv.js", `// ${ok(p.emitTemplate("--name", "decisions")).match(/`(DECISION .*?)`/)[1]}\n`);
  reports(p.validate(), ["INFO lessons-eviction", "no previous close"]);
  ok(p.bootstrap("close"));
  has(p.read("plans/ANCHORS.md"), `${id}/D-001`);
});

test("the freshness check fails on a changed, added or hand-edited file", (t) => {
  const p = project(t);
  const inputs = ["src", "js", "skill", "Cargo.toml", "Cargo.lock", "build.sh", "tools"];
  const filter = (file) => !file.endsWith("node_modules");
  for (const name of inputs) fs.cpSync(REPOSITORY.path(name), p.path(name), { recursive: true, filter });
  for (const name of ["src/lib.rs", "js/node/added.ts", "Cargo.lock", "skill/scripts/plankeep.cjs"]) {
    ok(p.node("tools/freshness.mjs", "--record"));
    ok(p.node("tools/freshness.mjs"));
    p.append(name, "\n");
    const result = p.node("tools/freshness.mjs");
    assert.equal(result.code, 1, name);
    has(result.stderr, "Run ./build.sh");
  }
});
