// js/entries/load.ts
var { createRequire } = process.getBuiltinModule?.("node:module") ?? await import("node:module");
var plankeep = createRequire(import.meta.url)("./plankeep.cjs");

// js/entries/blast-radius.ts
plankeep.runIfMain("blast-radius", "blast-radius.mjs");
