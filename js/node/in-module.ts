// What CommonJS gives the shim, for the copies of it that are bundled into ES modules. Starting Node's CommonJS loader
// from one of those, or importing a built-in module, takes milliseconds.

const builtin = (process as { getBuiltinModule?: (id: string) => unknown }).getBuiltinModule;
const imported = builtin ? undefined : await import("node:module");

export function requireHere(id: string): unknown {
  const modules = () => (imported ?? builtin?.("node:module")) as typeof import("node:module");
  return builtin?.(id) ?? modules().createRequire(import.meta.url)(id);
}

export const __filename = (requireHere("node:url") as typeof import("node:url")).fileURLToPath(import.meta.url);
export const __dirname = (requireHere("node:path") as typeof import("node:path")).dirname(__filename);
