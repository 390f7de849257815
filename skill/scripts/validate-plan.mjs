// js/entries/load.ts
var { createRequire } = process.getBuiltinModule?.("node:module") ?? await import("node:module");
var plankeep = createRequire(import.meta.url)("./plankeep.cjs");

// js/entries/validate-plan.ts
plankeep.runIfMain("validate-plan", "validate-plan.mjs");
