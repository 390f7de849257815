// Fails when skill/scripts/ was not built from the sources as they are now. With --record, notes that it was.

import { createHash } from "node:crypto";
import fs from "node:fs";

const STAMP = "skill/scripts/build.sha256";
const INPUTS = [
  "src",
  "js",
  "Cargo.toml",
  "Cargo.lock",
  "build.sh",
  "tools/bundle.mjs",
  "tools/library.mjs",
  "tools/licences.mjs",
  "tools/page.mjs",
  "tools/package-lock.json",
];

/** @type {(path: string) => string[]} */
const filesIn = (path) =>
  fs.statSync(path).isDirectory() ? fs.readdirSync(path).flatMap((name) => filesIn(`${path}/${name}`)) : [path];

const hash = createHash("sha256");
// The built files are in the hash too, so that editing one by hand is noticed.
for (const file of [...INPUTS, "skill/scripts"].flatMap(filesIn).sort()) {
  if (file !== STAMP) hash.update(`${file}\0`).update(fs.readFileSync(file));
}
const digest = `${hash.digest("hex")}\n`;

if (process.argv.includes("--record")) {
  fs.writeFileSync(STAMP, digest);
} else if (!fs.existsSync(STAMP) || fs.readFileSync(STAMP, "utf8") !== digest) {
  console.error("skill/scripts/ is older than its sources. Run ./build.sh and commit the result.");
  process.exitCode = 1;
}
