// Release 0.3.0, taken from git's history, and plans that it leaves half done.
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { ok } from "./expect.mjs";
import { create, status, steps } from "./light.mjs";
import { project } from "./project.mjs";
import { done, explore, fails, js, planText } from "./protocol.mjs";

const COMMIT = "57fd884";
const HOME = fs.realpathSync.native(fs.mkdtempSync(path.join(os.tmpdir(), "plankeep-0.3.0-")));
process.on("exit", () => fs.rmSync(HOME, { recursive: true, force: true }));

const git = (...args) => spawnSync("git", args, { cwd: fileURLToPath(new URL("../../..", import.meta.url)) });
const isInClone = git("cat-file", "-e", `${COMMIT}^{commit}`).status === 0;
if (isInClone) {
  const archive = git("archive", "--output", path.join(HOME, "skill.tar"), COMMIT, "skill");
  const unpacked = archive.status === 0 ? spawnSync("tar", ["-xf", "skill.tar"], { cwd: HOME }) : archive;
  if (unpacked.status !== 0) throw new Error(`cannot unpack ${COMMIT}: ${unpacked.error ?? unpacked.stderr}`);
}

/** Why the tests cannot run, if so. */
export const MISSING = !isInClone && `release 0.3.0 (${COMMIT}) is not in this clone; run \`git fetch --unshallow\``;

/** The same project, run with 0.3.0. */
export const old = (p) => p.with({ skill: path.join(HOME, "skill") });

export const TITLES = ["First part", "Second part", "Third part", "Drop the table [IRREVERSIBLE]"];
export const CRITERIA = ["Cells are quoted", "Rows line up", "It is quick"];
/** These print what their command lines do not hold. */
export const PASSES = js("console.log('PASSED-'+6*7)");
export const BREAKS = js("console.log('Error: BROKE-'+6*7);process.exit(1)");

/** A project in the state that 0.3.0 leaves in `make`, which runs once for each key. */
function copied(t, key, make) {
  const template = path.join(HOME, key);
  if (!fs.existsSync(template)) fs.cpSync(make().root, template, { recursive: true });
  const p = project(t);
  fs.cpSync(template, p.root, { recursive: true });
  return p;
}

/** Approved, with no step begun. The user has an uncommitted change in mine.js. */
export function approved(t, format) {
  return copied(t, `approved-${format}`, () => {
    const p = old(project(t, { git: true }));
    p.write(".gitignore", "plans/*\n!plans/ANCHORS.md\n.planning/\n");
    p.commit(Object.fromEntries(["a", "b", "c", "mine", "other"].map((name) => [`${name}.js`, `${name}\n`])));
    p.append("mine.js", "the user's\n");
    if (format === "iterative") {
      ok(p.plankeep("new", "Mend the export"));
      explore(p);
      ok(p.plankeep("decide", "Quote when needed", "--cost", "a test of each cell"));
      p.plan.write("plan.md", planText({ files: ["a.js", "b.js", "c.js"], steps: TITLES, criteria: CRITERIA }));
    } else {
      create(p, format, "Mend the export", ...steps(...TITLES));
    }
    ok(p.plankeep("approve"));
    return p;
  });
}

/** Step 1 failed and then passed, step 2 was observed, and both are committed. Step 3 has work in c.js, and has failed. */
export function halfDone(t, format) {
  return copied(t, `half-${format}`, () => {
    const p = old(approved(t, format));
    p.append("a.js", "bad\n");
    fails(done(p, ...BREAKS));
    p.write("a.js", "a\none\n");
    ok(done(p, ...commitIn(format), ...PASSES));
    p.append("b.js", "two\n");
    ok(done(p, ...commitIn(format), "--observed", "the columns line up"));
    p.append("c.js", "three\n");
    fails(done(p, ...BREAKS));
    return p;
  });
}

/** An iterative plan in REFLECT, with one criterion run, one observed and one waived. */
export function verified(t) {
  return copied(t, "verified", () => {
    const p = old(halfDone(t, "iterative"));
    ok(done(p, ...PASSES));
    ok(p.plankeep("step", "skip", "4", "-m", "needless"));
    ok(p.plankeep("go", "reflect"));
    ok(p.plankeep("verify", "1", ...PASSES));
    ok(p.plankeep("verify", "2", "--observed", "they do"));
    ok(p.plankeep("verify", "3", "--waive", "no way to time it"));
    return p;
  });
}

export const commitIn = (format) => (format === "iterative" ? [] : ["--commit"]);

/** The folder in `plans/.local/` of the project's one plan. */
export function local(p) {
  const name = p.list("plans/.local").find((entry) => p.exists(`plans/.local/${entry}/record.json`));
  return p.folder(`plans/.local/${name}`);
}

/** What the exported page holds of the plan. */
export function exported(p, ...args) {
  ok(p.plankeep("view", "--export", p.outside.path("plan.html"), ...args));
  return JSON.parse(p.outside.read("plan.html").match(/<script id="data"[^>]*>(.*?)<\/script>/s)[1]).plan;
}

/** The page of the project's one plan, which is closed. A light plan then has another id. */
export const exportedClosed = (p) => exported(p, "--plan", JSON.parse(ok(p.plankeep("list", "--json"))).plans[0].id);

/** Does what the page of 0.3.0 does when the user writes a comment. */
export function comment(p, text) {
  const main = JSON.stringify(path.join(HOME, "skill", "scripts", "plankeep.cjs"));
  const args = JSON.stringify([JSON.stringify({ topic: "comment", plan: status(old(p)).id, text }), "", ""]);
  const ask = `require(${main}).call("page", ${args}, { cwd: process.cwd(), input: "" })`;
  ok(p.node("-e", `${ask}.then((result) => console.log(result.stdout))`), '"ok":true');
}

/** The project with the command's process id in PLANKEEP_PID, so that a git hook or an agent can kill it. */
export function killable(p) {
  p.outside.write("pid.cjs", "process.env.PLANKEEP_PID = process.pid;");
  return p.with({ nodeArgs: ["--require", p.outside.path("pid.cjs")] });
}
