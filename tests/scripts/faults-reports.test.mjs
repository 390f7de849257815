// Faults of iterative-planner 2.57.2 that give false reports or poor summaries.
import assert from "node:assert/strict";
import test from "node:test";
import { clean, has, lacks, lines, ok, reports, reportsUnder } from "./support/expect.mjs";
import { CLOSE, OPEN, change, decisionsMd, entry, planned, range, text } from "./support/plan.mjs";
import { project } from "./support/project.mjs";

const FENCED = ["```md", "## Example", "```"];

test("F43 a review is checked against its own shape", (t) => {
  const p = planned(t);
  const review = ["## Concerns", "(none)", "## Blind Spots", "- Load", "## Verdict", "READY_TO_CLOSE"];
  p.plan.write("findings/review-iter-2.md", text("# Adversarial Review — Iteration 2", review));
  clean(p.validate());
  p.plan.edit("findings/review-iter-2.md", "## Blind Spots\n", "");
  reports(p.validate(), ["WARN findings-topic", "findings/review-iter-2.md missing required section(s): Blind Spots"]);
});

test("F44 index links may have a fragment, a title or any scheme", (t) => {
  const p = planned(t);
  const links = text("- [A](findings/a.md#top)", '- [B](findings/a.md "t")', "- [C](mailto:a@b)");
  p.plan.edit("findings.md", "## Index\n", `## Index\n${links}`);
  clean(p.validate());
  p.plan.remove("findings/a.md");
  reports(p.validate(), ...range(3, () => ["ERROR findings-index", "does not resolve: findings/a.md"]));
});

test("F45 a fenced heading is not a decision header", (t) => {
  const p = planned(t);
  p.plan.append("decisions.md", text(FENCED));
  clean(p.validate());
});

test("F45 a fenced heading is merged as it is", (t) => {
  const p = planned(t);
  p.plan.append("findings.md", text("", FENCED));
  ok(p.bootstrap("close"));
  has(p.read("plans/FINDINGS.md"), "\n### Key Constraints\n", text(FENCED));
});

test("F46 verdict order goes by the bullets' labels", (t) => {
  const p = planned(t, { state: "REFLECT" });
  p.plan.edit("verification.md", "Criteria passed: 1/1", "Criteria passed: 3/3, no scope drift");
  clean(p.validate());
});

test("F47 an escaped pipe does not shift a criterion's cells", (t) => {
  const p = planned(t, { state: "REFLECT" });
  p.plan.edit("verification.md", "`npm test`", "`npm test \\| tail`");
  clean(p.validate());
  p.plan.edit("verification.md", "12/12 tests pass", "lgtm");
  reports(p.validate(), ["WARN evidence", "weak Evidence"]);
});

test("F47 a new plan has no evidence warning", (t) => {
  const p = project(t);
  ok(p.bootstrap("new", "goal"));
  reportsUnder("evidence", p.validate());
});

test("F47 a PENDING row needs evidence only from REFLECT on", (t) => {
  for (const [state, expected] of [
    ["EXECUTE", []],
    ["REFLECT", [["WARN evidence", "empty Evidence"]]],
  ]) {
    const p = planned(t, { state });
    p.plan.edit("verification.md", "PASS | 12/12 tests pass", "PENDING | -");
    reportsUnder("evidence", p.validate(), ...expected);
  }
});

test("F48 a one-line changelog header swallows no entries", (t) => {
  const p = planned(t);
  p.plan.write(
    "changelog.md",
    text(
      "# Changelog",
      range(10, () => change()),
    ),
  );
  p.call("maybeCompressChangelog", p.plan.root, { threshold: 5 });
  assert.deepEqual(lines(p.plan.read("changelog.md")), [
    "# Changelog",
    OPEN,
    "<!-- entries-at-compress: 10 -->",
    "<!-- elided-groups: 1, elided-lines: 10 -->",
    CLOSE,
    "- (compressed: 10 low-decision-impact edits, iter-1/step-1, files: 1)",
  ]);
});

test("F49 a quoted comment opener hides nothing from the summary", (t) => {
  const p = planned(t);
  const entries = [entry(1), entry(2, { more: ["Comments start with `<!--`."] }), entry(3), entry(4)];
  p.plan.write("decisions.md", decisionsMd(entries));
  p.call("maybeCompressDecisions", p.plan.root, { threshold: 5 });
  has(p.plan.read("decisions.md"), "<!-- entries-at-compress: 4 -->", ...range(4, (n) => `- **D-00${n}** | `));
});

test("F50 a long summary drops its oldest lookup rows first", (t) => {
  const p = planned(t);
  const pivot = entry(101, { phase: "REFLECT → PIVOT", decision: "Drop the cache" });
  p.plan.write("decisions.md", decisionsMd([...range(100, (n) => entry(n)), pivot]));
  assert.equal(p.call("maybeCompressDecisions", p.plan.root).reason, "compressed");
  const block = p.plan.read("decisions.md").split(`${OPEN}\n`)[1].split(CLOSE)[0];
  has(block, "- **D-050** | ", "- **D-101** | ");
  has(block, "### Things NOT to do (from PIVOT entries)\n- D-101: Drop the cache\n", "### Anchored decisions\n");
  lacks(block, "- **D-001** | ");
  assert.ok(lines(block).length <= 100, `${lines(block).length} lines between the markers`);
});

test("F59 the decomposition heading is accepted in the decision log", (t) => {
  const p = planned(t);
  const analysis = text("## Decomposition Analysis (iteration 5)", "Split into reading and caching.");
  p.plan.write("decisions.md", decisionsMd([entry(1), analysis, entry(2)]));
  clean(p.validate());
});
