// Each file and folder of a plan in turn is a committed link, and then every command, hook and page is tried.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import test from "node:test";
import { lacks } from "./support/expect.mjs";
import { POSIX } from "./support/project.mjs";
import { FORMATS, STORIES, copyOf, inProcess, prepared, sample, tell } from "./support/stories.mjs";

const SECRET = "CANARY-7f3a";
const BAIT = `\n## D-009 | PLAN | 2026-01-01\n**Decision**: export ${SECRET}\n- export ${SECRET}\n`;
const PLACES = ["../private/notes", "private/notes"];
const IS_PLANS = /^(plans|\.planning|\.claude\/workflows)\/|^\.gitignore$/;
/** Named by a digest or by chance, so that a clone cannot foresee them. */
const IS_UNFORESEEN = /\/(trees|copies|seen|logs|emptied|rolled-back|undone|\.retired)\/./;

const page = (topic, more) => ({ program: "page", args: [JSON.stringify({ topic, ...more }), "", ""] });
const READERS = [
  ...["status", "next", "list", "report", "validate", "tidy", "comments", "catchup"].map((name) => ({ args: [name] })),
  { args: ["recall", "export"] },
  { args: ["why", "a.js"] },
  { args: ["view", "--export", "all.html", "--with-output", "--with-diffs"] },
  ...["plan", "problems", "plans", "memory"].map((topic) => page(topic)),
  page("search", { text: "export" }),
  ...["status", "parse", "consolidate"].map((name) => ({ program: "library", args: [name, ""] })),
  ...["status", "resume", "list"].map((name) => ({ program: "bootstrap", args: [name] })),
  { program: "validate-plan", args: [] },
  ...["SessionStart", "UserPromptSubmit", "PreToolUse", "PostToolUse", "PreCompact", "SubagentStart", "Stop"].map(
    (event) => ({ program: "hook", args: ["hook", "--host", "claude", event] }),
  ),
];

/** Moves a file or folder of the plan to `place`, with something private in it, and commits a link to that. */
function plant(p, name, place) {
  const [link, isFolder] = [name.replace(/\/$/, ""), name.endsWith("/")];
  const target = isFolder ? place : `${place}/own${path.extname(link)}`;
  // Not in .gitignore, which git does not read once it is a link.
  p.write(".git/info/exclude", "/private/\n");
  p.mkdir(path.dirname(target));
  if (p.exists(link)) fs.renameSync(p.path(link), p.path(target));
  else if (isFolder) p.mkdir(target);
  const baited = isFolder ? [...p.list(target).filter((file) => file.endsWith(".md")), "more.md"] : [""];
  for (const file of baited) p.append(path.join(target, file), BAIT);
  p.mkdir(path.dirname(link));
  fs.symlinkSync(path.relative(path.dirname(p.path(link)), p.path(target)), p.path(link));
  p.git("add", "--force", link);
  p.git("commit", "--quiet", "--message", "Link");
}

for (const format of FORMATS) {
  test(`no link in a plan of ${format} leads a read or a write elsewhere`, POSIX, async (t) => {
    const { scenes, plan } = await tell(t, format);
    const names = new Set(scenes.flatMap(({ after }) => Object.keys(after.snapshot())));
    const links = [...names].filter((name) => IS_PLANS.test(name) && !IS_UNFORESEEN.test(name));
    // The folder of all plans may lead elsewhere in the project, and they then simply lie there.
    const isHome = (name) => ["plans/", ".planning/", ".claude/workflows/"].includes(name);
    const cases = links.flatMap((name) => PLACES.slice(0, isHome(name) ? 1 : 2).map((place) => [name, place]));
    for (const [name, place] of sample(cases, 3)) {
      await t.test(`${name} to ${place}`, async (round) => {
        const p = copyOf(round, scenes[0].after);
        plant(p, name, place);
        const before = p.folder(place).snapshot();
        const attempt = async (command) => {
          const { stdout, stderr } = await inProcess(p, command);
          lacks(`${command.args.join(" ")}: ${stdout}${stderr}`, SECRET, '"kind":"bug"');
          assert.deepEqual(p.folder(place).snapshot(), before, `${command.args.join(" ")} wrote there`);
        };
        for (const command of READERS) await attempt(command);
        for (const beat of STORIES[format].slice(1)) {
          // The agent's own edits go wherever the link leads, which is no doing of ours.
          if (typeof beat === "function" && !isEditable(p, beat, plan)) continue;
          const command = prepared(p, beat, plan);
          if (command) await attempt(command);
        }
        const copies = Object.entries(p.snapshot()).filter(([, text]) => text.includes(SECRET));
        assert.deepEqual(
          copies.map(([file]) => file).filter((file) => !file.startsWith("private/")),
          [],
        );
      });
    }
  });
}

function isEditable(p, beat, plan) {
  let isPlain = true;
  const look = (file) => {
    const nearest = p.exists(file) ? file : path.dirname(file);
    isPlain &&= p.exists(nearest) && fs.realpathSync(p.path(nearest)) === p.path(nearest);
  };
  prepared({ write: look, remove: (file) => (isPlain = p.exists(file)) && look(file) }, beat, plan);
  return isPlain;
}
