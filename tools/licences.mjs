import fs from "node:fs";

/**
 * A comment with the licence texts of bundled packages.
 * @param {string[]} packages
 */
export function licences(packages) {
  const texts = packages.map((name) => {
    const file = fs.readdirSync(`tools/node_modules/${name}`).find((entry) => /^licen[cs]e/i.test(entry));
    return `${name}\n\n${fs.readFileSync(`tools/node_modules/${name}/${file}`, "utf8")}`;
  });
  return `/*! Includes:\n\n${texts.join("\n")}*/`;
}
