// `recall`: what it finds, and how that ages.
import assert from "node:assert/strict";
import fs from "node:fs";
import test from "node:test";
import { has, lacks, ok, refused } from "./support/expect.mjs";
import { POSIX, project } from "./support/project.mjs";
import { exploring, planning } from "./support/protocol.mjs";
import { decision, findings, hits, id, texts, withFindings } from "./support/recall.mjs";

test("word forms, identifiers, paths and Chinese match", (t) => {
  const items = [
    "The optimizer retries failed uploads",
    "`taxRates` is loaded once",
    "See src/billing/invoice.py:12 for rounding",
    "数据库连接池在高并发时会耗尽",
    "The HTTPServer drops idle sockets at the CAFÉ",
  ];
  const p = withFindings(t, ...items);
  const queries = [
    ["retrying an upload", "optimising"],
    ["tax_rates", "TAXRATES", "tax rate"],
    ["invoice.py", "src\\billing\\invoice.py"],
    ["连接池耗尽"],
    ["http server", "café"],
  ];
  queries.forEach((forms, n) => forms.forEach((query) => assert.deepEqual(texts(p, query), [items[n]], query)));
  assert.deepEqual(texts(p, "zebra"), []);
});

test("a rare word outranks a common one", (t) => {
  const p = withFindings(t, "cache size grows", "cache keys collide", "cache is shared", "the mutex is unfair here");
  assert.equal(texts(p, "cache mutex")[0], "the mutex is unfair here");
});

test("every kind and format is searched, and each hit has its source", (t) => {
  const p = project(t);
  const plan = `plans/${id(1)}`;
  p.writeAll({
    [`${plan}/findings/topic.md`]: "# Herds\n\n## Summary\nA gnu grazes\n",
    [`${plan}/decisions.md`]:
      decision(1, "PLAN", { Context: "A gnu escaped", Decision: "Build a fence" }) +
      decision(2, "REFLECT → PIVOT", { "What Failed": "The gnu jumped it" }),
    [`${plan}/attempts.md`]: "- 2020-01-01T12:00:00Z | iter-1/step-1 | failed | gnu count was wrong\n",
    [`${plan}/summary.md`]: "# Summary\n## Outcome\nThe gnu stays home\n",
    "plans/LESSONS.md": "# Lessons\n- Never startle a gnu\n",
    "plans/SYSTEM.md": "# Atlas\n- The gnu lives in the barn\n",
    "plans/FINDINGS.md": `# Consolidated\n\n## ${id(2)}\n- Folderless gnu note\n`,
    "task_plan.md": "# Plan\n## Decisions Made\n| Decision | Rationale |\n|--|--|\n| Feed the gnu | hunger |\n",
    ".planning/.archive/old/task_plan.md":
      "# Plan\n## Errors Encountered\n| Error | Attempt | Resolution |\n|-|-|-|\n| gnu bit us | 1 | gloves |\n",
    ".planning/open/findings.md": "# Findings\n- Gnu hooves crack\n",
    "plans/plan_20200101_120000.md": "# Plan\n## Notes\n- Weigh each gnu monthly\n",
    ".claude/workflows/plan-review-20200101-120000/feedback-v1.md": "## Issues\n- No vet for a sick gnu\n",
  });
  const found = hits(p, "gnu", "--limit", "20");
  assert.deepEqual(found.map((hit) => `${hit.kind} ${hit.plan} ${hit.path}:${hit.line}`).sort(), [
    "atlas  plans/SYSTEM.md:2",
    "attempt old .planning/.archive/old/task_plan.md:5",
    `attempt ${id(1)} ${plan}/attempts.md:1`,
    `decision ${id(1)} ${plan}/decisions.md:1`,
    "decision task_plan.md task_plan.md:5",
    "finding open .planning/open/findings.md:2",
    `finding ${id(1)} ${plan}/findings/topic.md:4`,
    `finding ${id(2)} plans/FINDINGS.md:4`,
    "finding plan-review-20200101-120000 .claude/workflows/plan-review-20200101-120000/feedback-v1.md:2",
    "finding plan_20200101_120000 plans/plan_20200101_120000.md:3",
    "lesson  plans/LESSONS.md:2",
    `pivot ${id(1)} ${plan}/decisions.md:5`,
    `summary ${id(1)} ${plan}/summary.md:3`,
  ]);
  assert.equal(found.find((hit) => hit.plan === "old").then, "gloves");
  assert.deepEqual(texts(p, "gnu", "--kind", "pivot"), ["The gnu jumped it"]);
  assert.deepEqual(texts(p, "gnu", "--plan", id(2)), ["Folderless gnu note"]);
});

test("--path takes a file or a folder", (t) => {
  const p = withFindings(t, "slow loop in src/a/x.js", "slow query in b/y.js:3", "slow start");
  assert.deepEqual(texts(p, "slow", "--path", "src/a"), ["slow loop in src/a/x.js"]);
  assert.deepEqual(texts(p, "--path", "src/b/y.js"), ["slow query in b/y.js:3"]);
});

test("another worktree's plans are found, both ways", (t) => {
  const p = project(t, { git: true });
  p.commit({ "a.js": "a\n" });
  p.git("worktree", "add", "--quiet", "../linked");
  p.write(`plans/${id(1)}/findings.md`, findings("Otters hold hands"));
  p.outside.write(`linked/plans/${id(2)}/findings.md`, findings("Badgers dig setts"));
  assert.equal(hits(p, "badger")[0].path, `../linked/plans/${id(2)}/findings.md`);
  assert.deepEqual(texts(p.with({ cwd: "../linked" }), "otter"), ["Otters hold hands"]);
});

test("a finding is shown once and with its correction, open, closed or consolidated", (t) => {
  const p = exploring(t);
  const plan = p.id;
  ok(p.plankeep("finding", "Quota", "-m", "The gateway allows ten calls a second", "--constraint", "hard"));
  ok(p.plankeep("finding", "Other", "-m", "Logs rotate nightly"));
  ok(p.plankeep("finding", "Measured", "-m", "It is really fifty", "--corrects", "1"));
  const check = () => {
    for (const query of ["gateway calls", "quota fifty"]) {
      const found = hits(p, query);
      assert.equal(found.length, 1, JSON.stringify(found));
      has(found[0].then, "really fifty");
    }
    assert.equal(hits(p, "logs")[0].then, undefined);
  };
  check();
  ok(p.plankeep("close"));
  check();
  p.remove(`plans/${plan}`);
  check();
});

test("a retired plan is found by its consolidated sections", (t) => {
  const p = exploring(t);
  const plan = p.id;
  ok(p.plankeep("finding", "Quota", "-m", "The gateway allows ten calls a second"));
  ok(p.plankeep("decide", "Queue the webhooks", "--cost", "a delay"));
  ok(p.plankeep("close"));
  ok(p.plankeep("retire", plan));
  const sources = (query) => hits(p, query).map((hit) => [hit.plan, hit.path]);
  assert.deepEqual(sources("gateway"), [[plan, "plans/FINDINGS.md"]]);
  assert.deepEqual(sources("webhook"), [[plan, "plans/DECISIONS.md"]]);
});

test("a correction written by hand finds its finding", (t) => {
  const p = withFindings(t, "F1 Tokens expire hourly", "Uploads are capped at five megabytes", "Fonts load late");
  const notes = ["F1 is wrong: daily", "uploads have no cap in megabytes at all"];
  p.append(`plans/${id(1)}/findings.md`, `## Corrections\n${notes.map((n) => `- [CORRECTED iter-1] ${n}\n`).join("")}`);
  assert.deepEqual(
    ["tokens", "five", "fonts"].map((word) => hits(p, word)[0].then),
    [...notes, undefined],
  );
});

test("a finding is marked when its file has changed or gone, and not for new line endings", (t) => {
  const p = exploring(t, { git: false });
  ok(p.plankeep("finding", "Walrus", "-m", "See a.js:1, b.js and other.js"));
  lacks(ok(p.plankeep("recall", "walrus")), "since");
  p.writeAll({ "a.js": "changed\n", "other.js": "other\r\n" });
  p.remove("b.js");
  const [{ changed, gone }] = hits(p, "walrus");
  assert.deepEqual({ changed, gone }, { changed: ["a.js"], gone: ["b.js"] });
  ok(p.plankeep("recall", "walrus"), "Changed since: a.js", "Gone since: b.js");
});

test("another tool's finding ages by git, not by a checkout's times", (t) => {
  const p = project(t, { git: true });
  const then = p.with({ env: { GIT_COMMITTER_DATE: "2019-01-01T00:00:00Z" } });
  then.commit({ "a.js": "a", "b.js": "b", "c.js": "c", "d.js": "d" });
  p.remove("c.js");
  p.commit({ "a.js": "changed" });
  p.writeAll({ "d.js": "dirty", [`plans/${id(1)}/findings.md`]: findings("Walrus in a.js, b.js, c.js, d.js") });
  const [{ changed, gone }] = hits(p, "walrus");
  assert.deepEqual({ changed, gone }, { changed: ["a.js", "d.js"], gone: ["c.js"] });
});

test("CRLF and a BOM change nothing", (t) => {
  const p = withFindings(t, "Herons wait\n  for fish", "Herons fly");
  const before = hits(p, "heron fish");
  assert.equal(before[0].text, "Herons wait for fish");
  const file = `plans/${id(1)}/findings.md`;
  p.write(file, `\uFEFF${p.read(file).replaceAll("\n", "\r\n")}`);
  assert.deepEqual(hits(p, "heron fish"), before);
});

test("bad queries are refused", (t) => {
  const p = withFindings(t, "Herons wait");
  for (const args of [[], [" "], ["?!"]]) refused(p.plankeep("recall", ...args), "no words");
  refused(p.with({ input: "word ".repeat(100_000) }).plankeep("recall", "-"), "the limit is 2000");
  refused(p.plankeep("recall", "x", "--kind", "rumour"), "the kinds are");
  refused(p.plankeep("recall", "x", "--limit", "0"), "--limit");
});

test("a broken plan is named and skipped", (t) => {
  const p = withFindings(t, "Herons wait");
  p.write(`plans/${id(2)}/findings.md`, Buffer.from("- Herons hunt", "utf16le"));
  p.mkdir(`plans/${id(3)}/decisions.md`);
  const result = p.plankeep("recall", "heron");
  assert.equal(result.code, 0);
  has(result.stdout, "Herons wait");
  has(result.stderr, `${id(2)}/findings.md: it is not UTF-8`, `${id(3)}/decisions.md`);
  has(p.plankeep("new", "Count herons").stderr, `${id(2)}/findings.md`);
});

test("a link out of the project is not read", POSIX, (t) => {
  const p = withFindings(t, "Herons wait");
  p.outside.write("private/findings.md", findings("Herons keep secrets"));
  fs.symlinkSync(p.outside.path("private"), p.path(`plans/${id(2)}`));
  const result = p.plankeep("recall", "heron");
  lacks(result.stdout, "secrets");
  has(result.stderr, "leaves the project");
});

test("statements that differ in a negation, a number or one word are all shown", (t) => {
  const call = "to retry the payment call after a timeout on the gateway";
  const pairs = [
    [`It is safe ${call}`, `It is not safe ${call}`],
    [`It is safe ${call}`, `It is unsafe ${call}`],
    [`It is safe ${call}`, `It is safe ${call.replace("after", "before")}`],
    [`Wait 10 seconds ${call}`, `Wait 50 seconds ${call}`],
    [`Try 1 (a.js:1) is ${call}`, `Try 2 (a.js:1) is ${call}`],
    [`The client tries ${call}`, `The client doesn't try ${call}`],
    ["gateway 超时之后可以安全地重试支付调用", "gateway 超时之后不可以安全地重试支付调用"],
  ];
  for (const [one, other] of pairs) {
    for (const second of [`${id(2)}/findings.md`, `${id(1)}/findings/other.md`]) {
      const p = withFindings(t, one);
      p.write(`plans/${second}`, `- ${other}\n`);
      assert.deepEqual(texts(p, "gateway").sort(), [one, other].sort(), second);
    }
    assert.equal(texts(withFindings(t, one, other), "gateway").length, 2, other);
  }
});

test("a lesson is shown once, though its plan's summary has it too", (t) => {
  const p = project(t);
  p.write("plans/LESSONS.md", "# Lessons\n- [I:3] Walruses sleep\n");
  p.write(`plans/${id(1)}/summary.md`, "# Summary\n## Lessons\n- Walruses sleep\n");
  assert.deepEqual(
    hits(p, "walrus").map((hit) => hit.path),
    ["plans/LESSONS.md"],
  );
});

for (const format of ["phases", "steps"]) {
  test(`a light plan's finding comes with its correction: ${format}`, (t) => {
    const p = project(t);
    ok(p.plankeep("new", "--format", format, "A goal", "--step", "One"));
    ok(p.plankeep("finding", "Timeout", "-m", "the emu waits 30 seconds"));
    ok(p.plankeep("finding", "Size", "-m", "the gnu is small"));
    ok(p.plankeep("finding", "Wrong", "-m", "really five minutes", "--corrects", "timeout"));
    ok(p.plankeep("finding", "Weighed", "-m", "it is huge", "--corrects", "2"));
    for (const which of ["99", "Time"]) {
      p.unchangedBy(() => refused(p.plankeep("finding", "No", "-m", "No", "--corrects", which), "no finding"));
    }
    const check = () => {
      assert.deepEqual(
        hits(p, "emu timeout").map((hit) => hit.then),
        ["Wrong: really five minutes"],
      );
      assert.deepEqual(
        hits(p, "gnu").map((hit) => hit.then),
        ["Weighed: it is huge"],
      );
    };
    check();
    ok(p.plankeep("close"));
    check();
  });
}

test("each way of citing a file ages", (t) => {
  const p = exploring(t);
  const cited = {
    "src/full.py": `${p.path("src/full.py")}:1`,
    "app/[id]/page.tsx": "app/[id]/page.tsx:1",
    "app/(g)/l.tsx": "app/(g)/l.tsx:1",
    Makefile: "Makefile:1",
    Dockerfile: "`Dockerfile`",
    "bin/tool": "bin/tool:3",
    "pkg/x/m.py": "x/m.py:1",
  };
  for (const file of Object.keys(cited)) p.write(file, "one\n");
  Object.values(cited).forEach((cite, n) =>
    ok(p.with({ cwd: "pkg" }).plankeep("finding", `T${n}`, "-m", `emu ${cite}`)),
  );
  for (const file of Object.keys(cited)) p.write(file, "two\n");
  assert.deepEqual(
    hits(p, "emu")
      .flatMap((hit) => hit.changed)
      .sort(),
    Object.keys(cited).sort(),
  );
  ok(p.plankeep("decide", `Keep app/[id]/page.tsx and ${p.path("src/full.py")} flat`, "--cost", "length"));
  for (const file of ["app/[id]/page.tsx", "src/full.py"]) {
    ok(p.plankeep("why", file), "flat");
    assert.equal(texts(p, "--path", file, "--kind", "decision").length, 1);
  }
});

test("--path and unasked memory follow renames", (t) => {
  const p = planning(t, { files: ["src/z.js"] });
  p.write(`plans/${id(1)}/decisions.md`, decision(1, "PLAN", { Decision: "Keep a.js flat" }));
  p.mkdir("src");
  for (const [from, to] of [
    ["a.js", "y.js"],
    ["y.js", "src/z.js"],
  ]) {
    p.git("mv", from, to);
    p.commit();
  }
  for (const target of ["src/z.js", "src"]) assert.deepEqual(texts(p, "flat", "--path", target), ["Keep a.js flat"]);
  assert.deepEqual(texts(p, "flat", "--path", "b.js"), []);
  ok(p.plankeep("approve"), "Keep a.js flat");
});
