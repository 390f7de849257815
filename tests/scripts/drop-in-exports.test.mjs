// The two functions that iterative-planner's prompts import from bootstrap.mjs.
import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import test from "node:test";
import { clean, count, has, lacks } from "./support/expect.mjs";
import { CLOSE, ID, OPEN, change, changelogMd, decisionsMd, entry, planned, range, text } from "./support/plan.mjs";

const LOW = { threshold: 5 };
const size = (content) => content.split("\n").length;
const fingerprint = (ids) => createHash("sha1").update(ids).digest("hex").slice(0, 12);
const decisions = (p, ...options) => p.call("maybeCompressDecisions", `plans/${ID}`, ...options);
const changelog = (p, ...options) => p.call("maybeCompressChangelog", `plans/${ID}`, ...options);
const changes = (total, fields) => range(total, () => change(fields));

for (const name of ["bootstrap", "validate-plan", "blast-radius", "emit-state", "emit-template"]) {
  test(`importing ${name}.mjs does nothing`, (t) => {
    const p = planned(t);
    const load = `import(${JSON.stringify(p.scriptUrl(`${name}.mjs`))}).then(() => console.log("loaded"))`;
    p.outside.write("importer.mjs", load);
    // The arguments would close the plan if they were taken for the script's own.
    for (const args of [
      ["-e", load],
      [p.outside.path("importer.mjs"), "close"],
    ]) {
      const result = p.unchangedBy(() => p.node(...args));
      assert.deepEqual(result, { code: 0, signal: null, stdout: "loaded\n", stderr: "" });
    }
  });
}

const padded = (content, total) => content + "\n".repeat(total - size(content));
const counted = text(OPEN, "<!-- entries-at-compress: 2 -->", CLOSE);

for (const [reason, content, options] of [
  ["missing", null, {}],
  ["empty", " \n\n", {}],
  ["under-threshold", padded(decisionsMd([entry(1), entry(2)]), 300), {}],
  ["no-preamble", `# Decision Log\n${entry(1)}${entry(2)}`, LOW],
  ["too-few-entries", decisionsMd([entry(1), `<!--\n${entry(2)}-->\n`]), LOW],
  ["no-new-entries", decisionsMd([counted, entry(1), entry(2)]), LOW],
]) {
  test(`maybeCompressDecisions: ${reason}`, (t) => {
    const p = planned(t);
    if (content) p.plan.write("decisions.md", content);
    else p.plan.remove("decisions.md");
    const total = content?.trim() ? size(content) : 0;
    const expected = { compressed: false, beforeLines: total, afterLines: total, reason };
    assert.deepEqual(
      p.unchangedBy(() => decisions(p, options)),
      expected,
    );
  });
}

test("maybeCompressDecisions puts a summary before the entries", (t) => {
  const p = planned(t);
  const entries = [
    entry(1, { decision: "Use a map\nkeyed by path", more: ["**Anchor-Refs**: `a.py:1`"] }),
    entry(2, { phase: "REFLECT → PIVOT", more: ["**Anchor-Refs**: (none yet)"] }),
    text("## D-003 | REFLECT | 2026-06-02", "**Context**: Nothing chosen."),
  ];
  const before = decisionsMd(entries);
  p.plan.write("decisions.md", before);
  const dry = p.unchangedBy(() => decisions(p, { ...LOW, dryRun: true }));
  const result = decisions(p, LOW);
  const after = p.plan.read("decisions.md");
  const sizes = { beforeLines: size(before), afterLines: size(after) };
  assert.deepEqual(result, { compressed: true, ...sizes, reason: "compressed" });
  assert.deepEqual(dry, result);
  const block = text(
    [OPEN, "<!-- entries-at-compress: 3 -->", `<!-- entries-fingerprint: ${fingerprint("D-001,D-002,D-003")} -->`],
    ["## Summary (compressed)", `*Auto-compressed from ${size(before)} lines (3 entries). …*`, ""],
    "### Decision lookup",
    "- **D-001** | EXPLORE → PLAN | 2026-06-01 — Use a map keyed by path  (anchors: `a.py:1`)",
    "- **D-002** | REFLECT → PIVOT | 2026-06-01 — Choice 2  (anchors: none)",
    "- **D-003** | REFLECT | 2026-06-02 — (no Decision line)  (anchors: none)",
    ["", "### Things NOT to do (from PIVOT entries)", "- D-002: Choice 2"],
    ["", "### Anchored decisions", "- D-001 → `a.py:1`", "", CLOSE],
  );
  assert.equal(after.replace(/(?<=entries\)\. ).*/, "…*"), decisionsMd([block, ...entries]));
});

test("maybeCompressDecisions starts above 300 lines, and replaces its block only for new entries", (t) => {
  const p = planned(t);
  p.plan.write("decisions.md", padded(decisionsMd([entry(1), entry(2)]), 301));
  assert.equal(decisions(p).reason, "compressed");
  assert.equal(count(p.plan.read("decisions.md"), "\n*(none"), 2);
  assert.equal(p.unchangedBy(() => decisions(p)).reason, "no-new-entries");
  p.plan.append("decisions.md", entry(3));
  assert.equal(decisions(p).reason, "compressed");
  assert.equal(count(p.plan.read("decisions.md"), OPEN), 1);
  has(p.plan.read("decisions.md"), "<!-- entries-at-compress: 3 -->");
  clean(p.validate());
  // The same number of entries, but not the same ones.
  p.plan.edit("decisions.md", "## D-003", "## D-004");
  assert.equal(decisions(p).reason, "compressed");
});

const KEPT = [
  change({ radius: "radius:HIGH(7)" }),
  change({ radius: "radius:UNKNOWN(no-git)" }),
  change({ op: "REVERT(a.js)" }),
  change({ dref: "D-001" }),
  "",
];

for (const [reason, content, options] of [
  ["missing", null, {}],
  ["empty", " \n\n", {}],
  ["under-threshold", changelogMd(changes(195)), {}],
  ["no-elidable-groups", changelogMd([...KEPT.flatMap((kept) => [...changes(4), kept]), change()]), LOW],
]) {
  test(`maybeCompressChangelog: ${reason}`, (t) => {
    const p = planned(t);
    if (content) p.plan.write("changelog.md", content);
    else p.plan.remove("changelog.md");
    const total = content?.trim() ? size(content) : 0;
    const expected = { compressed: false, beforeLines: total, afterLines: total, elidedCount: 0, reason };
    assert.deepEqual(
      p.unchangedBy(() => changelog(p, options)),
      expected,
    );
  });
}

test("maybeCompressChangelog replaces each run of five in place, and keeps count across calls", (t) => {
  const p = planned(t);
  const spread = range(6, (n) => change({ step: `iter-1/step-${n}`, path: `f${n % 2}.js`, radius: "radius:MED(3)" }));
  const body = [
    "- (compressed: 5 low-decision-impact edits, iter-1/step-1, files: 1)",
    KEPT[0],
    "- (compressed: 6 low-decision-impact edits, iter-1/step-1..iter-1/step-6, files: 2)",
    KEPT[3],
  ];
  const block = (total, groups, elided) => [
    OPEN,
    `<!-- entries-at-compress: ${total} -->`,
    `<!-- elided-groups: ${groups}, elided-lines: ${elided} -->`,
    CLOSE,
  ];
  p.plan.write("changelog.md", changelogMd([...changes(5), KEPT[0], ...spread, KEPT[3]]));
  const expected = { compressed: true, beforeLines: 18, afterLines: 13, elidedCount: 2, reason: "compressed" };
  assert.deepEqual(
    p.unchangedBy(() => changelog(p, { ...LOW, dryRun: true })),
    expected,
  );
  assert.deepEqual(changelog(p, LOW), expected);
  assert.equal(p.plan.read("changelog.md"), changelogMd([...block(13, 2, 11), ...body]));
  clean(p.validate());

  assert.equal(p.unchangedBy(() => changelog(p, LOW)).reason, "no-new-entries");
  p.plan.append("changelog.md", text(changes(5)));
  assert.equal(changelog(p, LOW).elidedCount, 1);
  assert.equal(p.plan.read("changelog.md"), changelogMd([...block(18, 1, 5), ...body, body[0]]));
});

test("maybeCompressChangelog starts above 200 lines, and adds no final newline", (t) => {
  const p = planned(t);
  p.plan.write("changelog.md", changelogMd(changes(197)).trimEnd());
  const expected = { compressed: true, beforeLines: 201, afterLines: 9, elidedCount: 1, reason: "compressed" };
  assert.deepEqual(changelog(p), expected);
  lacks(p.plan.read("changelog.md"), /\n$/);
});
