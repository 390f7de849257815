// The viewer follows an unattended run.
import test from "node:test";
import { lacks, ok, refused } from "./support/expect.mjs";
import { agent, approved, run } from "./support/runs.mjs";
import { open, sees, serve } from "./support/viewer.mjs";

test("an open page shows a run's progress, and an export leaves it out", async (t) => {
  const { p } = approved(t, "steps", { titles: ["Only part"] });
  const page = await open(t, await serve(t, p));
  await sees(page, "Only part");
  const a = agent(p, [
    [
      ["say", "Not logged in"],
      ["exit", 1],
    ],
  ]);
  refused(run(p, a));
  await sees(page, "Unattended run", "the agent cannot work");
  ok(run(p, a));
  await sees(page, "UTC: Every step is finished");
  ok(p.plankeep("view", "--export", "page.html"));
  lacks(p.read("page.html"), "UTC: Every step is finished");
});
