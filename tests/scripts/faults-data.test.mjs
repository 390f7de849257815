// Faults of iterative-planner 2.57.2 that lose or corrupt data.
import assert from "node:assert/strict";
import fs from "node:fs";
import test from "node:test";
import { clean, count, has, headings, lacks, ok, refused, reports, reportsUnder } from "./support/expect.mjs";
import { atEachWrite } from "./support/failures.mjs";
import {
  CLOSE,
  ID,
  OLD,
  OPEN,
  PREVIOUS,
  activate,
  anchor,
  attempts,
  change,
  changelogMd,
  consolidated,
  decisionsMd,
  entry,
  planIds,
  planned,
  range,
  stateMd,
  text,
} from "./support/plan.mjs";
import { POSIX, project } from "./support/project.mjs";

const CONSOLIDATED = ["plans/FINDINGS.md", "plans/DECISIONS.md"];
const RESET = "- (none yet for current step)";
const latin1 = (content) => Buffer.from(content, "latin1");

test("F01 reset-attempts on an empty section keeps the section after it", (t) => {
  const p = planned(t, { tries: [] });
  ok(p.bootstrap("reset-attempts"));
  assert.equal(p.plan.read("state.md"), stateMd({ tries: [RESET] }));
});

test("F02 quoted compression markers hide no decision", (t) => {
  const p = planned(t);
  const entries = [entry(1, { more: [`Open with \`${OPEN}\`.`] }), entry(2, { more: [`End with \`${CLOSE}\`.`] })];
  entries.push(entry(3), entry(4));
  p.plan.write("decisions.md", decisionsMd(entries));
  clean(p.validate());
  assert.equal(p.call("maybeCompressDecisions", p.plan.root, { threshold: 5 }).reason, "compressed");
  has(p.plan.read("decisions.md"), entries.join("\n"), "<!-- entries-at-compress: 4 -->");
  clean(p.validate());
});

test("F02 markers alone on a line inside a fence are not a block", (t) => {
  const p = planned(t);
  const entries = [entry(1, { more: ["```", OPEN, "```"] }), entry(2, { more: ["```", CLOSE, "```"] }), entry(3)];
  p.plan.write("decisions.md", decisionsMd(entries));
  p.call("maybeCompressDecisions", p.plan.root, { threshold: 5 });
  has(p.plan.read("decisions.md"), entries.join("\n"), "<!-- entries-at-compress: 3 -->");
});

for (const name of ["FINDINGS.md", "INDEX.md"]) {
  test(`F03 an unreadable ${name} stops the close`, POSIX, (t) => {
    const p = planned(t).unprivileged();
    refused(
      p.unchangedBy(() => p.withModes({ [`plans/${name}`]: 0o000 }, () => p.bootstrap("close"))),
      name,
    );
  });
}

test("F04 retire inserts the marker and changes nothing else", (t) => {
  const p = planned(t);
  const source = (mark) => latin1(`# caf\xe9\n# ${anchor(OLD)}${mark}: why\n`);
  p.writeAll({ "a.py": source(""), "a.py.tmp": "the user's own\n" });
  fs.chmodSync(p.path("a.py"), 0o755);
  fs.linkSync(p.path("a.py"), p.outside.path("twin.py"));
  const [mode, names] = [p.mode("a.py"), p.list()];
  ok(p.bootstrap("retire", OLD));
  assert.deepEqual(p.bytes("a.py"), source(" [STALE]"));
  assert.deepEqual(p.outside.bytes("twin.py"), source(" [STALE]"));
  assert.equal(p.mode("a.py"), mode);
  assert.deepEqual(p.list(), names);
  assert.equal(p.read("a.py.tmp"), "the user's own\n");
});

test("F04 a file with two names in the project is stamped once", (t) => {
  const p = planned(t);
  p.write("a.py", `# ${anchor(OLD)}: why\n`);
  fs.linkSync(p.path("a.py"), p.path("b.py"));
  ok(p.bootstrap("retire", OLD));
  for (const name of ["a.py", "b.py"]) assert.equal(p.read(name), `# ${anchor(OLD)} [STALE]: why\n`);
  assert.equal(fs.statSync(p.path("a.py")).nlink, 2);
});

test("F05 retire merges a plan that was never closed", (t) => {
  const p = planned(t);
  const decisions = p.plan.read("decisions.md");
  p.remove("plans/.current_plan");
  ok(p.bootstrap("retire", ID));
  has(p.read("plans/DECISIONS.md"), `## ${ID}\n#${entry(1)}`);
  has(p.read("plans/FINDINGS.md"), `## ${ID}\n`, "- HARD: no new dependency");
  assert.equal(p.exists(`plans/${ID}`), false);
  assert.equal(p.read(`plans/.retired/${ID}/decisions.md`), decisions);
});

test("F05 retire keeps what merging does not carry, and the links to it", (t) => {
  const p = planned(t, { state: "CLOSE" });
  const plan = p.plan;
  ok(p.bootstrap("close"));
  const files = plan.snapshot();
  ok(p.bootstrap("retire", ID));
  assert.deepEqual(p.folder(`plans/.retired/${ID}`).snapshot(), files);
  const links = [...p.read("plans/FINDINGS.md").matchAll(/\]\((.*?)\)/g)].map((match) => match[1]);
  assert.deepEqual(
    links,
    ["a", "b", "c"].map((name) => `.retired/${ID}/findings/${name}.md`),
  );
});

test("F06 the window keeps a retired plan's sections", (t) => {
  const p = planned(t);
  ok(p.bootstrap("retire", PREVIOUS));
  const ids = planIds(25);
  for (const id of ids) p.mkdir(`plans/${id}`);
  const newer = ids.map((id) => `## ${id}\nText.\n\n`).join("");
  for (const file of CONSOLIDATED) p.edit(file, `## ${PREVIOUS}`, `${newer}## ${PREVIOUS}`);
  ok(p.bootstrap("close"));
  for (const file of CONSOLIDATED) assert.deepEqual(headings(p.read(file)), [ID, ...ids.slice(0, 24), PREVIOUS]);
});

test("F06 the window keeps sections that are not plans", (t) => {
  const p = planned(t);
  const ids = planIds(25);
  for (const id of ids) p.mkdir(`plans/${id}`);
  p.write("plans/FINDINGS.md", `${consolidated("Findings", ids)}\n## My notes\nKeep me.\n`);
  ok(p.bootstrap("close"));
  assert.deepEqual(headings(p.read("plans/FINDINGS.md")), [ID, ...ids.slice(0, 24), "My notes"]);
  has(p.read("plans/FINDINGS.md"), "## My notes\nKeep me.\n");
});

test("F07 findings with no section heading are merged", (t) => {
  const p = planned(t);
  p.plan.write("findings.md", "# Findings\n\nThe parser runs twice.\n");
  ok(p.bootstrap("close"));
  has(p.read("plans/FINDINGS.md"), new RegExp(`## ${ID}\n+The parser runs twice\\.\n+## ${PREVIOUS}`));
});

test("F08 elided changelog lines are saved, and later ones are added to them", (t) => {
  const p = planned(t);
  const deletion = { op: "DELETE(-90)", radius: "radius:MED(5)" };
  const run = (folder) => range(6, (n) => change({ ...deletion, path: `${folder}/${n}` }));
  p.plan.write("changelog.md", changelogMd(run("first")));
  assert.equal(p.call("maybeCompressChangelog", p.plan.root, { threshold: 5 }).elidedCount, 1);
  has(p.plan.read("changelog.md"), "- (compressed: 6 low-decision-impact edits, iter-1/step-1, files: 6)");
  lacks(p.plan.read("changelog.md"), "DELETE");
  p.plan.append("changelog.md", text(run("second")));
  p.call("maybeCompressChangelog", p.plan.root, { threshold: 5 });
  has(p.plan.read("changelog-archive.md"), text(run("first")), text(run("second")));
});

test("F09 a second close replaces the plan's section", (t) => {
  const p = planned(t);
  ok(p.bootstrap("close"));
  p.write("plans/.current_plan", ID);
  p.plan.append("decisions.md", `\n${entry(2)}`);
  ok(p.bootstrap("close"));
  const merged = p.read("plans/DECISIONS.md");
  assert.deepEqual(headings(merged), [ID, PREVIOUS]);
  assert.deepEqual([count(merged, `#${entry(1)}`), count(merged, `#${entry(2)}`)], [1, 1]);
});

function assertRecorded(p) {
  for (const file of CONSOLIDATED) assert.deepEqual(headings(p.read(file)), [ID, PREVIOUS]);
  assert.equal(count(p.read("plans/INDEX.md"), `| ${ID} |`), 1);
  has(p.read(`plans/${ID}/state.md`), "# Current State: CLOSE\n");
  assert.equal(p.read(`plans/${ID}/lessons_snapshot.md`), p.read("plans/LESSONS.md"));
}

test("F10 a close that meets a full disk keeps the pointer and can be repeated", (t) =>
  atEachWrite("enospc", {
    setUp: () => planned(t),
    run: (p) => p.bootstrap("close"),
    async check(p, result) {
      // Success is allowed only where the failed call did not matter, such as syncing a directory.
      if (result.code !== 0) {
        refused(result);
        assert.equal(p.id, ID);
        ok(await p.bootstrap("close"));
      }
      assertRecorded(p);
      assert.equal(p.exists("plans/.current_plan"), false);
    },
  }));

test("F10 new --force on a full disk either records the old plan or stays on it", (t) =>
  atEachWrite("enospc", {
    setUp: () => planned(t),
    run: (p) => p.bootstrap("new", "--force", "next goal"),
    check(p, result) {
      if (result.code === 0) {
        assertRecorded(p);
        has(p.plan.read("plan.md"), "next goal");
      } else {
        refused(result);
        assert.equal(p.id, ID);
        assert.deepEqual(
          p.list("plans").filter((name) => name.startsWith("plan-")),
          [PREVIOUS, ID],
        );
      }
    },
  }));

test("F11 a quoted closing marker does not pin its plan on top", (t) => {
  const p = planned(t);
  p.plan.append("findings.md", `- The block ends at \`${CLOSE}\`.\n`);
  ok(p.bootstrap("close"));
  const later = range(5, (n) => `plan-2026-07-0${n}T100000-0000000${n}`);
  for (const id of later) {
    activate(p, id);
    ok(p.bootstrap("close"));
  }
  assert.deepEqual(headings(p.read("plans/FINDINGS.md")), [...later.reverse(), ID, PREVIOUS]);
});

test("F12 a linked .gitignore keeps its link and its bytes, and hides no source", POSIX, (t) => {
  const p = project(t, { git: true });
  p.writeAll({ rules: latin1("# caf\xe9\n/plans/\n*.log\n"), "src/plans/a.js": "" });
  fs.symlinkSync("rules", p.path(".gitignore"));
  ok(p.bootstrap("new", "goal"));
  assert.equal(fs.readlinkSync(p.path(".gitignore")), "rules");
  assert.deepEqual(p.bytes("rules"), latin1("# caf\xe9\nplans/*\n!plans/ANCHORS.md\n*.log\n"));
  // Git does not follow a linked .gitignore, so it is given the rules by name.
  assert.equal(p.git("ls-files", "--others", "--exclude-from=rules", "src"), "src/plans/a.js\n");
});

test("F13 reset-attempts keeps bytes that are not UTF-8", (t) => {
  const p = planned(t);
  const state = (tries) => Buffer.concat([Buffer.from(stateMd({ tries })), latin1("caf\xe9\n")]);
  p.plan.write("state.md", state(attempts(1)));
  ok(p.bootstrap("reset-attempts"));
  assert.deepEqual(p.plan.bytes("state.md"), state([RESET]));
});

test("F13 close keeps the mode of a read-only state.md", POSIX, (t) => {
  const p = planned(t).unprivileged();
  const plan = p.plan;
  fs.chmodSync(plan.path("state.md"), 0o444);
  ok(p.bootstrap("close"));
  has(plan.read("state.md"), "# Current State: CLOSE\n");
  assert.equal(plan.mode("state.md"), 0o444);
});

test("F14 an unclosed marker leaves the decision log alone", (t) => {
  const p = planned(t);
  p.plan.write("decisions.md", decisionsMd([entry(1), entry(2), `${OPEN}\n`]));
  assert.deepEqual(
    p.unchangedBy(() => p.call("maybeCompressDecisions", p.plan.root, { threshold: 5 })),
    {
      compressed: false,
      beforeLines: 15,
      afterLines: 15,
      reason: "unbalanced-markers",
    },
  );
});

test("F15 the commented example is not counted, merged or resolved", (t) => {
  const p = project(t);
  ok(p.bootstrap("new", "goal"));
  const id = p.id;
  lacks(ok(p.bootstrap("resume")), "Decisions:");
  ok(p.bootstrap("close"));
  lacks(p.read("plans/DECISIONS.md"), id, "D-001");
  activate(p, ID);
  p.write("a.py", `# ${anchor(id)}: why\n`);
  reportsUnder("anchor-unknown-plan", p.validate(), ["ERROR anchor-unknown-plan", `${id}/D-001`]);
});

test("F15 an example that has already leaked resolves nothing", (t) => {
  const p = planned(t);
  const leaked = ["### D-001 | EXPLORE → PLAN | YYYY-MM-DD", "**Context**: <why>", "-->"];
  p.append("plans/DECISIONS.md", text("", `## ${OLD}`, leaked));
  p.write("a.py", `# ${anchor(OLD)}: why\n`);
  reports(p.validate(), ["ERROR anchor-unknown-plan", `${OLD}/D-001`]);
});

test("F16 untouched findings are not merged", (t) => {
  const p = project(t);
  ok(p.bootstrap("new", "goal"));
  const before = p.read("plans/FINDINGS.md");
  ok(p.bootstrap("close"));
  assert.equal(p.read("plans/FINDINGS.md"), before);
});
