// Notes which wasm functions each usual command calls, in skill/scripts/hints/, for js/node/tuning.ts to apply.

import fs from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { build } from "esbuild";
import { initSync, planSigns } from "../build/wasm/plankeep.js";
import { tour } from "./tour.mjs";

const SCRIPTS = path.resolve("skill/scripts");
const NAME = "compilationHints";
const [FUNCTION_SECTION, CODE_SECTION] = [3, 10];
/** V8's words for "at its first call", and for "now, with the quick compiler". */
const [LAZY, EAGER] = [0b01, 0b0110];

initSync({ module: fs.readFileSync("build/wasm/plankeep_bg.wasm") });
await build({
  entryPoints: ["js/node/modules.ts"],
  outfile: "build/modules.mjs",
  format: "esm",
  define: { PLAN_SIGNS: planSigns() },
});
const { moduleOf, hintsOf } = await import(pathToFileURL("build/modules.mjs").href);

/** LEB128, padded to three bytes. */
const number = (/** @type {number} */ value) => Buffer.of((value & 127) | 128, ((value >> 7) & 127) | 128, value >> 14);

/** Gives the module a section of hints that marks nothing, where V8 expects it, and says where function 0 would be in it. */
function makeRoom(/** @type {string} */ name) {
  const file = `${SCRIPTS}/${name}.wasm`;
  const bytes = fs.readFileSync(file);
  let [at, own] = [8, 0];
  /** @type {() => number} */
  const next = () => {
    const byte = bytes.readUInt8(at++);
    return byte < 128 ? byte : byte - 128 + 128 * next();
  };
  while (bytes[at] !== CODE_SECTION) {
    const [id, size] = [next(), next()];
    const end = at + size;
    if (id === FUNCTION_SECTION) own = next();
    at = end;
  }
  const blank = Buffer.concat([Buffer.from(NAME), number(own), Buffer.alloc(own, LAZY)]);
  const section = [Buffer.of(0), number(1 + blank.length), Buffer.of(NAME.length), blank];
  fs.writeFileSync(file, Buffer.concat([bytes.subarray(0, at), ...section, bytes.subarray(at)]));
  // Imports are numbered first, and have no hint.
  return { blank, first: blank.length - own - WebAssembly.Module.imports(new WebAssembly.Module(bytes)).length };
}

const names = fs.readdirSync(SCRIPTS).flatMap((file) => (file.endsWith(".wasm") ? [path.parse(file).name] : []));
const sections = Object.fromEntries(names.map((name) => [name, makeRoom(name)]));
/** @type {Map<string, Buffer>} */
const hints = new Map();

tour(SCRIPTS, ["--trace-wasm-compilation-times"], (program, args, run) => {
  const [file, section] = [hintsOf(program, args), sections[moduleOf(program, args)]];
  const called = [...run().matchAll(/^Compiled function \S+#(\d+) using Liftoff/gm)];
  if (!section || called.length === 0) throw new Error(`Node traced no function of ${program} ${args.join(" ")}`);
  const marks = hints.get(file) ?? Buffer.from(section.blank);
  for (const [, index] of called) marks[section.first + Number(index)] = EAGER;
  hints.set(file, marks);
});

fs.mkdirSync(`${SCRIPTS}/hints`);
for (const [file, marks] of hints) fs.writeFileSync(`${SCRIPTS}/${file}`, marks);
