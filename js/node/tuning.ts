// Sets V8's flags for a short-lived process while the module loads. Only Node 18 to 22 have a cheap way to do so.

interface Internals {
  binding(name: "v8"): { setFlagsFromString(flags: string): void };
  permission?: object;
  noDeprecation?: boolean;
}

/**
 * Without these, V8 validates every function before it runs any, and optimises each one that has run for 1 ms. The
 * process then waits for the optimiser at exit.
 */
const STARTUP_FLAGS = "--wasm-lazy-validation --wasm-lazy-compilation --wasm-tiering-budget=50000000";
const DEFAULTS: Record<string, string> = {
  v18: "--no-wasm-lazy-compilation --wasm-tiering-budget=1800000",
  v20: "--wasm-lazy-compilation --wasm-tiering-budget=1800000",
  v22: "--wasm-lazy-compilation --wasm-tiering-budget=13000000",
};

export function withStartupFlags(load: () => void): void {
  const defaults = DEFAULTS[process.version.slice(0, 3)];
  const internals = process as unknown as Internals;
  if (!defaults || internals.permission) return load();
  // `node:v8` would take as long to load as this saves. Its binding is deprecated, but stays in these Node versions.
  const wasQuiet = internals.noDeprecation;
  Reflect.set(process, "noDeprecation", true);
  const { setFlagsFromString } = internals.binding("v8");
  Reflect.set(process, "noDeprecation", wasQuiet);
  setFlagsFromString(STARTUP_FLAGS);
  try {
    load();
  } finally {
    // A changed flag spoils the code cache of any built-in module that loads later.
    setFlagsFromString(`--no-wasm-lazy-validation ${defaults}`);
  }
}
