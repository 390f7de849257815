// Loads the module on Node 18 and 20 as a short-lived process needs it.

interface Internals {
  binding(name: "v8"): { setFlagsFromString(flags: string): void };
  permission?: object;
  noDeprecation?: boolean;
}

/** Without these, V8 checks every function first, and optimises any that has run for 1 ms, which exit waits for. */
const QUICK = "--wasm-lazy-validation --wasm-lazy-compilation --wasm-tiering-budget=50000000";
const DEFAULTS: Record<string, string> = {
  v18: "--no-wasm-lazy-validation --no-wasm-lazy-compilation --wasm-tiering-budget=1800000",
  v20: "--no-wasm-lazy-validation --wasm-tiering-budget=1800000",
};

export function loadQuickly(load: () => void): void {
  const defaults = DEFAULTS[process.version.slice(0, 3)];
  const internals = process as unknown as Internals;
  if (!defaults || internals.permission) return load();
  // `node:v8` would take as long to load as this saves. Its binding is deprecated, but these two lines are frozen.
  const wasQuiet = internals.noDeprecation;
  Reflect.set(process, "noDeprecation", true);
  const { setFlagsFromString } = internals.binding("v8");
  Reflect.set(process, "noDeprecation", wasQuiet);
  setFlagsFromString(QUICK);
  try {
    load();
  } finally {
    // A changed flag spoils the code cache of any built-in module that loads later.
    setFlagsFromString(defaults);
  }
}
