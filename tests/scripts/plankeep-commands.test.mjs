// plankeep.cjs: list, use, retire, validate and explain.
import assert from "node:assert/strict";
import test from "node:test";
import { count, has, lacks, ok, refusedInOneLine } from "./support/expect.mjs";
import { ID, OLD, PREVIOUS, anchor, planned, range, text, writePlan } from "./support/plan.mjs";
import { project } from "./support/project.mjs";

const OTHER = "plan-2026-06-02T080000-5555aaaa";

function withOther(t) {
  const p = planned(t);
  writePlan(p, OTHER, { goal: "Rename the flags" });
  return p;
}

test("list shows each plan, as text and as JSON, from any folder", (t) => {
  const p = withOther(t);
  p.mkdir("src/deep");
  const listed = ok(p.plankeep("list"), `${PREVIOUS}  [CLOSE] Earlier work\n`, /Cache the parser ← active$/m, OTHER);
  assert.equal(ok(p.with({ cwd: "src/deep" }).plankeep("list")), listed);
  const { plans } = JSON.parse(ok(p.plankeep("list", "--json")));
  assert.deepEqual(
    plans.map((plan) => plan.id),
    [PREVIOUS, ID, OTHER],
  );
});

test("list in an empty project says so and creates nothing", (t) => {
  const p = project(t);
  p.unchangedBy(() => ok(p.plankeep("list"), /^No plan/));
});

test("use switches between open plans, and the drop-in scripts follow", (t) => {
  const p = withOther(t);
  assert.equal(JSON.parse(ok(p.plankeep("use", "5555aaaa", "--json"))).id, OTHER);
  ok(p.bootstrap("status"), "Rename the flags");
  ok(p.plankeep("use", ID));
  assert.equal(p.id, ID);
});

test("use refuses a closed, unknown, ambiguous or missing id", (t) => {
  const p = withOther(t);
  writePlan(p, "plan-2026-06-03T080000-5555aaaa");
  p.unchangedBy(() => {
    refusedInOneLine(p.plankeep("use", PREVIOUS), "is closed");
    refusedInOneLine(p.plankeep("use", "../plans"), "no plan is called", "list");
    refusedInOneLine(p.plankeep("use", "5555aaaa"), "several plans");
    refusedInOneLine(p.plankeep("use"), "`use <id>`");
    assert.equal(JSON.parse(p.plankeep("use", OLD, "--json").stdout).error.kind, "no-plan");
  });
});

test("retire marks anchors once, and keeps every file of the plan", (t) => {
  const p = planned(t);
  p.write("a.py", `# ${anchor(PREVIOUS)}: why\n`);
  const files = p.folder(`plans/${PREVIOUS}`).snapshot();
  const { anchors, keptAt } = JSON.parse(ok(p.plankeep("retire", "11112222", "--json")));
  assert.deepEqual([anchors, keptAt], [1, `plans/.retired/${PREVIOUS}`]);
  assert.deepEqual(p.folder(keptAt).snapshot(), files);
  assert.equal(p.read("a.py"), `# ${anchor(PREVIOUS)} [STALE]: why\n`);
  p.unchangedBy(() => ok(p.plankeep("retire", PREVIOUS), "0 across 0"));
  p.unchangedBy(() => refusedInOneLine(p.plankeep("retire", ID), "ACTIVE"));
});

test("validate gives file, line and hint, with the file seen from the caller's folder", (t) => {
  const p = planned(t);
  ok(p.plankeep("validate"), `${ID} is valid.`);
  p.write("src/a.js", text("let a;", `// ${anchor(OLD)}`));
  const result = p.with({ cwd: "src" }).plankeep("validate");
  assert.equal(result.code, 1);
  has(result.stdout, /^a\.js:2: error\[anchor-unknown-plan\]: .*\n {2}hint: \S/, "1 error(s), 0 warning(s)");

  const report = JSON.parse(p.plankeep("validate", "--json").stdout);
  const [{ slug, severity, file, line, hint }] = report.diagnostics;
  assert.deepEqual([report.ok, report.plan, report.errors], [false, ID, 1]);
  assert.deepEqual([slug, severity, file, line], ["anchor-unknown-plan", "error", "src/a.js", 2]);
  has(result.stdout, hint);
});

test("validate takes a plan's id, its folder, a file in it or a project's folder", (t) => {
  const p = withOther(t);
  for (const args of [[OTHER], ["5555aaaa"], [`plans/${OTHER}`], [`plans/${OTHER}/plan.md`], ["--plan", OTHER]]) {
    ok(p.plankeep("validate", ...args), `${OTHER} is valid.`);
  }
  ok(p.with({ cwd: ".." }).plankeep("validate", "project"), `${ID} is valid.`);
  refusedInOneLine(p.plankeep("validate", "nowhere"), "nowhere");
});

test("validate shows ten of a kind unless asked for all", (t) => {
  const p = planned(t);
  p.write("a.js", text(range(12, (n) => `// ${anchor(OLD, n)}`)));
  const { stdout } = p.plankeep("validate");
  assert.deepEqual([count(stdout, "a.js:"), count(stdout, "hint:")], [10, 1]);
  has(stdout, "and 2 more");
  assert.equal(count(p.plankeep("validate", "--all").stdout, "a.js:"), 12);
});

test("explain gives one rule or all, and corrects a typo", (t) => {
  const p = project(t);
  lacks(ok(p.plankeep("explain", "leash"), /^leash: \S/), "verdict");
  ok(p.plankeep("explain"), /^leash: /m, /^verdict: /m);
  refusedInOneLine(p.plankeep("explain", "leesh"), "Did you mean `leash`?");
});

test("--help changes nothing, for any command", (t) => {
  const p = planned(t);
  const commands = ok(p.plankeep("--help")).match(/(?<=^ {2})[a-z]+/gm);
  assert.ok(commands.includes("retire"));
  p.unchangedBy(() => {
    for (const name of commands) ok(p.plankeep(name, PREVIOUS, "--help"), `Usage: plankeep ${name}`, "--json");
  });
});

test("--dry-run names the changes and makes none", (t) => {
  const p = withOther(t);
  p.write("a.py", `# ${anchor(PREVIOUS)}\n`);
  p.unchangedBy(() => {
    ok(p.plankeep("use", OTHER, "--dry-run"), "would write plans/.current_plan");
    ok(p.plankeep("retire", PREVIOUS, "--dry-run"), "would write a.py", `would move plans/${PREVIOUS}`);
    refusedInOneLine(p.plankeep("retire", PREVIOUS, "--dryrun"), "no option --dryrun");
  });
});
