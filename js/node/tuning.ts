// Loads a module on Node 18 to 22 as a short-lived process needs it.

import fs from "node:fs";

interface Internals {
  binding(name: "v8"): { setFlagsFromString(flags: string): void };
  permission?: object;
  noDeprecation?: boolean;
}

/** Without these, V8 checks every function first, and optimises any that has run for 1 ms, which exit waits for. */
const QUICK = "--wasm-lazy-validation --wasm-tiering-budget=50000000";
const LAZY = "--wasm-lazy-compilation";
/** The functions that a module's hints mark are compiled on all cores, and not one by one at their first calls. */
const HINTED = "--experimental-wasm-compilation-hints --no-wasm-lazy-compilation";
const UNDONE = "--no-experimental-wasm-compilation-hints --no-wasm-lazy-validation";
const DEFAULTS: Record<string, string> = {
  v18: "--no-wasm-lazy-compilation --wasm-tiering-budget=1800000",
  v20: "--wasm-lazy-compilation --wasm-tiering-budget=1800000",
  v22: "--wasm-lazy-compilation --wasm-tiering-budget=13000000",
};

/** A file of hints replaces the module's section that starts as it does: with a name, and a count of the functions. */
const HINTS_HEADER_BYTES = 19;

export function loadQuickly(module: Buffer, hintsFile: () => string, load: () => void): void {
  const defaults = DEFAULTS[process.version.slice(0, 3)];
  const internals = process as unknown as Internals;
  if (!defaults || internals.permission) return load();
  // `node:v8` would take as long to load as this saves. Its binding is deprecated, but these lines are frozen.
  const wasQuiet = internals.noDeprecation;
  Reflect.set(process, "noDeprecation", true);
  const { setFlagsFromString } = internals.binding("v8");
  Reflect.set(process, "noDeprecation", wasQuiet);
  setFlagsFromString(`${QUICK} ${putHints(module, hintsFile()) ? HINTED : LAZY}`);
  try {
    load();
  } finally {
    // A changed flag spoils the code cache of any built-in module that loads later.
    setFlagsFromString(`${UNDONE} ${defaults}`);
  }
}

function putHints(module: Buffer, file: string): boolean {
  if (!fs.existsSync(file)) return false;
  const hints = fs.readFileSync(file);
  const at = module.indexOf(hints.subarray(0, HINTS_HEADER_BYTES));
  return at >= 0 && hints.copy(module, at) > 0;
}
