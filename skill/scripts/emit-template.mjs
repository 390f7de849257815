// js/entries/load.ts
var { createRequire } = process.getBuiltinModule?.("node:module") ?? await import("node:module");
var plankeep = createRequire(import.meta.url)("./plankeep.cjs");

// js/entries/emit-template.ts
plankeep.runIfMain("emit-template", "emit-template.mjs");
