// Loads plankeep.cjs from an ES module. Importing it would have Node parse it for exports first, which is slow.

type Builtins = { getBuiltinModule?: (name: "node:module") => typeof import("node:module") };

const { createRequire } = (process as Builtins).getBuiltinModule?.("node:module") ?? (await import("node:module"));

export const plankeep = createRequire(import.meta.url)("./plankeep.cjs") as typeof import("../node/main.ts");
