// Plans that do not run straight, and what the engine says and computes along the way.
import assert from "node:assert/strict";
import test from "node:test";
import { count, has, lacks, lines, ok, refused } from "./support/expect.mjs";
import * as pk from "./support/protocol.mjs";

const { FAIL, PASS, committed, done, fails, statuses } = pk;
const many = (length, item) => Array.from({ length }, (_, n) => item(n));
const report = (p) => ok(p.plankeep("go", "reflect", "-m", "To see the report"));

test("the step needs a file that the plan did not list", (t) => {
  const p = pk.executing(t);
  p.writeAll({ "helper.js": "1\n", "later.js": "1\n", "other.js": "changed\n" });
  refused(done(p, "--also", "helper.js", ...PASS), "-m");
  refused(done(p, "--also", "../out.js", "-m", "Why", ...PASS), "outside");
  ok(done(p, "--also", "helper.js", "-m", "Shared code", ...PASS), /drift.*other\.js/, /uncommitted: later\.js/);
  assert.deepEqual(committed(p), ["helper.js", "other.js"]);
  ok(done(p, "1", "--also", "later.js", "-m", "Forgot it"));
  assert.deepEqual(committed(p), ["later.js"]);
  ok(done(p, ...PASS));
  has(report(p), /helper\.js.*Shared code/, /drift.*other\.js/);
});

test("the plan really changes in EXECUTE", (t) => {
  const p = pk.executing(t);
  p.append("a.js", "under way\n");
  p.plan.edit("plan.md", "Second part", "Second part\n3. [ ] Third part");
  ok(p.plankeep("approve"), "iteration 1", /\+ .*Third part/);
  ok(done(p, ...PASS));
  assert.deepEqual([committed(p), statuses(p)], [["a.js"], ["done", "in_progress", "pending"]]);
  has(report(p), "approved again");
});

test("another tool took the plan to EXECUTE", (t) => {
  const p = pk.planning(t);
  p.plan.edit("state.md", "State: PLAN", "State: EXECUTE");
  p.plan.edit("state.md", "Iteration: 0", "Iteration: 1");
  ok(p.plankeep("next"), "approve");
  ok(p.plankeep("approve"), "iteration 1");
  p.append("a.js", "work\n");
  ok(done(p, ...PASS));
  assert.deepEqual(committed(p), ["a.js"]);
});

test("hiding a step or a criterion under another voids the approval", (t) => {
  const p = pk.executing(t);
  const approved = p.plan.read("plan.md");
  for (const line of ["2. [ ] Second part", "2. The second part works"]) {
    for (const hidden of [`   ${line}`, `<!-- ${line} -->`]) {
      p.plan.write("plan.md", approved.replace(line, hidden));
      refused(done(p, ...PASS), "changed since it was approved");
    }
  }
});

test("REFLECT finds a small thing to fix", (t) => {
  const p = pk.reflecting(t);
  ok(p.plankeep("verify", "all", ...PASS));
  refused(p.plankeep("go", "execute"), "-m");
  ok(p.plankeep("go", "execute", "-m", "Rename the flag"), "step 2.1");
  p.append("a.js", "renamed\n");
  ok(done(p, ...PASS));
  has(p.git("log", "-1", "--format=%s"), "/iter-1/step-2.1] Rename the flag");
  ok(p.plankeep("go", "reflect"), "STALE");
  ok(p.plankeep("validate"));
});

test("the user says to go on past the leash", (t) => {
  const p = pk.leashed(t);
  const tried = [/first failure/, /attempt 1/, /attempt 2/];
  ok(p.plankeep("report"), "[PC-EXECUTE-LEASH]", "First part", ...tried, /cp-000-iter1 \(commit \w{7}/, "pivot");
  ok(p.plankeep("go", "reflect"));
  ok(p.plankeep("go", "execute"));
  refused(done(p, ...PASS), "leash");
  refused(p.plankeep("step", "start", "--retry"), "-m");
  ok(p.plankeep("step", "start", "--retry", "-m", "Try once more"));
  p.write("a.js", "good\n");
  ok(done(p, ...pk.good("a.js")));
  assert.deepEqual([committed(p), pk.attempts(p)], [["a.js"], 0]);
  has(report(p), "Try once more");
});

test("finishing another step buys a failing one no more tries", (t) => {
  const p = pk.executing(t);
  for (const why of ["First", "A fix"]) ok(p.plankeep("step", "fail", "-m", why));
  ok(done(p, "2", ...PASS));
  ok(p.plankeep("step", "fail", "-m", "Another fix"), "[PC-EXECUTE-LEASH]");
});

test('"just fix that typo", in the middle of a plan', (t) => {
  const p = pk.executing(t);
  p.append("a.js", "ours\n");
  ok(p.plankeep("pause"));
  p.writeAll({ "other.js": "typo\n", "b.js": "typo\n" });
  refused(done(p, ...PASS), "paused", "resume");
  ok(p.plankeep("resume"), "b.js");
  ok(done(p, ...PASS));
  assert.deepEqual(committed(p), ["a.js"]);
  ok(p.plankeep("rollback"));
  assert.deepEqual([p.read("a.js"), p.read("b.js"), p.read("other.js")], ["a\n", "typo\n", "typo\n"]);
});

test("two conversations, two tasks", (t) => {
  const p = pk.executing(t);
  const [first, firstPlan] = [p.id, p.plan];
  p.unchangedBy(() => refused(p.plankeep("new", "Another task"), "--keep"));
  ok(p.plankeep("new", "--keep", "Another task"));
  assert.notEqual(p.id, first);
  p.plan.unchangedBy(() => ok(done(p, "--plan", first, ...PASS), "Step 1 is done", `--plan ${first}`));
  firstPlan.edit("plan.md", "Second part", "Changed");
  refused(done(p, "--plan", first, ...PASS), `approve --plan ${first}`);
  refused(p.bootstrap("new", "A third task"));
});

test("steps wait for their deps, and an irreversible one for consent", (t) => {
  const p = pk.executing(t, { steps: ["[IRREVERSIBLE] Drop the table [deps: 2]", "Back it up"] });
  assert.deepEqual(statuses(p), ["pending", "in_progress"]);
  refused(done(p, "1", ...PASS), "depends on step 2");
  ok(done(p, ...PASS), "Step 2 is done", "--consent");
  p.unchangedBy(() => refused(done(p, ...PASS), "IRREVERSIBLE", "--consent"));
  ok(p.plankeep("step", "start", "--consent", "Yes, drop it"));
  ok(done(p, ...PASS));
  has(report(p), "Yes, drop it");
});

test("a fix of over 10 lines, and a fourth new file, are reported", (t) => {
  const p = pk.executing(t, { files: ["a.js", "b.js", "new/"] });
  for (const [file, added, check] of [
    ["a.js", 10, lacks],
    ["b.js", 11, has],
  ]) {
    p.append(file, "first try\n".repeat(30));
    fails(done(p, ...pk.good(file)));
    p.append(file, "good\n".repeat(added));
    check(ok(done(p, ...pk.good(file))), "10-line rule");
  }
  const q = pk.executing(t, { files: ["a.js", "b.js", "new/"] });
  q.writeAll({ "new/1.js": "1\n", "new/2.js": "2\n", "new/3.js": "3\n" });
  lacks(ok(done(q, ...PASS)), "budget");
  q.write("new/4.js", "4\n");
  ok(done(q, ...PASS), "over budget");
  has(q.plan.read("plan.md"), "Files added: 4/3 max", "+4/-0");
});

test("a step whose named file never changed is flagged, and so is a tick by hand", (t) => {
  const p = pk.executing(t, { steps: ["Mend a.js", "Mend b.js"] });
  ok(done(p, ...PASS), "a.js, which did not change");
  p.plan.edit("plan.md", "2. [ ]", "2. [x]");
  has(report(p), "a.js, which did not change", /step 2: ticked, with no check/);
});

test("open steps count in any spelling, and examples in a fence do not", (t) => {
  const p = pk.planning(t);
  p.plan.edit("plan.md", /1\. \[ \] First.*\n.*\n/, "+ [ ] One\n* [~] Two\n- [x] Three\n```\n- [ ] Example\n```\n");
  ok(p.plankeep("approve"));
  assert.deepEqual(statuses(p), ["in_progress", "pending", "done"]);
  refused(p.plankeep("go", "reflect"), "step 1, 2");
});

test("next and resume fit 4,000 bytes on a huge plan, and still say what matters", (t) => {
  const long = "wörds ".repeat(300);
  const p = pk.planning(t, { steps: many(500, (n) => `Part ${n} ${long}`), files: many(300, (n) => `src/${n}.js`) });
  p.plan.edit("plan.md", "Mend the export", `Mend the export ${long}`);
  p.plan.append(
    "decisions.md",
    many(200, (n) => `\n## D-${n + 100} | PLAN | 2026-03-14\n**Decision**: ${long}\n`).join(""),
  );
  ok(p.plankeep("approve"));
  p.writeAll(Object.fromEntries(many(300, (n) => [`src/${n}.js`, "work\n"])));
  for (const why of ["Tried quoting", "Tried escaping"]) ok(p.plankeep("step", "fail", "-m", `${why} ${long}`));
  for (const command of ["next", "resume"]) {
    const parts = ["Mend the export", "EXECUTE", "Part 0", "Tried quoting", "Tried escaping", "src/0.js"];
    const brief = ok(p.plankeep(command), ...parts, /step done 1 -- <check>\n$/);
    assert.ok(Buffer.byteLength(brief) <= 4000, `${Buffer.byteLength(brief)} bytes`);
  }
});

test("each state's rules come on entering it, each contract from disk, and no ceremony in the first iteration", (t) => {
  const p = pk.exploring(t);
  ok(p.plankeep("finding", "Bare numbers", "-m", "Billing needs them", "--constraint", "hard"));
  ok(p.plankeep("finding", "Old limit", "-m", "Gone since v2", "--constraint", "ghost"));
  const classes = [/HARD: Bare numbers/, /GHOST: Old limit/, "scope=deep, solutions=open, risks=clear"];
  has(pk.explore(p), "[PC-EXPLORE]", "See a.js:1 on Patterns", ...classes, /^PLAN: /m);
  p.plan.write("plan.md", pk.planText());
  const plan = ["Mend the export", "1. [ ] First part\n2. [ ] Second part", `${p.id}/plan.md`, "approve"];
  ok(p.plankeep("decide", "Quote", "--cost", "time"), "[PC-PLAN]", ...plan);
  ok(p.plankeep("approve"), /^EXECUTE: /m);
  p.append("a.js", "work\n");
  const stepped = ok(done(p, ...PASS), "[PC-EXECUTE-STEP]", "a.js", "First part", "step 2: Second part");
  has(stepped, p.git("rev-parse", "HEAD").slice(0, 7));
  has(report(p), /^REFLECT: /m);
  const five = /Completed:\n- 1\. First.*Remaining:\n- 2\. Second.*Criteria \(0\/2.*Issues:.*Recommendation:/s;
  lacks(fails(p.plankeep("verify", "all", ...FAIL), "[PC-REFLECT]", five), /convergence|review|decompos/i);
  const pivot = ["[PC-PIVOT]", "Quoting breaks billing", "cp-000-iter1", "GHOST: Old limit", /^PIVOT: /m];
  lacks(ok(p.plankeep("go", "pivot", "-m", "Quoting breaks billing"), ...pivot), /momentum/i);
  ok(p.plankeep("next"), "Quoting breaks billing");
  ok(p.plankeep("validate"));
});

test("convergence and momentum are computed from the second iteration and pivot", (t) => {
  const plan = { steps: ["All of it"], files: ["a.js", "b.js", "other.js"], criteria: ["One", "Two", "Three"] };
  const p = pk.executing(t, plan);
  function iterate(changed, passing, failing) {
    for (const file of changed) p.append(file, "more\n");
    ok(done(p, ...PASS));
    ok(p.plankeep("go", "reflect"));
    if (passing) ok(p.plankeep("verify", passing, ...PASS));
    return p.plankeep("verify", ...(failing ? [failing, ...FAIL] : ["all", ...PASS])).stdout;
  }
  function pivot(direction) {
    const printed = pk.replan(p, { ...plan, direction });
    ok(p.plankeep("approve"));
    return printed;
  }
  iterate(["a.js"], "", "1,2,3");
  pivot("simplify");
  // 2/3 − 0, plus 1 − 2/3, plus 1 for fewer issues.
  has(iterate(["a.js"], "1,2", "3"), "Convergence score: +2.00", "--review");
  has(p.plan.read("verification.md"), "| 0/3 | 2/3 | +0.67 |", "| +0.33 |");
  has(pivot("extend"), "Momentum: 0.00 (Oscillating");
  // 0, plus 1, plus 0.
  has(iterate(plan.files, "1,2", "3"), "Convergence score: +1.00 (Progressing");
  has(pivot("simplify"), "Momentum: 0.67 (Mixed");
  // 1/3 − 2/3, plus 1 − 1/3, less 1 for more issues.
  has(iterate(["a.js", "b.js"], "1", "2,3"), "Convergence score: -0.67");
  has(p.plan.read("verification.md"), /Regressions: yes.*criterion 2/);
  has(pk.replan(p, { ...plan, direction: "simplify" }), "Momentum: 0.75 (Consistent");
});

test("a missing review is noted, and one that objects needs the user's reason", (t) => {
  const p = pk.executing(t);
  pk.replan(p);
  ok(p.plankeep("approve"));
  pk.finishSteps(p);
  const { plan } = p;
  ok(p.plankeep("verify", "all", ...PASS));
  ok(p.plankeep("go", "close"));
  has(plan.read("summary.md"), "without an adversarial review");
  ok(p.plankeep("undo"));
  ok(p.plankeep("finding", "Review", "-m", "[CRITICAL] Empty cells vanish", "--review", "needs-work"));
  ok(p.plankeep("report"), "Empty cells vanish");
  refused(p.plankeep("go", "close"), "NEEDS_WORK", "--accept");
  ok(p.plankeep("go", "close", "--accept", "We have no empty cells"));
  has(plan.read("summary.md"), "We have no empty cells");
});

test("a correction stands beside the original", (t) => {
  const p = pk.planning(t);
  ok(p.plankeep("finding", "Wrong file", "-m", "It is b.js", "--corrects", "2"));
  for (const file of ["findings.md", "findings/files.md"]) {
    has(p.plan.read(file), "See a.js:1 on Files", /\[CORRECTED iter-0\].*It is b\.js/);
  }
  ok(p.plankeep("resume"), "It is b.js");
  p.unchangedBy(() => refused(p.plankeep("finding", "No", "-m", "No", "--corrects", "9"), "1 to 3"));
});

test("the close audits anchors", (t) => {
  const p = pk.reflecting(t);
  p.append("a.js", `// DECISION ${p.id}/D-007: never logged\n`);
  ok(p.plankeep("verify", "all", ...PASS));
  refused(p.plankeep("go", "close"), "a.js:3", "D-007");
  p.edit("a.js", "D-007", "D-001");
  const { plan, id } = p;
  ok(p.plankeep("verify", "all", ...PASS));
  ok(p.plankeep("go", "close"));
  has(plan.read("summary.md"), "a.js:3");
  has(p.read("plans/ANCHORS.md"), `${id}/D-001`);
});

test("the close keeps LESSONS.md and SYSTEM.md within their caps, and loses no line", (t) => {
  const p = pk.reflecting(t);
  ok(p.plankeep("lesson", "Never drop this", "--importance", "5"));
  p.append("plans/LESSONS.md", many(250, (n) => `- [I:${n < 200 ? 3 : 1}] Lesson ${n}.\n`).join(""));
  p.append("plans/SYSTEM.md", many(400, (n) => `- Part ${n}.\n`).join(""));
  ok(p.plankeep("verify", "all", ...PASS));
  ok(p.plankeep("go", "close"));
  for (const [name, cap, word, total] of [
    ["LESSONS", 200, "] Lesson ", 250],
    ["SYSTEM", 300, "- Part ", 400],
  ]) {
    const kept = p.read(`plans/${name}.md`);
    assert.equal(lines(kept).length, cap);
    assert.equal(count(kept + p.read(`plans/${name}-archive.md`), word), total);
  }
  has(p.read("plans/LESSONS.md"), "[I:5] Never drop this");
  lacks(p.read("plans/LESSONS.md"), "[I:1] Lesson");
});

test("plain close abandons a plan from any state, and says so", (t) => {
  for (const p of [pk.exploring(t), pk.leashed(t), pk.reflecting(t)]) {
    const { plan } = p;
    ok(p.plankeep("close", "-m", "No longer wanted"), "Abandoned");
    for (const file of ["state.md", "summary.md"]) has(plan.read(file), /abandoned.*No longer wanted/);
  }
});

test("undo takes back the last command's changes to plan files, once, and never a later edit", (t) => {
  const p = pk.executing(t);
  const before = p.plan.snapshot();
  p.append("a.js", "work\n");
  ok(done(p, ...PASS));
  ok(p.plankeep("undo"), "step done");
  assert.deepEqual([p.plan.snapshot(), p.read("a.js")], [before, "a\nwork\n"]);
  refused(p.plankeep("undo"), "nothing to undo");
  ok(done(p, ...PASS), "Adopted");
  assert.equal(pk.commitCount(p), 2);
  p.plan.append("progress.md", "By hand\n");
  p.unchangedBy(() => refused(p.plankeep("undo"), "progress.md"));
});

test("validate --fix repairs what is safe, and a second run changes nothing", (t) => {
  const p = pk.executing(t);
  p.plan.edit("decisions.md", /\*Plan: .*\n/, "");
  p.plan.edit("decisions.md", /## D-001 \| EXPLORE → PLAN \| [\d-]+/, "## D-001|EXPLORE → PLAN|2026-03-14");
  p.plan.edit("progress.md", "## Completed", "");
  p.plan.edit("findings/scope.md", "## Code Patterns", "");
  p.append("a.js", `// DECISION ${p.id}/D-001: why\n`);
  p.remove("plans/SYSTEM.md");
  lacks(p.plankeep("validate").stdout, "is valid");
  ok(p.plankeep("validate", "--fix"), "is valid");
  p.unchangedBy(() => ok(p.plankeep("validate", "--fix"), "Repaired 0"));
});

test("tidy and scar-scan.mjs tell what the plan introduced from what it inherited", (t) => {
  const p = pk.planning(t);
  p.commit({ "a.js": "// TODO: old\n// DECISION plan-2025-01-01T000000-aaaaaaaa/D-001: lost\n" });
  ok(p.plankeep("approve"));
  p.append("a.js", `console.log(1);\n// total = sum(rows);\n// Sums the rows.\n// DECISION ${p.id}/D-009: none\n`);
  ok(done(p, ...PASS));
  p.plan.write("findings/empty.md", "# Empty\n");
  p.plan.write("checkpoints/cp-007-iter1.md", "# Uncited\n");
  p.plan.edit("changelog.md", /\| [0-9a-f]{7} \| a\.js/, "| uncommitted | a.js");
  p.write("new.js", "1\n");
  const { categories } = JSON.parse(p.unchangedBy(() => ok(p.script("scar-scan.mjs", "--json"))));
  const found = categories.map(({ items }) =>
    items.map((item) => `${item.origin} ${item.file.split("/").pop()}`).sort(),
  );
  assert.deepEqual(found, [
    ["inherited a.js", "introduced a.js"],
    ["introduced changelog.md"],
    ["introduced cp-007-iter1.md", "introduced empty.md"],
    ["inherited a.js", "introduced a.js", "introduced a.js"],
    ["introduced plan.md"],
  ]);
  assert.equal(ok(p.plankeep("tidy"), "a.js:3 debug"), ok(p.script("scar-scan.mjs", "--plan-dir", `plans/${p.id}`)));
  ok(p.script("scar-scan.mjs", "--self-check"));
  const { code, stdout } = p.script("scar-scan.mjs", "--plan-dir", "plans/none");
  assert.deepEqual([code, stdout], [1, ""]);
  ok(pk.executing(t, { git: false }).script("scar-scan.mjs"), /stale-uncommitted: not scanned.*git/);
});

test("research that changes no code closes with no commit", (t) => {
  const p = pk.executing(t, { files: [], steps: ["Compare the parsers"] });
  const { id } = p;
  ok(done(p, "--observed", "The second is stricter"));
  ok(p.plankeep("go", "reflect"));
  ok(p.plankeep("verify", "all", "--observed", "The findings answer it"));
  ok(p.plankeep("go", "close"));
  assert.equal(pk.commitCount(p), 1);
  ok(p.validate(id));
});
