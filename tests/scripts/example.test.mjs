// docs/example.md is played as written: its files are saved, its commands run and their output compared.
import assert from "node:assert/strict";
import fs from "node:fs";
import test from "node:test";
import { count, has, lines } from "./support/expect.mjs";
import { project } from "./support/project.mjs";

const PAGE = fs.readFileSync(new URL("../../docs/example.md", import.meta.url), "utf8").replaceAll("\r\n", "\n");

/** A fenced block. One that holds a file follows that file's name and a colon. */
const BLOCK = /(?:`(?<file>[^`\n]+)`:\n\n)?^```(?<language>\w+)\n(?<body>[^]*?)^```$/gm;

const words = (command) => command.match(/"[^"]*"|\S+/g).map((word) => word.replace(/^"(.*)"$/, "$1"));

/** Matches the whole of an output. `…` stands for part of a line or, alone, for any lines. */
function pattern(shown) {
  const line = (text) => `${text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&").replaceAll("…", ".+")}\n`;
  return new RegExp(`^${shown.map((text) => (text === "…" ? "(?:.*\n)+" : line(text))).join("")}$`);
}

function play(p, exchange) {
  const [command, ...shown] = lines(exchange);
  const { code, stdout, stderr } = p.plankeep(...words(command));
  assert.match(stdout + stderr, pattern(shown), `plankeep ${command} printed:\n${stdout}${stderr}`);
  assert.equal(code, /^ERROR: |failed \(exit/.test(shown[0]) ? 1 : 0, command);
}

test("the worked example prints what its page shows", (t) => {
  const p = project(t, { git: true });
  const withId = (text) => text.replaceAll("plan-…", () => p.id);
  let played = 0;
  for (const block of PAGE.matchAll(BLOCK)) {
    const { file, language, body } = block.groups;
    if (language === "console") {
      if (played === 0) p.commit();
      const exchanges = body.split(/^\$ plankeep /m).slice(1);
      for (const exchange of exchanges) play(p, exchange);
      played += exchanges.length;
    } else {
      assert.ok(file, `no file is named for:\n${body}`);
      p.write(withId(file), withId(body));
    }
  }
  assert.equal(played, count(PAGE, "\n$ "));
  has(p.git("log", "--format=%s"), "/iter-1/step-1] Quote cells in `csv.mjs`");
});
