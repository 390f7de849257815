// Makes the zip and the single-file skill from skill/. Usage: node tools/routes.mjs <output folder> [<skill folder>]

import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { fileURLToPath } from "node:url";
import { zipSync } from "fflate";

const [out = "build/routes", skill = fileURLToPath(new URL("../skill", import.meta.url))] = process.argv.slice(2);
const STATES = ["explore", "plan", "execute", "reflect", "pivot"];
const TEMPLATES =
  "state plan findings decisions progress verification changelog checkpoints summary presentation-contracts";

/** @type {(folder: string) => import("fflate").Zippable} */
const tree = (folder) =>
  Object.fromEntries(
    fs
      .readdirSync(folder)
      .sort()
      .map((name) => {
        const file = `${folder}/${name}`;
        return [name, fs.statSync(file).isDirectory() ? tree(file) : fs.readFileSync(file)];
      }),
  );

/** @type {(script: string, ...args: string[]) => string} */
const emit = (script, ...args) =>
  execFileSync(process.execPath, [`${skill}/scripts/${script}`, ...args], { encoding: "utf8" });

fs.mkdirSync(`${out}/plankeep`, { recursive: true });
const licence = fs.readFileSync(new URL("../LICENSE", import.meta.url));
// A fixed date, so that the same skill gives the same bytes.
const zip = zipSync({ plankeep: { ...tree(skill), LICENSE: licence } }, { level: 9, mtime: new Date(2027, 0, 1) });
fs.writeFileSync(`${out}/plankeep.zip`, zip);

const frontmatter = fs.readFileSync(`${skill}/SKILL.md`, "utf8").split(/^---\r?\n/m)[1] ?? "";
const parts = [
  `---\n${frontmatter.replace(/^compatibility:.*\r?\n/m, "")}---\n`,
  fs.readFileSync(`${skill}/references/by-hand.md`, "utf8"),
  ...STATES.map((state) => emit("emit-state.mjs", "--state", state)),
  "# Templates\n",
  ...TEMPLATES.split(" ").map((name) => emit("emit-template.mjs", "--name", name)),
];
fs.writeFileSync(`${out}/plankeep/SKILL.md`, parts.join("\n"));
