// Makes the npm package in a folder, by default build/package/, from pkg-template/ and the committed skill.

import fs from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";

/** Where skill installers look in a package. */
const SKILL = "skills/plankeep";
const out = process.argv[2] ? path.resolve(process.argv[2]) : "build/package";
process.chdir(fileURLToPath(new URL("..", import.meta.url)));
if (!process.argv[2]) fs.rmSync(out, { recursive: true, force: true });

fs.cpSync("pkg-template", out, { recursive: true });
fs.cpSync("skill", `${out}/${SKILL}`, { recursive: true });
for (const name of ["LICENSE", "CHANGELOG.md", "docs/library.md", "docs/viewer.md", "docs/viewer.png"])
  fs.cpSync(name, `${out}/${name}`);

// The root manifest serves installs from git, and is the one source of the version and the entries.
const root = JSON.parse(fs.readFileSync("package.json", "utf8").replaceAll("skill/scripts/", `${SKILL}/scripts/`));
const own = JSON.parse(fs.readFileSync("pkg-template/package.json", "utf8"));
fs.writeFileSync(`${out}/package.json`, `${JSON.stringify({ ...root, ...own }, null, 2)}\n`);
