// A throwaway project, and the skill's scripts run in it as a user would run them.
import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";

const HERE = path.dirname(fileURLToPath(import.meta.url));
const NOBODY = { uid: 65534, gid: 65534 };

export const SKILL = path.resolve(process.env.PLANKEEP_SKILL || path.join(HERE, "../../../skill"));

/** Test options for what Windows lacks: modes, unprivileged file symlinks and some file names. */
export const POSIX = { skip: process.platform === "win32" && "needs a POSIX file system" };

/** An empty project that is removed when the test `t` ends. */
export function project(t, { git = false } = {}) {
  const scratch = fs.realpathSync.native(fs.mkdtempSync(path.join(os.tmpdir(), "plankeep-")));
  t.after(() => fs.rmSync(scratch, { recursive: true, force: true, maxRetries: 3 }));
  const p = new Project(new Folder(scratch));
  p.mkdir(".");
  if (git) p.git("init", "--quiet", "--template=");
  return p;
}

/** Files under one directory, named by relative paths with forward slashes. */
export class Folder {
  constructor(root) {
    this.root = root;
  }

  path(name) {
    return path.join(this.root, name);
  }

  folder(name) {
    return new Folder(this.path(name));
  }

  exists(name) {
    return fs.existsSync(this.path(name));
  }

  read(name) {
    return fs.readFileSync(this.path(name), "utf8");
  }

  bytes(name) {
    return fs.readFileSync(this.path(name));
  }

  mode(name) {
    return fs.statSync(this.path(name)).mode & 0o777;
  }

  list(name = ".") {
    return fs.readdirSync(this.path(name)).sort();
  }

  mkdir(name) {
    fs.mkdirSync(this.path(name), { recursive: true });
  }

  write(name, content) {
    this.mkdir(path.dirname(name));
    fs.writeFileSync(this.path(name), content);
  }

  writeAll(files) {
    for (const [name, content] of Object.entries(files)) this.write(name, content);
  }

  append(name, content) {
    fs.appendFileSync(this.path(name), content);
  }

  /** Replaces `from` (text or a pattern) literally. A miss fails, so that a set-up cannot silently do nothing. */
  edit(name, from, to) {
    const before = this.read(name);
    const after = before.replace(from, () => to);
    assert.notEqual(after, before, `${name} has no ${from} to replace`);
    this.write(name, after);
  }

  remove(...names) {
    for (const name of names) fs.rmSync(this.path(name), { recursive: true });
  }

  /** Runs `action` with other modes, and restores them so that the tree can be read and removed. */
  withModes(modes, action) {
    const saved = Object.keys(modes).map((name) => [name, this.mode(name)]);
    for (const [name, mode] of Object.entries(modes)) fs.chmodSync(this.path(name), mode);
    try {
      return action();
    } finally {
      for (const [name, mode] of saved) fs.chmodSync(this.path(name), mode);
    }
  }

  /** Every path outside `.git` with its content. Latin-1 keeps each byte and still gives a readable diff. */
  snapshot(prefix = "") {
    const tree = {};
    for (const entry of fs.readdirSync(this.path(prefix), { withFileTypes: true })) {
      const name = prefix + entry.name;
      if (entry.name === ".git") continue;
      if (entry.isSymbolicLink()) tree[name] = `-> ${fs.readlinkSync(this.path(name))}`;
      else if (entry.isDirectory()) Object.assign(tree, { [`${name}/`]: "" }, this.snapshot(`${name}/`));
      else tree[name] = this.bytes(name).toString("latin1");
    }
    return tree;
  }

  /** Returns what `action` returns, having checked that it changed nothing here. */
  unchangedBy(action) {
    const before = this.snapshot();
    const result = action();
    assert.deepEqual(this.snapshot(), before);
    return result;
  }
}

/** Each command returns `{ code, signal, stdout, stderr }`, or a promise of it when called through `async`. */
class Project extends Folder {
  constructor(outside, options = {}) {
    super(outside.path("project"));
    /** The folder around the project, for files that must not be in it. It is also the children's home. */
    this.outside = outside;
    this.options = { skill: SKILL, cwd: ".", env: {}, nodeArgs: [], ...options };
  }

  /** The same project, run with another `cwd`, `env`, `skill`, `nodeArgs`, `input` or (if async) `readAfterMs`. */
  with(options) {
    return new Project(this.outside, { ...this.options, ...options, env: { ...this.options.env, ...options.env } });
  }

  get async() {
    return this.with({ async: true });
  }

  /** The id in the pointer. */
  get id() {
    return this.read("plans/.current_plan").trim();
  }

  /** The folder of the plan that is active now. Keep it in a variable to look at it after a close. */
  get plan() {
    return this.folder(`plans/${this.id}`);
  }

  bootstrap(...args) {
    return this.script("bootstrap.mjs", ...args);
  }

  validate(...args) {
    return this.script("validate-plan.mjs", ...args);
  }

  gate(...args) {
    return this.validate("--pre-step", ...args);
  }

  blast(...args) {
    return this.script("blast-radius.mjs", ...args);
  }

  emitState(...args) {
    return this.script("emit-state.mjs", ...args);
  }

  emitTemplate(...args) {
    return this.script("emit-template.mjs", ...args);
  }

  plankeep(...args) {
    return this.script("plankeep.cjs", ...args);
  }

  script(name, ...args) {
    return this.node(path.join(this.options.skill, "scripts", name), ...args);
  }

  scriptUrl(name) {
    return pathToFileURL(path.join(this.options.skill, "scripts", name)).href;
  }

  /** Calls an export of bootstrap.mjs as the prompts do. Nothing awaits the result, so it must be synchronous. */
  call(name, ...args) {
    const [url, list] = [this.scriptUrl("bootstrap.mjs"), args].map((value) => JSON.stringify(value));
    const result = this.node("-e", `import(${url}).then((m) => console.log(JSON.stringify(m.${name}(...${list}))))`);
    assert.equal(result.code, 0, result.stderr);
    return JSON.parse(result.stdout);
  }

  node(...args) {
    return this.#run(process.execPath, [...this.options.nodeArgs, ...args]);
  }

  git(...args) {
    const result = this.#run("git", args);
    assert.equal(result.code, 0, result.stderr);
    return result.stdout;
  }

  /** Writes `files`, then commits everything that is not ignored. */
  commit(files = {}) {
    this.writeAll(files);
    this.git("add", "--all");
    this.git("commit", "--quiet", "--allow-empty", "--message", "Test");
  }

  /** The project as a user to whom modes apply, which root is not. */
  unprivileged() {
    if (process.getuid?.() !== 0) return this;
    const user = this.with({ user: NOBODY });
    const readable = user.node("-e", "fs.readdirSync(process.argv[1])", this.options.skill).code === 0;
    const skill = readable ? this.options.skill : this.outside.path("skill");
    if (!readable) fs.cpSync(this.options.skill, skill, { recursive: true, dereference: true });
    return user.with({ skill });
  }

  #run(command, args) {
    const { cwd, env, user, input, async, readAfterMs } = this.options;
    if (user) chownTree(this.outside.root, user);
    const options = { cwd: this.path(cwd), env: { ...isolatedEnv(this.outside), ...env }, timeout: 60_000, ...user };
    if (async) return collect(spawn(command, args, options), input, readAfterMs);
    const child = spawnSync(command, args, { ...options, input, encoding: "utf8", maxBuffer: 2 ** 26 });
    if (child.error) throw child.error;
    return { code: child.status, signal: child.signal, stdout: child.stdout, stderr: child.stderr };
  }
}

function collect(child, input, readAfterMs = 0) {
  const output = { stdout: "", stderr: "" };
  for (const name of ["stdout", "stderr"]) {
    child[name].setEncoding("utf8").on("data", (text) => (output[name] += text));
  }
  child.stdout.pause();
  setTimeout(() => child.stdout.resume(), readAfterMs);
  child.stdin.end(input);
  return new Promise((resolve, reject) => {
    child.on("error", reject).on("close", (code, signal) => resolve({ code, signal, ...output }));
  });
}

export function isolatedEnv(home) {
  const unwanted =
    /^(GIT_|PLANKEEP_|PLAN_ID$|PLANNING_|PWF_|CLAUDE|CODEX_|COPILOT_|CURSOR_|GEMINI_|OPENCODE|PI_|XDG_DATA_HOME$|NODE_(EXTRA_CA_CERTS|OPTIONS|TEST_CONTEXT)$)/i;
  return {
    ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !unwanted.test(name))),
    HOME: home.root,
    USERPROFILE: home.root,
    XDG_CONFIG_HOME: home.path(".config"),
    GIT_CONFIG_NOSYSTEM: "1",
    GIT_CEILING_DIRECTORIES: home.root,
    GIT_AUTHOR_NAME: "Test",
    GIT_AUTHOR_EMAIL: "test@example.invalid",
    GIT_COMMITTER_NAME: "Test",
    GIT_COMMITTER_EMAIL: "test@example.invalid",
  };
}

function chownTree(root, user) {
  fs.lchownSync(root, user.uid, user.gid);
  if (!fs.lstatSync(root).isDirectory()) return;
  for (const name of fs.readdirSync(root)) chownTree(path.join(root, name), user);
}
