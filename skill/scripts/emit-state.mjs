// js/entries/load.ts
var { createRequire } = process.getBuiltinModule?.("node:module") ?? await import("node:module");
var plankeep = createRequire(import.meta.url)("./plankeep.cjs");

// js/entries/emit-state.ts
plankeep.runIfMain("emit-state", "emit-state.mjs");
