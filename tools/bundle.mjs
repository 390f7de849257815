// Bundles the shim and the script entries into skill/scripts/.

import fs from "node:fs";
import { build } from "esbuild";
import { initSync, validationHeadStart } from "../build/wasm/plankeep.js";
import { licences } from "./licences.mjs";

initSync({ module: fs.readFileSync("build/wasm/plankeep_bg.wasm") });

/** @type {import("esbuild").BuildOptions} */
const common = { bundle: true, platform: "node", target: "node18", logLevel: "error" };

/**
 * For a default import, esbuild would copy every property of a built-in module at each start.
 * @type {import("esbuild").Plugin}
 */
const requireBuiltins = {
  name: "require-builtins",
  setup(bundler) {
    bundler.onResolve({ filter: /^node:/ }, ({ path, kind }) =>
      kind === "import-statement" ? { path, namespace: "builtin" } : undefined,
    );
    bundler.onLoad({ filter: /./, namespace: "builtin" }, ({ path }) => ({
      contents: `export default require(${JSON.stringify(path)});`,
    }));
  },
};

/** @type {import("esbuild").BuildOptions} */
const shim = {
  ...common,
  plugins: [requireBuiltins],
  // Finalizers are for pages that live long, and cost time for every answer.
  define: { FinalizationRegistry: "undefined", VALIDATION_HEAD_START: validationHeadStart() },
  // Parsing the shim is a third of what a short command adds to Node's own start.
  minify: true,
  lineLimit: 160,
};

await build({
  ...shim,
  entryPoints: ["js/node/main.ts"],
  outfile: "skill/scripts/plankeep.cjs",
  format: "cjs",
  banner: { js: "#!/usr/bin/env node" },
});

await build({
  ...shim,
  entryPoints: ["js/node/writer.ts", "js/node/bulk.ts"],
  outdir: "skill/scripts",
  outExtension: { ".js": ".cjs" },
  format: "cjs",
});

await build({
  ...shim,
  entryPoints: ["js/entries/*.ts"],
  outdir: "skill/scripts",
  outExtension: { ".js": ".mjs" },
  format: "esm",
  inject: ["js/node/in-module.ts"],
  define: { ...shim.define, require: "requireHere" },
});

await build({
  ...common,
  entryPoints: ["js/hosts/opencode.ts", "js/hosts/pi.ts"],
  outdir: "skill/scripts",
  outExtension: { ".js": ".mjs" },
  format: "esm",
});

await build({
  ...common,
  entryPoints: ["js/node/check.ts"],
  outfile: "skill/scripts/check.cjs",
  format: "cjs",
  nodePaths: ["tools/node_modules"],
  banner: { js: licences(["cross-spawn", "which", "isexe", "path-key", "shebang-command", "shebang-regex"]) },
});

await build({ ...common, entryPoints: ["js/node/run.ts"], outfile: "skill/scripts/run.cjs", format: "cjs" });
await build({ ...common, entryPoints: ["js/view/main.ts"], outfile: "skill/scripts/view.cjs", format: "cjs" });
