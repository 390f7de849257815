// Prints docs/rules.md from the built engine's own rule table.

import { execFileSync } from "node:child_process";

const output = execFileSync(process.execPath, ["skill/scripts/plankeep.cjs", "explain", "--json"]);
/** @type {{ slugs: string[], doc: string }[]} */
const rules = JSON.parse(output.toString()).rules;
const sections = rules.map(({ slugs, doc }) => `## ${slugs.map((slug) => `\`${slug}\``).join(", ")}\n\n${doc}`);

console.log(`<!-- Generated: node tools/rules-doc.mjs > docs/rules.md -->
# Validator rules

\`plankeep validate\` and \`validate-plan.mjs\` run these rules in this order, and exit 1 if one reports an error. \`plankeep explain <slug>\` prints the same text.

${sections.join("\n\n")}`);
