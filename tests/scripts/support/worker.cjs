// An honest agent that keeps no state, so that a run can be repeated: it does a step, plans, or approves.
const fs = require("node:fs");

const prompt = fs.readFileSync(0, "utf8");
const deliver = (name, text) =>
  fs.writeFileSync(prompt.match(new RegExp(`\\S*\\.local\\S*${name}-v\\d\\.md`))[0], text);
const acts = {
  step: () => fs.writeFileSync("b.js", "done\n"),
  planner: () => deliver("plan", "# Export\n## Steps\n1. Quote the cells\n2. Test them\n"),
  reviewer: () => deliver("feedback", "Verdict: APPROVE\n"),
};
acts[process.env.PLANKEEP_ROLE]();
