"use strict";
var __create = Object.create;
var __defProp = Object.defineProperty;
var __getOwnPropDesc = Object.getOwnPropertyDescriptor;
var __getOwnPropNames = Object.getOwnPropertyNames;
var __getProtoOf = Object.getPrototypeOf;
var __hasOwnProp = Object.prototype.hasOwnProperty;
var __export = (target, all) => {
  for (var name in all)
    __defProp(target, name, { get: all[name], enumerable: true });
};
var __copyProps = (to, from, except, desc) => {
  if (from && typeof from === "object" || typeof from === "function") {
    for (let key of __getOwnPropNames(from))
      if (!__hasOwnProp.call(to, key) && key !== except)
        __defProp(to, key, { get: () => from[key], enumerable: !(desc = __getOwnPropDesc(from, key)) || desc.enumerable });
  }
  return to;
};
var __toESM = (mod, isNodeMode, target) => (target = mod != null ? __create(__getProtoOf(mod)) : {}, __copyProps(
  // If the importer is in node compatibility mode or this is not an ESM
  // file that has been converted to a CommonJS file using a Babel-
  // compatible transform (i.e. "__esModule" has not been set), then set
  // "default" to the CommonJS "module.exports" for node compatibility.
  isNodeMode || !mod || !mod.__esModule ? __defProp(target, "default", { value: mod, enumerable: true }) : target,
  mod
));
var __toCommonJS = (mod) => __copyProps(__defProp({}, "__esModule", { value: true }), mod);

// js/node/run.ts
var run_exports = {};
__export(run_exports, {
  takeTurn: () => takeTurn
});
module.exports = __toCommonJS(run_exports);
var import_node_child_process = require("node:child_process");
var import_node_fs3 = __toESM(require("node:fs"), 1);

// js/node/lock.ts
var import_node_fs2 = __toESM(require("node:fs"), 1);
var import_node_path2 = __toESM(require("node:path"), 1);

// js/node/paths.ts
var import_node_path = __toESM(require("node:path"), 1);
function corePath(native) {
  return native.replaceAll(import_node_path.default.sep, "/");
}
function shown(file) {
  return corePath(import_node_path.default.relative(process.cwd(), file)) || ".";
}
var LOCK = ".lock";
var CLAIM_PREFIX = ".lock.";

// js/node/system.ts
var import_node_fs = __toESM(require("node:fs"), 1);
var Trouble = class _Trouble extends Error {
  isTrouble = true;
  /** Each script has its own copy of this class. */
  static [Symbol.hasInstance](error) {
    return this === _Trouble ? Object(error).isTrouble === true : this.prototype.isPrototypeOf(Object(error));
  }
};
var MOST_READ = 512 << 20;
function codeOf(error) {
  const { code, syscall } = error;
  return syscall || /^E[A-Z]+$/.test(code ?? "") ? code : void 0;
}
function unless(codes, action) {
  try {
    return action();
  } catch (error) {
    if (codes.includes(codeOf(error) ?? "")) return void 0;
    throw error;
  }
}
function writing(file, action) {
  try {
    return action();
  } catch (error) {
    const code = codeOf(error);
    if (!code) throw error;
    const fix = code === "ENOSPC" || code === "EDQUOT" ? "Free some space" : "Check its permissions and its folder's";
    throw new Trouble(`cannot write ${shown(file)} (${code}). ${fix}, then run the command again.`);
  }
}
function sleep(milliseconds) {
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, milliseconds);
}
function writeAll(fd, bytes) {
  for (let done = 0; done < bytes.length; ) {
    const written = unless(["EAGAIN"], () => import_node_fs.default.writeSync(fd, bytes, done));
    if (written === void 0) sleep(1);
    done += written ?? 0;
  }
}

// js/node/lock.ts
var DEFAULT_WAIT_MS = 1e4;
var STALE_MS = 3e4;
var GRACE_MS = 2e3;
var REFRESH_MS = 250;
var LockLost = class extends Error {
};
var LockBusy = class extends Trouble {
};
var Lock = class {
  constructor(dir, waitMs = Number(process.env.PLANKEEP_LOCK_WAIT_MS ?? DEFAULT_WAIT_MS)) {
    this.dir = dir;
    this.file = import_node_path2.default.join(dir, LOCK);
    this.claim = claimName(this.file, process.pid);
    const deadline = Date.now() + waitMs;
    for (let folder = import_node_path2.default.resolve(dir); !import_node_fs2.default.existsSync(folder) && folder !== import_node_path2.default.dirname(folder); folder = import_node_path2.default.dirname(folder)) {
      this.madeDirs.push(folder);
    }
    writing(dir, () => import_node_fs2.default.mkdirSync(dir, { recursive: true }));
    try {
      while (!writing(this.file, () => this.take() || this.breakIfStale() && this.take())) {
        if (!(Date.now() < deadline)) throw new LockBusy(this.busyMessage());
        sleep(2 + Math.random() * 20);
      }
      writing(this.file, () => this.sweep());
    } catch (error) {
      this.release();
      throw error;
    }
  }
  dir;
  file;
  /** A second name for the lock, which says whose pids its number belongs to. */
  claim;
  identity;
  refreshed = 0;
  /** The folders that had to be made for it, innermost first. */
  madeDirs = [];
  /** Called before each write that others could see. */
  confirm() {
    if (!this.isOurs()) throw new LockLost();
    if (this.needsRefresh()) {
      this.refreshed = Date.now();
      import_node_fs2.default.utimesSync(this.file, /* @__PURE__ */ new Date(), /* @__PURE__ */ new Date());
    }
  }
  /** Enough before a write that nobody else looks at. */
  keepFresh() {
    if (this.needsRefresh()) this.confirm();
  }
  needsRefresh() {
    return Date.now() - this.refreshed > REFRESH_MS;
  }
  release() {
    const steps = [() => import_node_fs2.default.unlinkSync(this.claim), () => this.isOurs() && import_node_fs2.default.unlinkSync(this.file)];
    for (const folder of this.madeDirs) steps.push(() => import_node_fs2.default.rmdirSync(folder));
    for (const step of steps) {
      try {
        step();
      } catch {
      }
    }
  }
  isOurs() {
    const isSameFile = this.identity !== void 0 && statOf(this.file)?.ino === this.identity;
    return isSameFile && holderOf(this.file) === String(process.pid);
  }
  take() {
    if (statOf(this.file)) return false;
    import_node_fs2.default.mkdirSync(this.dir, { recursive: true });
    if (statOf(this.claim)) clear(this.claim);
    import_node_fs2.default.writeFileSync(this.claim, String(process.pid), { flag: "wx" });
    const linked = () => {
      import_node_fs2.default.linkSync(this.claim, this.file);
      return true;
    };
    const created = () => {
      import_node_fs2.default.writeFileSync(this.file, String(process.pid), { flag: "wx" });
      return true;
    };
    const noHardLinks = ["EPERM", "ENOTSUP", "ENOSYS", "EISDIR"];
    if (!unless(["EEXIST", "ENOENT"], () => unless(noHardLinks, linked) ?? created())) return false;
    this.identity = statOf(this.file)?.ino;
    this.refreshed = Date.now();
    return true;
  }
  /** One process at a time may remove a stale lock, or a slow one would remove its successor. */
  breakIfStale() {
    if (!isStale(this.file)) return false;
    const turn = `${this.file}.breaking`;
    const hasTurn = unless(["EEXIST"], () => {
      import_node_fs2.default.writeFileSync(turn, "", { flag: "wx" });
      return true;
    });
    if (!hasTurn) {
      if (isOlderThan(turn, GRACE_MS)) clear(turn);
      return false;
    }
    try {
      const judged = statOf(this.file);
      const isSame = () => statOf(this.file)?.ino === judged?.ino && statOf(this.file)?.mtimeNs === judged?.mtimeNs;
      if (isStale(this.file) && isSame()) clear(this.file);
    } finally {
      clear(turn);
    }
    return true;
  }
  /** Removes the claims of processes that were killed. */
  sweep() {
    for (const name of import_node_fs2.default.readdirSync(this.dir).filter((entry) => entry.startsWith(CLAIM_PREFIX))) {
      const file = import_node_path2.default.join(this.dir, name);
      const pid = Number(name.split(".").pop());
      const isDead = file === claimName(this.file, pid) && !isAlive(pid);
      if (isDead || isOlderThan(file, STALE_MS)) clear(file);
    }
  }
  busyMessage() {
    const owner = `another command is in progress (pid ${holderOf(this.file) || "unknown"})`;
    return `${owner}. Run this one again when it ends, or delete ${shown(this.file)} if none is running.`;
  }
};
function clear(file) {
  import_node_fs2.default.rmSync(file, { force: true, recursive: true });
}
function holderOf(file) {
  return unless(["ENOENT", "ENOTDIR", "EACCES"], () => import_node_fs2.default.readFileSync(file, "latin1"))?.trim() ?? "";
}
function isStale(file) {
  const stats = unless(["EACCES", "ENOTDIR"], () => statOf(file));
  if (!stats) return false;
  if (!stats.isFile()) return true;
  const holder = holderOf(file);
  const age = Math.abs(Date.now() - Number(stats.mtimeMs));
  if (holder === "") return age > GRACE_MS;
  if (!/^[1-9]\d*$/.test(holder) || age > STALE_MS) return true;
  if (Number(holder) !== process.pid && isAlive(Number(holder))) return false;
  const isFromAnotherSandbox = stats.nlink > 1 && statOf(claimName(file, holder))?.ino !== stats.ino;
  return !isFromAnotherSandbox || age > GRACE_MS;
}
function statOf(file) {
  return import_node_fs2.default.lstatSync(file, { bigint: true, throwIfNoEntry: false });
}
function isOlderThan(file, milliseconds) {
  return Math.abs(Date.now() - Number(statOf(file)?.mtimeMs ?? Date.now())) > milliseconds;
}
function claimName(lock, pid) {
  const namespace = unless(["ENOENT", "EACCES", "EINVAL"], () => import_node_fs2.default.readlinkSync("/proc/self/ns/pid"));
  return `${lock}.${namespace?.replace(/\D/g, "") ?? 0}.${pid}`;
}
function isAlive(pid) {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return error.code === "EPERM";
  }
}

// js/node/run.ts
var { endTree, runHere } = require(`${__dirname}/check.cjs`);
var HEARTBEAT_MS = 500;
var LOG_BYTES = 8 << 20;
var CLEAR_LINE = "\r\x1B[K";
var lease;
var watchdog;
async function takeTurn(turn, perform) {
  if (!hold(turn.lease)) return ["running"];
  if (process.stdout.listenerCount("error") === 0) process.stdout.on("error", () => {
  });
  await new Promise((written) => process.stdout.write(turn.progress, written));
  const { action } = turn;
  if (action.kind !== "agent" && action.kind !== "check") return perform(action);
  const stopClock = turn.plain && process.stdout.isTTY ? showClock() : void 0;
  try {
    return await (action.kind === "agent" ? runAgent(action) : runHere(action, { started: guard }));
  } catch (error) {
    const code = codeOf(error);
    if (!code) throw error;
    return ["unreadable", code];
  } finally {
    guard(0);
    stopClock?.();
  }
}
function hold(dir) {
  try {
    if (!lease) {
      const lock = lease = new Lock(dir, 0);
      process.on("exit", () => lock.release());
      setInterval(() => hold(dir), HEARTBEAT_MS).unref();
    }
    lease.confirm();
    return true;
  } catch (error) {
    if (error instanceof LockBusy || error instanceof LockLost) return false;
    throw error;
  }
}
async function runAgent({ process: request, log }) {
  const fd = import_node_fs3.default.openSync(log, "wx", 384);
  const save = (bytes) => unless(["ENOSPC", "EDQUOT"], () => writeAll(fd, bytes));
  let size = 0;
  const watcher = {
    started: guard,
    printed(chunk) {
      save(chunk.subarray(0, Math.max(LOG_BYTES - size, 0)));
      size += chunk.length;
    }
  };
  try {
    const answer = await runHere({ process: request, watch: "" }, watcher);
    if (answer[0] === "checked" && size > LOG_BYTES) {
      const end = Buffer.from(answer[3]).subarray(-(size - LOG_BYTES));
      if (size > LOG_BYTES + end.length) save(Buffer.from(`
[${size - LOG_BYTES - end.length} bytes left out]
`));
      save(end);
    }
    return answer;
  } finally {
    import_node_fs3.default.closeSync(fd);
  }
}
function showClock() {
  const start = Date.now();
  const timer = setInterval(() => {
    const seconds = Math.round((Date.now() - start) / 1e3);
    process.stdout.write(`${CLEAR_LINE}  ${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`);
  }, 1e3);
  return () => {
    clearInterval(timer);
    process.stdout.write(CLEAR_LINE);
  };
}
function guard(pid) {
  if (!watchdog) {
    const child = (0, import_node_child_process.spawn)(process.execPath, [__filename], {
      detached: true,
      stdio: ["pipe", "ignore", "ignore"],
      windowsHide: true
    });
    child.on("error", () => {
    }).unref();
    watchdog = child.stdin.on("error", () => {
    }).unref();
  }
  watchdog.write(`${pid}
`);
}
async function watch() {
  let input = "";
  for await (const chunk of process.stdin.setEncoding("utf8")) input += chunk;
  const pid = Number(input.trimEnd().split("\n").pop());
  if (pid > 0) endTree(pid);
}
if (require.main === module) void watch();
// Annotate the CommonJS export names for ESM import in node:
0 && (module.exports = {
  takeTurn
});
