// Builds skill/scripts/viewer.html: the page, its styles and the engine in one file.

import { createHash } from "node:crypto";
import fs from "node:fs";
import { gzipAsync } from "@gfx/zopfli";
import { build } from "esbuild";
import { licences } from "./licences.mjs";

/** @param {string} entry */
async function bundled(entry) {
  const { outputFiles } = await build({
    entryPoints: [entry],
    bundle: true,
    minify: true,
    write: false,
    target: "es2022",
    nodePaths: ["tools/node_modules"],
    // tsconfig.json maps packages to their types.
    tsconfigRaw: { compilerOptions: { jsx: "react-jsx", jsxImportSource: "preact" } },
    lineLimit: 160,
    logLevel: "error",
  });
  return outputFiles[0]?.text ?? "";
}

const script = `${licences(["preact"])}\n${await bundled("js/viewer/main.tsx")}`;
const style = await bundled("js/viewer/style.css");
// Zopfli writes ordinary gzip, 5% smaller than zlib's. The engine is most of the page.
const packed = await gzipAsync(fs.readFileSync("skill/scripts/plankeep.wasm"), { numiterations: 1 });
const engine = Buffer.from(packed).toString("base64");

/** @param {string} text */
const hash = (text) => `'sha256-${createHash("sha256").update(text).digest("base64")}'`;
// Should any markup get past the renderer, it can still run nothing and load nothing.
const policy = [
  "default-src 'none'",
  `script-src ${hash(script)} 'wasm-unsafe-eval'`,
  `style-src ${hash(style)}`,
  "connect-src 'self' data:",
  "img-src data:",
  "base-uri 'none'",
  "form-action 'none'",
].join("; ");
const icon = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 24 24"><rect width="24" height="24" rx="7" fill="#4f46d6"/><path d="M6.5 12.5l3.5 3.5 7.5-8" fill="none" stroke="#fff" stroke-width="2.4"/></svg>`;

fs.writeFileSync(
  "skill/scripts/viewer.html",
  `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="generator" content="plankeep">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>plankeep</title>
<link rel="icon" href="data:image/svg+xml,${encodeURIComponent(icon)}">
<style>${style}</style>
<div id="app"></div>
<noscript>This page needs JavaScript.</noscript>
<script id="engine" type="text/plain">${engine}</script>
<script id="data" type="application/json">null</script>
<script>${script}</script>
</html>
`,
);
