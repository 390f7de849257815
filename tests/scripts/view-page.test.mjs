// The viewer in Chromium.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import test from "node:test";
import { setTimeout as delay } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { has, ok } from "./support/expect.mjs";
import { create, FAIL, PASS, steps } from "./support/light.mjs";
import { project, SKILL } from "./support/project.mjs";
import { isAccessible, open, PLAN, proposed, sees, serve, tab, verified } from "./support/viewer.mjs";

const PAGE = pathToFileURL(path.join(SKILL, "scripts", "viewer.html"));
const TABS = ["Overview", "Plan", "Steps", "Evidence", "Findings", "Decisions", "Timeline", "Changes", "Files"];
const press = (page, name) => page.getByRole("button", { name, exact: true }).click();

test("the file alone reads a folder that is picked or dropped", async (t) => {
  const p = verified(t);
  const page = await open(t, PAGE.href);
  await isAccessible(page);
  await page.locator("input[type=file]").setInputFiles(p.root);
  await sees(page, "Quote CSV cells that hold commas", "Judge the result", "2 of 2 met", "Read only");
  await tab(page, "Evidence");
  await sees(page, "is not known here");
  assert.equal(await page.getByRole("textbox").count(), 0);
  await page.getByRole("searchbox").fill("readers");
  await page.keyboard.press("Enter");
  await page
    .getByRole("link", { name: /findings.*\.md:\d+/ })
    .first()
    .click();
  await page.locator(".source", { hasText: "About the Readers" }).waitFor();

  const other = await open(t, PAGE.href);
  const devtools = await other.context().newCDPSession(other);
  const drop = async (file) => {
    await sees(other, "Drop a project folder");
    const event = { x: 600, y: 300, data: { items: [], files: [file], dragOperationsMask: 1 } };
    for (const type of ["dragEnter", "dragOver", "drop"])
      await devtools.send("Input.dispatchDragEvent", { type, ...event });
  };
  await drop(p.path("src/csv.js"));
  await sees(other, "That is not a folder");
  await drop(p.root);
  await sees(other, "Judge the result");
  await tab(other, "Files");
  await sees(other, `plans/${p.id}/plan.md`);
});

test("a panic in the page's engine is shown, and logged with its stack", async (t) => {
  const p = proposed(t);
  const page = await open(t, PAGE.href);
  await page.evaluate("void (crypto.getRandomValues = () => { throw new Error('no entropy') })");
  const logged = page.waitForEvent("console", (message) => message.type() === "error");
  await page.locator("input[type=file]").setInputFiles(p.root);
  has((await logged).text(), "no source of randomness", "Stack:");
  await sees(page, "no source of randomness");
});

test("an export opens by itself, on the view that its link names", async (t) => {
  const p = verified(t);
  ok(p.plankeep("view", "--export", "out.html"));
  const page = await open(t, `${pathToFileURL(p.path("out.html"))}#/plan/${p.id}/decisions/D-001`);
  await sees(page, "Exported copy", "a scan of each cell", "src/csv.js:2");
  await tab(page, "Files");
  await page.getByRole("link", { name: `plans/${p.id}/plan.md`, exact: true }).click();
  await sees(page, "shifts every later column");
  await isAccessible(page);
});

test("the live page shows a plan's steps, evidence, story and faults", async (t) => {
  const p = verified(t);
  const page = await open(t, await serve(t, p));
  await sees(page, "Judge the result", "1 failed try", "high risk");
  has(await page.locator(".diagram").getAttribute("aria-label"), "Now in REFLECT", "PLAN to EXECUTE");
  await page.getByRole("link", { name: "Open step 2" }).click();
  await sees(page, "+export const double = 2;", p.git("rev-parse", "--short=7", "HEAD").trim());
  await tab(page, "Evidence");
  await sees(page, /^run$/, /^observed$/);
  p.append("src/csv.js", "// later\n");
  await sees(page, /^stale$/, "Changed since: src/csv.js");
  ok(p.plankeep("finding", "Readers differ", "-m", "One wants CRLF", "--corrects", "2"));
  await tab(page, "Findings");
  await sees(page, "Corrections", "One wants CRLF");
  ok(p.plankeep("go", "pivot", "-m", "quoting breaks the old reader"));
  await tab(page, "Timeline");
  await sees(page, "REFLECT → PIVOT", "Step 1: failed", "quoting breaks the old reader");
  p.plan.append("changelog.md", "not | an entry\n");
  await tab(page, "Files");
  await page.getByRole("link", { name: /changelog\.md:\d+/ }).click();
  await page.locator(".source .chosen", { hasText: "not | an entry" }).locator(".problem").waitFor();
  ok(p.plankeep("lesson", "Old readers need bare numbers"));
  await page.getByRole("link", { name: "Lessons and atlas" }).click();
  await sees(page, "Old readers need bare numbers");
  await page.keyboard.press("/");
  await page.keyboard.type("bare numbers\n");
  await sees(page, "Results for", /LESSONS\.md:\d+/);
});

test("every view is accessible, light and dark, and fits a phone", async (t) => {
  const p = verified(t);
  const url = await serve(t, p);
  for (const options of [{ colorScheme: "light" }, { colorScheme: "dark", viewport: { width: 375, height: 700 } }]) {
    const page = await open(t, url, options);
    for (const name of TABS) {
      await tab(page, name);
      await isAccessible(page);
      assert.ok(await page.evaluate("document.documentElement.scrollWidth <= innerWidth"), `${name} is too wide`);
    }
    await page.getByRole("link", { name: "All plans" }).click();
    await page.getByLabel("Filter plans").waitFor();
    await isAccessible(page);
  }
});

test("an update keeps the scroll and a half-typed comment, and an idle page asks nothing", async (t) => {
  const p = proposed(t, `${PLAN}## Context\n${"A paragraph.\n\n".repeat(100)}`);
  const page = await open(t, await serve(t, p));
  await tab(page, "Plan");
  await page.getByLabel("Your comment").fill("Half a tho");
  await page.evaluate("scrollTo(0, 900)");
  p.plan.append("plan.md", "A late addition.\n");
  await sees(page, "A late addition.");
  await page.keyboard.type("ught");
  assert.equal(await page.getByLabel("Your comment").inputValue(), "Half a thought");
  assert.equal(await page.evaluate("scrollY"), 900);

  // Questions may still be on their way. A refresh loop would never leave two seconds without one.
  let requests = 1;
  page.on("request", () => requests++);
  for (let round = 0; requests > 0 && round < 10; round++) {
    requests = 0;
    await delay(2000);
  }
  assert.equal(requests, 0);
});

test("the user comments, asks for changes, and approves the version on screen", async (t) => {
  const p = proposed(t);
  const page = await open(t, await serve(t, p));
  await sees(page, "Approve the plan, or ask for changes");
  await tab(page, "Steps");
  await press(page, "Comment on step 2");
  await sees(page, "On step 2");
  await page.getByLabel("Your comment").fill("Test this first");
  await page.keyboard.press("Control+Enter");
  await sees(page, "Waiting for the agent");
  await tab(page, "Plan");
  await page.getByText("Readers follow RFC 4180").selectText();
  await press(page, "Comment on selection");
  await page.getByLabel("Your comment").fill("Not all do");
  await press(page, "Ask for changes");
  await sees(page, "Changes requested");
  await isAccessible(page);
  ok(p.plankeep("next"), "on step 2: Test this first", 'on "Readers follow RFC 4180": Not all do', "comments 1 2");

  p.plan.edit("plan.md", "Readers follow", "Most readers follow");
  ok(p.plankeep("comments", "1", "2", "-m", "Softened it"));
  await tab(page, "Changes");
  await sees(page, "Softened it", "+- Most readers follow RFC 4180");

  await press(page, "Approve");
  p.plan.edit("plan.md", "Quote the cells", "Delete the exporter");
  await sees(page, "Delete the exporter");
  await press(page, "Confirm approval");
  await sees(page, "has changed since you read it");
  ok(p.plankeep("status"), "[PLAN]");
  await press(page, "Approve");
  await press(page, "Confirm approval");
  await sees(page, /^approved$/);
  ok(p.plankeep("next"), "is in EXECUTE", "do step 1");
});

test("the lighter formats are shown, and a malformed plan is named among them", async (t) => {
  const p = project(t);
  const page = await open(t, await serve(t, p));
  await sees(page, "No plans in this folder");
  for (const format of ["phases", "steps"]) {
    create(p, format, `A ${format} goal`, ...steps("Measure", "Cut"));
    assert.equal(p.plankeep("step", "done", ...FAIL).code, 1);
    ok(p.plankeep("step", "done", ...PASS));
    ok(p.plankeep("decide", `Use ${format}`, "--cost", "time"));
    ok(p.plankeep("finding", "Seen", "-m", `noted in ${format}`));
  }
  ok(p.plankeep("review", "A review goal"));
  const review = p.folder(`.claude/workflows/${p.list(".claude/workflows")[0]}`);
  review.writeAll({ "plan-v1.md": "Use files\n", "feedback-v1.md": "- Too slow\n\nVerdict: REQUEST_CHANGES\n" });
  ok(p.plankeep("review", "next"));
  review.write("plan-v2.md", "Use a cache\n");
  p.write("plans/plan-2026-01-01T000000-00000000/state.md", "\0\0");

  const shows = async (goal, views) => {
    await page.getByRole("link", { name: "All plans" }).click();
    await sees(page, "UNREADABLE", "is not UTF-8 text");
    await page.getByRole("main").getByRole("link", { name: goal }).click();
    for (const [name, text] of Object.entries(views)) {
      await tab(page, name);
      await sees(page, text);
    }
  };
  for (const format of ["phases", "steps"]) {
    await shows(`A ${format} goal`, {
      Overview: "1 of 2 finished",
      Steps: "1 failed try",
      Findings: `noted in ${format}`,
      Decisions: `Use ${format}`,
      Timeline: "exit 3",
    });
    await tab(page, "Steps");
    await isAccessible(page);
  }
  await shows("A review goal", { Overview: "The review is under way", Findings: "Too slow", Changes: "+Use a cache" });
});

test("hostile text stays text, live and exported", async (t) => {
  const hostile = [
    "<img src=x onerror=window.ran=1>",
    "</script><script>window.ran=1</script>",
    "[run](javascript:window.ran=1)",
    "![pixel](https://example.invalid/a.png)",
    "<iframe src=x></iframe><style>*{display:none}</style> $' $&",
  ].join(" ");
  const p = proposed(
    t,
    PLAN.replace(/^(Quote CSV.*|A name with.*|1\. .*)$/gm, (line) => `${line} ${hostile}`),
  );
  ok(p.plankeep("finding", hostile, "-m", hostile));
  ok(p.plankeep("decide", hostile, "--cost", hostile));
  ok(p.plankeep("view", "--export", "out.html"));
  for (const url of [await serve(t, p), pathToFileURL(p.path("out.html")).href]) {
    const page = await open(t, url);
    if (url.startsWith("http")) {
      await page.getByLabel("Your comment").fill(hostile);
      await press(page, "Add comment");
      await page.locator(".typed", { hasText: hostile }).waitFor();
    }
    for (const name of TABS) {
      await tab(page, name);
      assert.equal(
        await page.locator("#app :is(img, iframe, script, style, [onerror], [href^=javascript])").count(),
        0,
      );
    }
    await tab(page, "Plan");
    has(await page.locator(".prose").innerText(), "<img src=x onerror=window.ran=1>", "</script><script>", "$' $&");
    assert.equal(await page.evaluate("window.ran"), undefined);
  }
});

test("the page is at most 1.5 MB", () => {
  assert.ok(fs.statSync(PAGE).size <= 1_500_000, `it is ${fs.statSync(PAGE).size} bytes`);
});
