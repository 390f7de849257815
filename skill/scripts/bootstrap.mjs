// js/entries/load.ts
var { createRequire } = process.getBuiltinModule?.("node:module") ?? await import("node:module");
var plankeep = createRequire(import.meta.url)("./plankeep.cjs");

// js/entries/bootstrap.ts
function maybeCompressDecisions(planDir, options) {
  return plankeep.compress("compress-decisions", planDir, options);
}
function maybeCompressChangelog(planDir, options) {
  return plankeep.compress("compress-changelog", planDir, options);
}
plankeep.runIfMain("bootstrap", "bootstrap.mjs");
export {
  maybeCompressChangelog,
  maybeCompressDecisions
};
