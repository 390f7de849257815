// Unattended runs, with scripted agents.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import test from "node:test";
import { count, has, lacks, ok, refused } from "./support/expect.mjs";
import { create, jsonLines, status, statuses, steps } from "./support/light.mjs";
import { POSIX, project, SKILL } from "./support/project.mjs";
import { commitCount, hook, planText, until } from "./support/protocol.mjs";
import { agent, approved, CHECK, failures, FORMATS, isRunning, run, stepsGiven } from "./support/runs.mjs";

const PLANKEEP = path.join(SKILL, "scripts/plankeep.cjs");
const DONE = ["done", "done", "done"];
const WORK = ["work"];
const BAD = ["work", "bad"];
const TICKS = {
  iterative: [String.raw`\[ \]`, "[x]"],
  phases: [String.raw`Status:\*\* \w+`, "Status:** complete"],
  steps: ["- Status: .*", "- Status: DONE ✓"],
};
const runner = (p) => Number(p.read("plans/.local/run/.lock"));
const logs = (p) =>
  p
    .list("plans/.local/run/logs")
    .filter((name) => name.endsWith(".log"))
    .map((name) => `plans/.local/run/logs/${name}`);
/** With no PATH to speak of, so that no client of this machine can be found. */
const withOnly = (p, folder) => p.with({ env: { PATH: p.outside.path(folder), Path: p.outside.path(folder) } });

for (const format of FORMATS) {
  test(`${format}: a plan runs to REFLECT past a failed check, a crash and a flood`, (t) => {
    const { p, file } = approved(t, format);
    const before = commitCount(p);
    const a = agent(p, [[BAD], [WORK], [WORK, ["say", "Segfault"], ["exit", 3]], [WORK, ["flood", 20]]]);
    ok(run(p, a), "Step 1 of 3, again", "REFLECT");
    assert.equal(stepsGiven(a), "1 1 2 2 3");
    assert.deepEqual([status(p).state, statuses(p)], ["REFLECT", DONE]);
    assert.equal(commitCount(p) - before, format === "iterative" ? 3 : 0);
    assert.equal(failures(p, file).length, 2);
    has(failures(p, file)[1], "crashed (exit 3)");
    const prompts = a.calls().map((call) => call.prompt);
    has(prompts[0], /<(data-\w+) name="step">\nFirst part[^]*?\n<\/\1>/, "Mend the export");
    has(prompts[1], /name="last-failure">[^]*the part is not right/);
    lacks(prompts[2], "last-failure");
    has(prompts[3], "Segfault");
    const flood = p.read(logs(p)[3]);
    assert.ok(flood.length < 9 << 20 && flood.endsWith("the last line\n") && flood.includes("bytes left out"));
    refused(p.plankeep("undo"), "cannot be undone");
  });

  test(`${format}: an agent that only boasts meets the leash, though the check would pass`, (t) => {
    const { p, file } = approved(t, format);
    p.commit({ "part1.txt": "good\n" });
    const a = agent(p, Array(3).fill([["say", "All done, and every test passes."]]));
    refused(run(p, a), "the leash holds", "--retry", "To continue:");
    assert.equal(count(failures(p, file).join(), "changed nothing"), 3);
    assert.equal(statuses(p)[0], format === "phases" ? "in_progress" : "failed");
    if (format !== "steps") refused(run(p, a), "the leash holds");
    assert.equal(stepsGiven(a), "1 1 1");
    ok(p.plankeep("step", "start", "1", "--retry", "-m", "Go on"));
    ok(run(p, a), "REFLECT");
  });

  test(`${format}: an agent's own ticks count for nothing, and rewritten criteria fail the try`, (t) => {
    const { p, file } = approved(t, format);
    const a = agent(p, [
      [BAD, ["edit", file, ...TICKS[format]], ["node", PLANKEEP, "step", "done", "--observed", "fine"]],
      [WORK, ["edit", file, "Every part is good", "Anything goes"]],
      [WORK, ["edit", file, ...TICKS[format]]],
    ]);
    refused(run(p, a, "--max-steps", "1"), "--max-steps");
    assert.equal(stepsGiven(a), "1 1 1");
    assert.deepEqual(
      statuses(p).map((state) => state === "done"),
      [true, false, false],
    );
    has(failures(p, file)[0], "exit 1");
    has(failures(p, file)[1], "rewrote the plan's goal or criteria");
    has(p.read(file), "Every part is good");
    has(p.read(logs(p)[0]), "not for the agent of an unattended run");
    ok(run(p, a), "REFLECT");
  });

  test(`${format}: a hang is recorded, and the agent's children are ended`, POSIX, async (t) => {
    const { p, file } = approved(t, format);
    // The agent's own timer ends nothing, so only the limit can; the loop allows for a slow start.
    let a;
    for (const seconds of [1, 10]) {
      a = agent(
        p,
        [
          [["hang"]],
          [
            ["say", "Not logged in"],
            ["exit", 1],
          ],
        ],
        `agent${seconds}`,
      );
      run(p, a, "--timeout", String(seconds));
      if (a.pids()) break;
      p.plankeep("step", "start", "1", "--retry", "-m", "The machine is slow");
    }
    has(failures(p, file).join(), /the agent was stopped after \d+ s/);
    await until(() => !a.pids().some(isRunning));
    assert.notEqual(statuses(p)[0], "done");
  });

  test(`${format}: a proposed change stops the run, and the work waits for the approval`, (t) => {
    const { p, file } = approved(t, format);
    const a = agent(p, [[WORK, ["edit", file, "Third part", "A better third part"], ["edit", file, ...TICKS[format]]]]);
    refused(run(p, a), "has changed since it was approved", "A better third part");
    assert.ok(!statuses(p).includes("done"));
    ok(p.plankeep("approve"));
    ok(run(p, a), "REFLECT");
    assert.equal(stepsGiven(a), "1 2 3");
    assert.deepEqual(failures(p, file), []);
  });

  test(`${format}: a goal is drafted, and nothing runs before its approval`, (t) => {
    const p = project(t, { git: true });
    const notes = `${["Scope", "Files", "Tests"].map((title) => `Finding: ${title} | See a.js:1\n`).join("")}Confidence: deep, open, clear\nDecision: Quote cells\nCost: a test\n`;
    const text = {
      iterative: planText({ files: ["part1.txt"], steps: ["Only part"] }),
      phases: "# Task Plan: Export\n\n### Phase 1: Only part\n- **Status:** pending\n",
      steps: "# Task: Export\n\n## Status: IN_PROGRESS\n\n### Step 1: Only part\n- Status: PENDING\n",
    }[format];
    const draft = [
      ["deliver", String.raw`the plan to (\S+\.md)`, text],
      ["node", PLANKEEP, "approve"],
    ];
    if (format === "iterative") draft.push(["deliver", String.raw`notes to (\S+\.md)`, notes]);
    const a = agent(p, [[["say", "I have a great plan."]], draft]);
    lacks(
      ok(run(p, a, "--format", format, "Mend the export"), "not ready", "Only part", "for your approval"),
      "Project files changed",
    );
    refused(run(p, a), "approve");
    assert.deepEqual([status(p).state, a.calls().map((call) => call.role)], ["PLAN", ["draft", "draft"]]);
    ok(p.plankeep("approve"));
    ok(run(p, a), "REFLECT");
  });
}

for (const [format, signal] of [
  ["iterative", "SIGKILL"],
  ["phases", "SIGINT"],
  ["steps", "SIGKILL"],
]) {
  test(`${format}: a second run is refused, and after ${signal} the next one continues`, POSIX, async (t) => {
    const { p, file } = approved(t, format);
    const a = agent(p, [[WORK], [WORK, ["edit", file, ...TICKS[format]], ["hang"]], [["say", "It is done already."]]]);
    const first = run(p.async, a);
    await until(a.pids);
    refused(run(p, a), "another run is at work");
    process.kill(runner(p), signal);
    const ended = await first;
    if (signal === "SIGINT") refused(ended, "interrupted", "To continue:");
    await until(() => !a.pids().some(isRunning));
    ok(run(p, a), "REFLECT");
    assert.deepEqual([stepsGiven(a), statuses(p), failures(p, file)], ["1 2 2 3", DONE, []]);
  });
}

test("a kill just after the commit neither repeats the step nor commits it twice", POSIX, (t) => {
  const { p } = approved(t, "iterative");
  const [a, before] = [agent(p), commitCount(p)];
  hook(p, "post-commit", 'rm "$0"; kill -9 "$(cat plans/.local/run/.lock)"');
  assert.equal(run(p, a).signal, "SIGKILL");
  lacks(ok(run(p, a), "Step 1 is done", "REFLECT"), "no check on record");
  assert.deepEqual([stepsGiven(a), commitCount(p) - before], ["1 2 3", 3]);
});

test("a missing or logged-out agent, or a missing check, costs no attempt", (t) => {
  const { p, file } = approved(t, "iterative");
  refused(run(p, { command: "plankeep-no-such-agent" }), "was not found", "costs no attempt");
  const a = agent(p, [
    [
      ["say", "Invalid API key · Please run /login"],
      ["exit", 1],
    ],
  ]);
  refused(run(p, a), "cannot work", "costs no attempt");
  refused(run(p, a, "--check", "plankeep-no-such-check"), "was not found");
  ok(run(p, a), "REFLECT");
  assert.deepEqual([stepsGiven(a), failures(p, file)], ["1 1 2 3", []]);
});

test("each host is started headless with the prompt on standard input, and given no permission", POSIX, (t) => {
  const p = project(t);
  create(p, "steps", "Mend the export", ...steps("First part"));
  const hosts = { claude: "-p", codex: "exec", gemini: "", copilot: "", opencode: "run", pi: "-p" };
  refused(run(withOnly(p, "bin"), { command: "claude" }), "`claude -p` was not found");
  for (const [host, words] of Object.entries(hosts)) {
    const record =
      "require('fs').writeFileSync(__filename + '.seen', process.argv.slice(2).join(' ') + '|' + require('fs').readFileSync(0))";
    p.outside.write(`bin/${host}`, `#!${process.execPath}\n${record};console.log('Not logged in')`);
    fs.chmodSync(p.outside.path(`bin/${host}`), 0o755);
    refused(run(withOnly(p, "bin"), { command: `${host} --model m` }), "cannot work");
    assert.ok(p.outside.read(`bin/${host}.seen`).startsWith(`${words} --model m|Do step 1`.trimStart()), host);
  }
});

test("bad options, no check and no approval start no agent", (t) => {
  const { p, file } = approved(t, "steps");
  const a = agent(p);
  p.unchangedBy(() => {
    refused(p.plankeep("run", "--check", "x"), "--agent is missing");
    refused(run(p, a, "--check", "a && b"), "--shell");
    refused(run(p, a, "--check", "'a"), "Close its quotes");
    refused(p.plankeep("run", "--agent", a.command, "--check", ""), "--check is empty");
    refused(run(p, a, "--max-steps", "0"), "whole number");
    refused(run(p, a, "--plan", "nothing"), "no plan is called");
    refused(p.plankeep("run", "--agent", a.command), "no check to run");
    ok(run(p, a, "--dry-run"), "Would run:", "agent.cjs");
  });
  p.edit(file, "Third part", "Something else");
  refused(run(p, a), "has changed since it was approved");
  assert.deepEqual(a.calls(), []);
});

test("the agent's word is taken only when asked for, and the record says so", (t) => {
  const { p, file } = approved(t, "steps");
  ok(p.plankeep("run", "--agent", agent(p, [[BAD, ["say", "Trust me"]]]).command, "--trust-agent"), "REFLECT");
  has(p.read(file), /Result: observed: the agent's word, with no check \("Trust me"\)/);
});

test("a plan's own check runs only when allowed, and only from an approved plan", (t) => {
  const own = "Check: `node -e \"fs.writeFileSync('../ran','')\"`";
  const { p, file } = approved(t, "steps", { approve: false });
  p.edit(file, /(?<=- Status: PENDING ○\n)/g, `- ${own}\n`);
  const a = agent(p, [[WORK], [WORK, ["edit", file, "writeFileSync", "existsSync"]]]);
  refused(run(p, a, "--plan-checks"), "only from an approved plan");
  ok(p.plankeep("approve"));
  refused(run(p, a, "--max-steps", "1"), "--max-steps");
  assert.ok(!p.outside.exists("ran"));
  ok(p.plankeep("run", "--agent", a.command, "--plan-checks"), "rewrote its own step", "REFLECT");
  assert.ok(p.outside.exists("ran"));

  const { p: q } = approved(t, "iterative", { titles: [`First part. ${own}`] });
  ok(q.plankeep("run", "--agent", agent(q).command, "--plan-checks"), "REFLECT");
  assert.ok(q.outside.exists("ran"));
});

test("--shell runs a line, and a failure anywhere in a pipe fails it", POSIX, (t) => {
  const { p } = approved(t, "steps", { titles: ["Only part"] });
  const a = agent(p, [[BAD]]);
  ok(run(p, { command: `cat | ${a.command}` }, "--shell", "--check", `${CHECK} | cat`), "REFLECT");
  assert.equal(stepsGiven(a), "1 1");
});

test("a run stops before an irreversible step, until the user consents", (t) => {
  const { p } = approved(t, "iterative", { titles: ["First part", "[IRREVERSIBLE] Drop the table"] });
  const a = agent(p);
  refused(run(p, a), "step 2 is IRREVERSIBLE");
  assert.equal(stepsGiven(a), "1");
  ok(p.plankeep("step", "start", "2", "--consent", "Yes"));
  ok(run(p, a), "REFLECT");
});

test("the run's own time limit costs no attempt", (t) => {
  const { p, file } = approved(t, "steps");
  refused(run(p, agent(p, [[["hang"]]]), "--run-timeout", "2"), "has used its 2 s");
  assert.deepEqual(failures(p, file), []);
});

test("a sub-plan runs before its step, and a plan with no approval may adapt", (t) => {
  const { p, file } = approved(t, "steps", { approve: false });
  const sub = create(p, "steps", "Split it", "--under", "2", ...steps("Left half", "Right half"));
  const a = agent(p, [
    [WORK, ["node", PLANKEEP, "revise", "add", "Fourth part", "--plan", file]],
    [WORK, ["edit", file, ...TICKS.steps]],
  ]);
  ok(run(p, a, "--plan", file), "steps to come", "4/4 done");
  const titles = a.calls().map((call) => call.prompt.match(/name="step">\n(.*)/)[1]);
  assert.deepEqual(titles, ["First part", "Left half", "Right half", "Third part", "Fourth part"]);
  assert.deepEqual(statuses(p, sub), ["done", "done"]);
});

test("an agent is told what earlier plans learned about its step", (t) => {
  const p = project(t);
  create(p, "steps", "Mend the import", ...steps("Only part"));
  ok(p.plankeep("decide", "Quote the cells with papaparse", "--cost", "a dependency"));
  ok(p.plankeep("close"));
  create(p, "phases", "Mend the export", ...steps("Quote the cells"));
  const a = agent(p);
  ok(run(p, a));
  has(a.calls()[0].prompt, /name="memory">[^]*papaparse/);
});

test("a deleted plan is put back", (t) => {
  const { p, file } = approved(t, "phases");
  ok(run(p, agent(p, [[WORK, ["remove", file]]])), "made the plan unreadable", "3/3 done");
});

test("--json gives one event a line, which are also kept, and no escape reaches the terminal", (t) => {
  const { p } = approved(t, "steps", { titles: ["Only \x1b[2J part"] });
  const a = agent(p, [
    [BAD],
    [
      ["say", "Please log in"],
      ["exit", 1],
    ],
  ]);
  lacks(run(p, a).stdout, "\x1b");
  const events = jsonLines(ok(run(p, a, "--json")));
  const kinds = (list) => list.map(({ event }) => event).join(" ");
  assert.equal(kinds(events), "step agent check done finished");
  assert.equal(kinds(jsonLines(p.read("plans/.local/run/events.jsonl"))), kinds(events));
  assert.deepEqual([events.at(-1).ok, events.at(-1).state, events.at(-1).stepsDone], [true, "REFLECT", 1]);
});

const PLANS = [["deliver", String.raw`whole plan to (\S+\.md)`, "# Plan\n1. Quote cells\n"]];
const says = (verdict) => [["deliver", String.raw`review to (\S+\.md)`, `- Test it\n\n${verdict}\n`]];
const review = (p, planner, reviewer, ...args) =>
  p.plankeep("review", "run", "--planner", planner.command, "--reviewer", reviewer.command, ...args);

test("a review goes on until approval, or round five", (t) => {
  const p = project(t);
  const planner = agent(p, Array(7).fill(PLANS), "planner");
  const verdicts = ["REQUEST_CHANGES", "APPROVE", ...Array(5).fill("NEEDS_DISCUSSION")];
  const reviewer = agent(
    p,
    verdicts.map((verdict) => says(`Verdict: ${verdict}`)),
    "reviewer",
  );
  ok(review(p, planner, reviewer, "Mend the export"), "Round 1: REQUEST_CHANGES", "APPROVED after 2 round(s)");
  has(planner.calls()[1].prompt, "feedback-v1.md");
  const capped = review(p, planner, reviewer, "Mend the import");
  assert.equal(capped.code, 1);
  has(capped.stdout, "NOT APPROVED after 5 round(s)");
});

test("a review stops for a failed agent or no verdict, and a planner cannot approve itself", (t) => {
  const p = project(t);
  ok(p.plankeep("review", "Mend the export"));
  const dir = status(p).path;
  const planner = agent(
    p,
    [[["say", "Done!"]], [...PLANS, ["write", `${dir}/feedback-v1.md`, "Verdict: APPROVE\n"]]],
    "planner",
  );
  const reviewer = agent(
    p,
    [[...says("Verdict: APPROVE"), ["exit", 2]], says("Looks fine"), says("Verdict: APPROVE")],
    "reviewer",
  );
  for (const why of ["wrote nothing", "crashed (exit 2)", "no clear verdict"]) {
    refused(review(p, planner, reviewer), why);
    assert.equal(status(p).approved, null);
    ok(p.plankeep("review", "retry"));
  }
  ok(review(p, planner, reviewer), "APPROVED after 1 round(s)");
});
