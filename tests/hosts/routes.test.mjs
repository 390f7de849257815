// Each way of getting plankeep, from a clean home folder.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import test from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import { has, lacks, ok } from "../scripts/support/expect.mjs";
import { Folder, project, SKILL } from "../scripts/support/project.mjs";
import { explore, finishSteps, PASS, planText } from "../scripts/support/protocol.mjs";
import { installed, startClient } from "./support/clients.mjs";
import { DENIED } from "./support/scenarios.mjs";

const REPOSITORY = new Folder(path.resolve(fileURLToPath(import.meta.url), "../../.."));
const { unzipSync } = createRequire(REPOSITORY.path("tools/"))("fflate");

const validate = (folder) =>
  execFileSync(`${process.env.PLANKEEP_VALIDATOR}/bin/agentskills`, ["validate", folder], { encoding: "utf8" });

function sources(t) {
  const p = project(t, { git: true });
  p.commit({ "a.js": "a\n", "b.js": "b\n" });
  return p;
}

/** A repository with what the installers read of ours. */
function published(t) {
  const copy = project(t, { git: true });
  for (const name of [".claude-plugin", "hooks", "LICENSE", "package.json"]) {
    fs.cpSync(REPOSITORY.path(name), copy.path(name), { recursive: true });
  }
  fs.cpSync(SKILL, copy.path("skill"), { recursive: true });
  copy.commit();
  return copy;
}

/** From a new plan to its close. */
function finishPlan(p) {
  explore(p);
  p.plan.write("plan.md", planText());
  ok(p.plankeep("decide", "Quote when needed", "--cost", "a test of each cell"));
  ok(p.plankeep("approve"));
  finishSteps(p);
  ok(p.plankeep("verify", "all", ...PASS));
  ok(p.plankeep("go", "close", "-m", "Mended"));
  has(p.read("plans/INDEX.md"), "Mend the export");
}

test("the zip runs a plan, and it and the single file pass the reference validator", (t) => {
  const p = sources(t);
  const out = p.outside.folder("out");
  ok(p.node(REPOSITORY.path("tools/routes.mjs"), out.root, SKILL));
  const files = Object.entries(unzipSync(out.bytes("plankeep.zip"))).filter(([name]) => !name.endsWith("/"));
  p.outside.writeAll(Object.fromEntries(files));
  for (const folder of [p.outside, out]) has(validate(folder.path("plankeep")), "Valid skill");
  const unzipped = p.with({ skill: p.outside.path("plankeep") });
  ok(unzipped.plankeep("new", "Mend the export"));
  finishPlan(unzipped);

  const single = out.read("plankeep/SKILL.md");
  has(single, "# REFLECT", "# Current State:");
  for (const script of new Set(single.match(/[a-z-]+\.mjs/g))) has(single, new RegExp(`^\\| [^|]*\`${script}`, "m"));
});

test("the `skills` installer takes it from git, and first use leads to working hooks", (t) => {
  const p = sources(t).with({ env: { DISABLE_TELEMETRY: "1" } });
  const source = pathToFileURL(published(t).root).href;
  ok(p.node(installed("skills/bin/cli.mjs"), "add", source, "-y", "-a", "claude-code", "-a", "codex"));
  const agent = p.with({ skill: p.path(".claude/skills/plankeep"), env: { CLAUDECODE: "1" } });
  const [, ...offered] = ok(agent.plankeep("new", "Mend the export")).match(
    /^\[PC-HOOKS\].*`node (\S+) (\S+) (\S+) (\S+)`/,
  );
  ok(agent.node(...offered));
  ok(agent.plankeep("doctor"), "would deny an edit now");
});

for (const name of ["claude", "codex"]) {
  test(`${name}: the plugin installs, enforces and runs a plan`, async (t) => {
    const [p, market] = [sources(t), published(t)];
    const client = await startClient(t, name, p);
    if (name === "claude") {
      for (const target of [".", ".claude-plugin/plugin.json"]) {
        has(await client.run(["plugin", "validate", market.path(target)]), "Validation passed");
      }
    }
    await client.run(["plugin", "marketplace", "add", market.root]);
    await client.run(["plugin", name === "claude" ? "install" : "add", "plankeep@plankeep"]);
    await client.approveHooks();
    const cache = p.outside.folder(`.${name}/plugins/cache/plankeep/plankeep`);
    const copy = p.with({ skill: cache.path(`${cache.list()[0]}/skill`) });

    const turns = [
      client.shell(`node ${copy.options.skill}/scripts/plankeep.cjs new "Mend the export"`),
      client.write("new.js"),
    ];
    const talk = await client.talk(turns, name === "claude" ? { prompt: "/plankeep:plan Mend it" } : {});
    has(
      talk.requests[0],
      ...(name === "claude" ? ["Task: Mend it", "plankeep:plankeep-executor"] : ["plankeep:plankeep"]),
    );
    has(talk.last, DENIED);
    lacks(talk.last, "[PC-HOOKS]", "CLAUDE_PLUGIN_ROOT");
    assert.ok(!p.exists("new.js"));
    ok(copy.plankeep("doctor"), "would deny an edit now");
    finishPlan(copy);
  });
}
