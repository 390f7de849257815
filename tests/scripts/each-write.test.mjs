// Every command that changes files is killed, or refused by the disk, at each of its writes.
// A sample is run by default; see `sample` in support/stories.mjs.
import assert from "node:assert/strict";
import test from "node:test";
import { lacks, ok } from "./support/expect.mjs";
import { REPORT, failing } from "./support/failures.mjs";
import { project } from "./support/project.mjs";
import { STORIES, copyOf, inProcess, sample, started, tell } from "./support/stories.mjs";

const BY_CHANCE = /\b[\da-f]{9,}\b|\d{4}-?\d\d-?\d\d([T_-]\d\d:?\d\d:?\d\dZ?|-[\da-f]{4}\b)?|_\d{6}|\b[\da-f]{7,}\b/g;
/** The engine's own files, but for those that hold what was acknowledged; and an export that was never finished. */
const IS_UNSEEN =
  /\/$|\/\.lock|\/\.local\/(?!.*(record|comments)\.json$|events\.jsonl$|selected$|review$)|\.html\..*-tmp$/;

/** What a user can tell of a project, without the times and digests that differ between two runs. */
function stateOf(p) {
  const seen = ([name, text]) => {
    if (name.endsWith("events.jsonl")) return [`${name}\n${text.match(/"fact":\{?"[\w-]+"/g)}`];
    if (!name.endsWith("record.json")) return [`${name}\n${text}`];
    const { paused, failures } = JSON.parse(text);
    const facts = [paused, failures.length];
    return facts.some(Boolean) ? [`${name}\n${facts.join()}`] : [];
  };
  const files = Object.entries(p.snapshot()).filter(([name]) => !IS_UNSEEN.test(name));
  const commits = p.git("log", "--format=%s", "--name-only");
  return [commits, ...files.flatMap(seen)].map((text) => text.replace(BY_CHANCE, "#")).sort();
}

/** A run lands a step at a time, and a rollback puts the files back before it records that. Repeating either ends it. */
const isInStages = ({ args }) => args.includes("run") || args[0] === "rollback";

/** What a step's check showed, and its anchors, are recorded before its commit. Until that is made, the step is open. */
async function progressOf(p) {
  const { steps } = JSON.parse(ok(await inProcess(p, { args: ["status", "--json"] })));
  return [p.git("log", "--format=%s"), steps.map((step) => step.status)];
}

async function breakOnce(t, { command, before, after, states }, kind, at) {
  const p = copyOf(t, before);
  const result = await started(failing(p.async, kind, at), command);
  const said = `${p.outside.read(REPORT)}: exit ${result.code}\n${result.stdout}${result.stderr}`;
  lacks(said, "a bug", '"bug"');
  const isSetup = command.args[0].endsWith("install");
  const next = await inProcess(p, { args: isSetup ? [...command.args, "--dry-run"] : ["next"] });
  assert.match(next.stderr, /^(ERROR: No active plan.*\n)?$/, said);

  const now = stateOf(p);
  const isAcknowledged = result.code === command.code && !/^(ERROR|WARNING)/m.test(result.stderr);
  if (isAcknowledged || now.join() === states.after.join()) return assert.deepEqual(now, states.after, said);
  const commits = (copy) => copy.git("log", "--format=%s");
  const isBeforeCommit = command.args[1] === "done" && commits(after) !== commits(before);
  if (isBeforeCommit) assert.deepEqual(await progressOf(p), await progressOf(before), said);
  else if (!isInStages(command)) assert.deepEqual(now, states.before, said);
  const again = await inProcess(p, command);
  assert.equal(again.code, command.code, `${said}\nand then\n${again.stdout}${again.stderr}`);
  // The plan's own files also tell of the interruption.
  const outcome = (state) => state.filter((text) => !isInStages(command) || !/^(plans|\.planning)\//.test(text));
  assert.deepEqual(outcome(stateOf(p)), outcome(states.after), said);
}

async function writesOf(t, scene) {
  const cases = [];
  for (const kind of ["kill", "refuse"]) {
    const p = copyOf(t, scene.before);
    await started(failing(p.async, kind, 0), scene.command);
    cases.push(...Array.from({ length: Number(p.outside.read(REPORT)) }, (_, n) => [kind, n + 1]));
  }
  return cases;
}

for (const name of Object.keys(STORIES)) {
  test(`after a fault at any write in the ${name} story, the next command finds the old state or the new`, async (t) => {
    for (const scene of sample((await tell(t, name)).scenes, 3)) {
      scene.states = { before: stateOf(scene.before), after: stateOf(scene.after) };
      const cases = await writesOf(t, scene);
      const title = scene.command.args.slice(0, 2).join(" ");
      assert.ok(cases.length > 0, `no write of ${title} was seen; they must be made as fs.xSync(...)`);
      for (const [kind, at] of sample(cases, 4)) {
        await t.test(`${scene.position} ${title}: ${kind} at ${at}`, (round) => breakOnce(round, scene, kind, at));
      }
    }
  });
}

test("the stories use every command that writes", async (t) => {
  const p = project(t);
  const help = async (...args) => ok(await inProcess(p, { args: [...args, "--help"] }));
  const told = Object.values(STORIES).flatMap((beats) => beats.map((beat) => (beat.args ?? beat)[0]));
  const writers = [];
  for (const [, name] of (await help()).matchAll(/^ {2}(\w+) /gm)) {
    if ((await help(name)).includes("--dry-run")) writers.push(name);
  }
  assert.ok(writers.length > 20);
  assert.deepEqual(
    writers.filter((name) => !told.includes(name)),
    [],
  );
});
