// Builds skill/scripts/library/: the two entries, and their types.

import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { build } from "esbuild";

const OUT = "skill/scripts/library";

await build({
  entryPoints: ["js/library/index.ts", "js/library/node.ts"],
  outdir: OUT,
  outExtension: { ".js": ".mjs" },
  bundle: true,
  format: "esm",
  target: "es2022",
  external: ["node:*"],
  logLevel: "error",
});

const emit = ["--noEmit", "false", "--noCheck", "--declaration", "--emitDeclarationOnly", "--rootDir", "."];
execFileSync(process.execPath, ["tools/node_modules/typescript/bin/tsc", ...emit, "--outDir", "build/types"], {
  stdio: "inherit",
});
for (const name of fs.readdirSync("js/library")) {
  const types = fs.readFileSync(`build/types/js/library/${name.replace(/ts$/, "d.ts")}`, "utf8");
  const relinked = types.replaceAll("../../build/wasm/plankeep.js", "./generated.mjs").replaceAll('.ts";', '.mjs";');
  fs.writeFileSync(`${OUT}/${name.replace(/ts$/, "d.mts")}`, relinked);
}

// The types that come from Rust, without the bindings, which are private and would need the DOM's types.
const declarations = fs.readFileSync("build/wasm/plankeep.d.ts", "utf8").split(/^(?=\/\*\*)|(?<!\*\/\n)^(?=export )/m);
const isData = (/** @type {string} */ text) => /^export (interface|type) (?!Init|SyncInit)/m.test(text);
fs.writeFileSync(`${OUT}/generated.d.mts`, declarations.filter(isData).join(""));
