// What a check prints may hold secrets, so it stays out of commits and, unless asked for, out of exports.
import assert from "node:assert/strict";
import test from "node:test";
import { has, lacks, ok } from "./support/expect.mjs";
import { create, phases, steps } from "./support/light.mjs";
import { project } from "./support/project.mjs";
import { executing, fails } from "./support/protocol.mjs";
import { OUTPUT, inProcess, tell } from "./support/stories.mjs";

const FAIL = ["step", "done", "--", "node", "-e", 'console.log("Error: OUTPUT-"+6*7);process.exit(1)'];

/** All that `git add --all` would bring into the history. */
function published(p) {
  p.commit();
  return p.git("log", "--patch", "--text");
}

const TRACKED = {
  "plans/FINDINGS.md": "# Findings\n",
  "plans/.archive/plan_20260101_000000.md": "# Task: Old\n",
  ".planning/.archive/old/task_plan.md": phases("complete"),
};

for (const format of ["iterative", "phases", "steps"]) {
  for (const [who, files] of Object.entries({ "ignores its plans": {}, "commits some plans": TRACKED })) {
    test(`a project that ${who} publishes no output from a plan of ${format}`, async (t) => {
      const { scenes } = await tell(t, format, { files });
      for (const { command, after } of scenes.filter((scene) =>
        /^(step|verify|go|promote|close)$/.test(scene.command.args[0]),
      )) {
        await inProcess(after, { args: ["view", "--export", "plan.html"] });
        lacks(`${command.args.join(" ")}\n${published(after)}`, OUTPUT);
      }
      const { after } = scenes.find((scene) => scene.command.code === 1);
      ok(after.plankeep("view", "--export", "asked.html", "--with-output"));
      has(after.read("asked.html"), OUTPUT);
    });
  }
}

test("output is quoted only where git really ignores the file", (t) => {
  const p = executing(t);
  p.append(".gitignore", "!plans/plan-*\n");
  fails(p.plankeep("step", "done", "--leave", ".gitignore", ...FAIL.slice(2)), OUTPUT);
  lacks(published(p), OUTPUT);

  const q = project(t, { git: true });
  q.writeAll({ ".gitignore": "task_plan.md\n", "task_plan.md": phases("pending") });
  fails(q.plankeep(...FAIL), OUTPUT);
  lacks(published(q), OUTPUT);
});

test("a private plan's output is not archived where git tracks the archive", (t) => {
  const p = project(t, { git: true });
  p.commit(TRACKED);
  const file = create(p, "steps", "A goal", ...steps("One"));
  fails(p.plankeep(...FAIL));
  has(p.read(file), OUTPUT);
  ok(p.plankeep("close"));
  assert.ok(!p.exists(file));
  lacks(published(p), OUTPUT);
});
