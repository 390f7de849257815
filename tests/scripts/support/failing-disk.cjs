// Preloaded with `--require` to break writes, so that the product needs no test hooks. See failures.mjs.
const fs = require("node:fs");

const { kind, at, report } = JSON.parse(process.env.FAILING_DISK);
const real = { ...fs };

const WRITES = ["writeSync", "writevSync", "writeFileSync", "appendFileSync", "copyFileSync"];
const NAMES = ["openSync", "mkdirSync", "mkdtempSync", "renameSync", "linkSync", "symlinkSync"];
const REMOVALS = ["unlinkSync", "rmSync", "rmdirSync", "truncateSync", "ftruncateSync"];
const SYNCS = ["fsyncSync", "fdatasyncSync"];

// A removal needs no space, and dying before a sync leaves the same files as dying after it.
const BROKEN = {
  kill: [...WRITES, ...NAMES, ...REMOVALS],
  enospc: [...WRITES, ...NAMES, ...SYNCS],
  full: WRITES,
  // A name is refused for want of permission. Bytes are refused for want of space, and from then on all are.
  refuse: [...WRITES, ...NAMES, ...REMOVALS, ...SYNCS],
};

let calls = 0;
let isFull = kind === "full";
// Node builds some of these functions from others; only the caller's own call counts.
let nested = false;

for (const name of BROKEN[kind]) {
  fs[name] = (...args) => {
    if (nested || !mutates(name, args)) return real[name](...args);
    nested = true;
    try {
      if (++calls === at || (isFull && WRITES.includes(name))) fail(name, args);
      return real[name](...args);
    } finally {
      nested = false;
    }
  };
}
require("node:module").syncBuiltinESMExports();
// Write 0 never comes, so such a run only counts them.
if (at === 0) {
  process.on("exit", () => {
    nested = true;
    real.writeFileSync(report, String(calls));
  });
}

function mutates(name, [target, flags = "r"]) {
  if (target === 1 || target === 2) return false;
  if (name !== "openSync") return true;
  if (typeof flags === "string") return /[wa+]/.test(flags);
  return (flags & (fs.constants.O_WRONLY | fs.constants.O_RDWR)) !== 0;
}

function fail(name, [target, , options]) {
  real.writeFileSync(report, `${name} ${target}`);
  if (kind === "kill") process.kill(process.pid, "SIGKILL");
  if (kind === "refuse" && [...NAMES, ...REMOVALS].includes(name)) {
    throw Object.assign(new Error("EACCES: permission denied"), { code: "EACCES", syscall: name });
  }
  isFull ||= kind === "refuse";
  // A full disk still lets the file be created or emptied.
  if (name === "writeFileSync" || name === "appendFileSync") real[name](target, "", options);
  throw Object.assign(new Error("ENOSPC: no space left on device, write"), { code: "ENOSPC", syscall: "write" });
}
