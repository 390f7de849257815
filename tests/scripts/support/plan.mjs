// Hand-written plans. They do not come from `new`, so a wrong seed cannot hide a wrong reader.
import { project } from "./project.mjs";

export const ID = "plan-2026-06-01T120000-0a1b2c3d";
/** A closed plan that the shared files mention. */
export const PREVIOUS = "plan-2026-05-20T090000-11112222";
/** A plan that left no trace. */
export const OLD = "plan-2026-01-05T080000-deadbeef";
export const GOAL = "Cache the parser";
export const OPEN = "<!-- COMPRESSED-SUMMARY -->";
export const CLOSE = "<!-- /COMPRESSED-SUMMARY -->";
export const PLAN_FILES = "changelog decisions findings plan progress state verification"
  .split(" ")
  .map((name) => `${name}.md`);

export const range = (length, item) => Array.from({ length }, (_, index) => item(index + 1));
export const text = (...lines) => `${lines.flat().join("\n")}\n`;
export const decisionId = (n) => `D-${String(n).padStart(3, "0")}`;
export const anchor = (plan, n = 1) => `DECISION ${plan}/${decisionId(n)}`;
export const attempts = (total, step = 1) => range(total, (n) => `- Step ${step}, attempt ${n}: still failing`);
export const fixRounds = (total) => range(total, () => [move("EXECUTE", "REFLECT"), move("REFLECT", "EXECUTE")]).flat();

/** A project whose active plan, `ID`, validates with no issue at all. The options are those of `stateMd`, and `git`. */
export function planned(t, { git, ...options } = {}) {
  const p = project(t, { git });
  writePlan(p, PREVIOUS, { state: "CLOSE", goal: "Earlier work" });
  p.writeAll({ ...SHARED, [`plans/${PREVIOUS}/lessons_snapshot.md`]: SHARED["plans/LESSONS.md"] });
  activate(p, ID, options);
  return p;
}

/** Writes a plan, points at it, and returns its folder. */
export function activate(p, id, options) {
  p.write("plans/.current_plan", id);
  return writePlan(p, id, options);
}

export function writePlan(p, id, { goal = GOAL, ...options } = {}) {
  const plan = p.folder(`plans/${id}`);
  plan.writeAll({
    "state.md": stateMd(options),
    "plan.md": planMd(goal, options.iteration ?? 1),
    "decisions.md": decisionsMd([entry(1)], id),
    "findings.md": FINDINGS,
    "progress.md": PROGRESS,
    "verification.md": VERIFICATION,
    "changelog.md": changelogMd([change()]),
    "checkpoints/cp-000-iter1.md": "# Checkpoint 000 (iteration 1)\n",
    ...Object.fromEntries(["a", "b", "c"].map((name) => [`findings/${name}.md`, TOPIC])),
  });
  if (options.state === "CLOSE") plan.write("summary.md", text("# Summary", `*Plan: ${id}*`, "## Outcome", "Met."));
  return plan;
}

/** Unless given, the history leads to `state` in `iteration`; `more` follows it. `label` respells the state. */
export function stateMd(options = {}) {
  const { state = "EXECUTE", label = state, iteration = 1, tries = ["- (none yet)"], more = [] } = options;
  const { history = historyTo(state, iteration) } = options;
  const {
    last = `${
      historyTo(state)
        .at(-1)
        .match(/\w+ → \w+/)[0]
    } (2026-06-01T13:00:00Z)`,
  } = options;
  return text(
    `# Current State: ${label}`,
    `## Iteration: ${iteration}`,
    "## Current Plan Step: 1 of 2",
    "## Fix Attempts (resets per plan step)",
    tries,
    "## Change Manifest (current iteration)",
    "- [ ] `src/parser.js` — MODIFIED (step 1)",
    `## Last Transition: ${last}`,
    "## Transition History:",
    history,
    more,
  );
}

export function move(from, to) {
  // iterative-planner 2.57.2 wants these names, and the suite can be pointed at it.
  const contract = { "PLAN EXECUTE": "PC-PLAN", "REFLECT CLOSE": "PC-REFLECT", "PIVOT PLAN": "PC-PIVOT" };
  const line = `- ${from} → ${to} (${contract[`${from} ${to}`] ?? "ready"})`;
  if (from !== "EXPLORE" || to !== "PLAN") return line;
  return `${line}\n  - confidence: scope=deep, solutions=open, risks=clear`;
}

export function historyTo(state, iteration = 1) {
  const cycle = ["PLAN", "EXECUTE", "REFLECT", "PIVOT"];
  const end = state === "CLOSE" ? [...cycle.slice(0, 3), state] : cycle.slice(0, cycle.indexOf(state) + 1);
  const states = ["INIT", "EXPLORE", ...range(Math.max(iteration - 1, 0), () => cycle).flat(), ...end];
  return states.slice(1).map((to, index) => move(states[index], to));
}

export const SECTIONS = {
  Goal: GOAL,
  "Problem Statement": "Each file is parsed twice.",
  Context: "See the findings.",
  "Files To Modify": "- `src/parser.js`",
  Steps: "1. [ ] Add the cache\n2. [ ] Use it",
  Assumptions: "- Files do not change during a run.",
  "Failure Modes": "None identified",
  "Pre-Mortem & Falsification Signals": "- STOP IF memory doubles.",
  "Success Criteria": "- Each file is parsed once.",
  "Verification Strategy": "- Run the tests.",
  "Complexity Budget": "- Files added: 0/3 max\n- New abstractions (classes/modules/interfaces): 0/2 max",
};

function planMd(goal, iteration) {
  const sections = Object.entries({ ...SECTIONS, Goal: goal });
  return text(`# Plan v${iteration}`, ...sections.map(([name, body]) => ["", `## ${name}`, body]));
}

export function entry(n, { phase = "EXPLORE → PLAN", decision = `Choice ${n}`, more = [] } = {}) {
  return text(
    `## ${decisionId(n)} | ${phase} | 2026-06-01`,
    "**Context**: Parsing is slow.",
    `**Decision**: ${decision}`,
    "**Trade-off**: Speed **at the cost of** memory.",
    more,
  );
}

export const decisionsMd = (entries, id = ID) => [text("# Decision Log", `*Plan: ${id}*`), ...entries].join("\n");

export function change(fields = {}) {
  const where = { ts: "2026-06-01T13:05:00Z", step: "iter-1/step-1", commit: "abc1234", path: "src/parser.js" };
  const what = { op: "EDIT(+3,-1)", radius: "radius:LOW(1)", dref: "-", reason: "add the cache" };
  return Object.values({ ...where, ...what, ...fields }).join(" | ");
}

export const changelogMd = (changes) => text("# Changelog", "*One note.*", "*Another.*", "*A third.*", changes);

/** Ids of `total` plans that are newer than `PREVIOUS` and older than `ID`, newest first. */
export const planIds = (total) => range(total, (n) => `plan-2026-05-25T100000-${String(9000 - n).padStart(8, "0")}`);

export const consolidated = (title, ids) =>
  text(`# Consolidated ${title}`, "*Newest first.*", ...ids.map((id) => ["", `## ${id}`, `${title} of an old plan.`]));

const FINDINGS = text(
  "# Findings",
  "",
  "## Index",
  "- [Parser](findings/a.md) — parses twice",
  "- [Callers](findings/b.md) — there are two",
  "- [Test Suite](findings/c.md) — covers both",
  "",
  "## Key Constraints",
  "- HARD: no new dependency",
);

const TOPIC = text(
  "# Topic",
  ...["Summary", "Key Findings", "Constraints", "Code Patterns", "Risks & Unknowns"].map((name) => [`## ${name}`, "x"]),
);

const PROGRESS = text(
  ["# Progress", "## Completed", "- [x] Explore", "## In Progress", "- [ ] Add the cache"],
  ["## Remaining", "- [ ] Use it", "## Blocked"],
);

export const CRITERION = "| 1 | Parsed once | Automated | `npm test` | PASS | 12/12 tests pass |";
export const VERDICT = text(
  "- Criteria passed: 1/1",
  "- Regressions: none",
  "- Scope drift: none",
  "- Simplification blockers: none",
  "- Recommendation: → CLOSE",
);

const VERIFICATION =
  text(
    "# Verification Results",
    "",
    "## Criteria Verification",
    "| # | Criterion (from plan.md) | Method | Command/Action | Result | Evidence |",
    "|---|---|---|---|---|---|",
    CRITERION,
    "",
    "## Convergence Metrics",
    "| Metric | Previous | Current | Delta |",
    "|---|---|---|---|",
    "| **Convergence score** | 1 | 2 | +1 |",
    "",
    "## Verdict",
  ) + VERDICT;

const SHARED = {
  ".gitignore": "plans/*\n!plans/ANCHORS.md\n",
  "plans/ANCHORS.md": "# Decision Anchor Manifest\n*Append-only.*\n",
  "plans/FINDINGS.md": consolidated("Findings", [PREVIOUS]),
  "plans/DECISIONS.md": consolidated("Decisions", [PREVIOUS]),
  "plans/LESSONS.md": text("# Lessons Learned", "## Recurring Patterns", "- Measure first [I:5]"),
  "plans/SYSTEM.md": text("# System Atlas", "## Identity", "A parser."),
  "plans/INDEX.md": text(
    ["# Plan Index", "*Closed plans.*", "", "| Plan | Date | Goal | Key Topics |", "|---|---|---|---|"],
    `| ${PREVIOUS} | 2026-05-20 | Earlier work | parser |`,
  ),
};
