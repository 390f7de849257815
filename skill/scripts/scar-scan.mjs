// js/entries/load.ts
var { createRequire } = process.getBuiltinModule?.("node:module") ?? await import("node:module");
var plankeep = createRequire(import.meta.url)("./plankeep.cjs");

// js/entries/scar-scan.ts
plankeep.runIfMain("scar-scan", "scar-scan.mjs");
