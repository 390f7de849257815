// Memory that comes unasked, `why`, and the notices at close.
import assert from "node:assert/strict";
import test from "node:test";
import { has, lacks, ok, refused } from "./support/expect.mjs";
import { project } from "./support/project.mjs";
import { done, executing, explore, exploring, fails, js, PASS, planning, reflecting } from "./support/protocol.mjs";
import { findings, withFindings } from "./support/recall.mjs";

const OLD = "plan-2020-01-01T120000-0000abcd";
const EARLIER = "Earlier plans";
const why = (p, target) => JSON.parse(ok(p.plankeep("why", target, "--json")));

function remember(p) {
  const change = (file, decision) =>
    `2020-01-01T12:00:00Z | iter-1/step-1 | 1234567 | ${file} | EDIT(+1,-0) | radius:LOW(1) | ${decision} | work\n`;
  p.folder(`plans/${OLD}`).writeAll({
    "decisions.md":
      "## D-001 | PLAN | 2020-01-01\n**Decision**: Keep the buffer global\n\n" +
      "## D-002 | REFLECT → PIVOT | 2020-01-01\n**What Failed**: Streaming lost rows\n\n" +
      "## D-003 | PLAN | 2020-01-01\n**Decision**: Sort in b.js only\n",
    "changelog.md": change("a.js", "D-001"),
  });
}

test("new prints what bears on the goal, within 3,000 bytes, and otherwise nothing", (t) => {
  const p = project(t);
  const long = (n) => `- Webhook signatures fail in region r${n} ${`detail${n}x `.repeat(60)}\n`;
  const items = Array.from({ length: 40 }, (_, n) => long(n)).join("");
  p.write(`plans/${OLD}/findings.md`, `# Findings\n${items}- Fix the page footer\n`);
  const silent = ok(p.plankeep("new", "Fix dark mode colours on the settings page"));
  lacks(silent, EARLIER);
  const said = ok(p.plankeep("new", "--keep", "Verify webhook signatures"), EARLIER, "Webhook signatures fail");
  lacks(said, "footer");
  const added = Buffer.byteLength(said.slice(said.indexOf(EARLIER), said.indexOf("Next:")));
  assert.ok(added > 2000 && added <= 3000, `${added} bytes`);
  ok(p.plankeep("new", "--keep", "--format", "phases", "Verify webhook signatures"), EARLIER);
});

test("new says nothing of an entry that shares words with the goal in passing", (t) => {
  const asides = ["The landing page lists no courses", "The payroll export is signed", "收據要先壓縮再上傳"];
  const p = withFindings(t, ...asides, ...Array.from({ length: 120 }, (_, n) => `Shelf s${n} holds jar j${n}`));
  const faults = ["drops subheadings", "reads credits as text", "is slow"];
  p.write(`plans/${OLD}/findings.md`, findings(...faults.map((fault) => `The bulletin parser ${fault}`)));
  const said = (goal) => ok(p.plankeep("new", "--dry-run", goal));
  lacks(said("Translate the landing page into German"), EARLIER);
  ok(p.plankeep("recall", "Translate the landing page into German"), asides[0]);
  // As small a share of the goal, but of a plan that is about it.
  has(said("Port the bulletin parser to Deno"), faults[0]);
  has(said("Fix the payroll export"), asides[1]);
  has(said("修正收據上傳失敗"), asides[2]);
});

test("entering PLAN brings up decisions and dead ends for the files named", (t) => {
  const p = exploring(t);
  remember(p);
  const said = explore(p);
  has(said, "Keep the buffer global", "Streaming lost rows");
  lacks(said, "Sort in b.js");
});

test("each step brings up those for its own files", (t) => {
  const p = planning(t, { steps: ["Change a.js", "Change b.js", "Look again"] });
  remember(p);
  lacks(ok(p.plankeep("approve"), "Streaming lost rows"), "Sort in b.js");
  ok(p.plankeep("step", "start"), "Keep the buffer global");
  lacks(ok(done(p, ...PASS), "Sort in b.js"), "Streaming");
  lacks(ok(done(p, ...PASS)), EARLIER);
});

test("a failure like an earlier one says what fixed it", (t) => {
  const p = executing(t);
  const failing = (text) => js(`console.error(process.argv[1]);process.exit(1)`).concat(text);
  lacks(fails(done(p, ...failing("Error: ECONNRESET while reading the ledger at 10:31"))), "resembles");
  p.write("a.js", "keep alive\n");
  ok(done(p, "-m", "Keep the socket alive", ...PASS));
  lacks(fails(done(p, ...failing("Error: expected three columns in the header"))), "resembles");
  const again = done(p, ...failing("Error: ECONNRESET while reading the ledger at 17:02"));
  fails(again, "resembles", "Fixed by: changing a.js — Keep the socket alive");
});

test("why follows a rename, tells lines apart, and answers in a fresh clone", (t) => {
  const p = executing(t);
  const plan = p.id;
  const filler = Array.from({ length: 50 }, (_, n) => `line${n}\n`).join("");
  p.write("a.js", `a\n${filler}// DECISION ${plan}/D-001: on purpose\nquote()\n`);
  ok(done(p, ...PASS));
  p.git("mv", "a.js", "c.js");
  p.commit();

  const story = why(p, "c.js");
  assert.deepEqual(story.earlier_names, ["a.js"]);
  assert.deepEqual(
    story.decisions.map((hit) => [hit.text, hit.path]),
    [["Quote when needed", `plans/${plan}/decisions.md`]],
  );
  assert.deepEqual(
    story.steps.map((step) => step.id),
    ["iter-1/step-1"],
  );
  assert.equal(story.commits.length, 3);
  ok(p.plankeep("why", "c.js:53"), "on purpose", "Quote when needed", "iter-1/step-1] First part");
  lacks(ok(p.plankeep("why", "c.js:1"), "Test"), "Quote when needed", "First part");

  p.git("clone", "--quiet", ".", "../clone");
  ok(p.with({ cwd: "../clone" }).plankeep("why", "c.js:53"), "Quote when needed", "plans/ANCHORS.md", "First part");
});

test("why works without git, and refuses what is not there", (t) => {
  const p = project(t);
  p.writeAll({ "a.js": "a\n", "z.js": "z\n" });
  remember(p);
  ok(p.plankeep("why", "a.js"), "Keep the buffer global", "iter-1/step-1");
  ok(p.plankeep("why", "z.js"), "No anchor, plan or commit");
  refused(p.plankeep("why", "nope.js"), "there is no nope.js");
  refused(p.plankeep("why", "a.js:9"), "no line 9");
  refused(p.plankeep("why", "../a.js"), "not a path inside");
});

test("close names the lessons that repeat and the atlas lines that were contradicted", (t) => {
  const p = reflecting(t);
  const lessons = [
    "Run migrations before seeding the database",
    "Pin the compiler",
    "Seed a database after its migration runs",
  ];
  p.write("plans/LESSONS.md", `# Lessons\n${lessons.map((text) => `- [I:3] ${text}\n`).join("")}`);
  p.write("plans/SYSTEM.md", "# Atlas\n- Mail goes by a queue\n- Sessions live in Redis\n- old/gone.js parses dates\n");
  p.plan.append(
    "changelog.md",
    "2020-01-01T12:00:00Z | iter-1/step-2 | 1234567 | old/gone.js | DELETE(-3) | radius:LOW(1) | - | unused\n",
  );
  ok(p.plankeep("finding", "Sessions", "-m", "They are in Postgres, not Redis", "--contradicts-atlas"));
  ok(p.plankeep("verify", "all", ...PASS));
  const said = ok(p.plankeep("go", "close"), "LESSONS.md:2 and :4", "SYSTEM.md:3", "SYSTEM.md:4");
  lacks(said, "compiler", "Mail goes");
});
