// What the modules for OpenCode and Pi share: the engine in the host's own process, and the slash commands.

import fs from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import { fileURLToPath } from "node:url";

export interface Verdict {
  context?: string;
  deny?: string;
  hold?: string;
  /** For the user. */
  systemMessage?: string;
}

export interface SlashCommand {
  name: string;
  description: string;
  /** With `$ARGUMENTS` for what the user typed after the name. */
  template: string;
}

const SKILL = path.resolve(fileURLToPath(import.meta.url), "../..");
const { runHook } = createRequire(import.meta.url)("./plankeep.cjs") as typeof import("../node/main.ts");

/** The driver runs one command at a time. */
let queue: Promise<unknown> = Promise.resolve();

export function ask(host: string, event: string, payload: object): Promise<Verdict> {
  const verdict = queue
    .then(() => runHook(["hook", "--host", host, event, JSON.stringify(payload)], true))
    .then(({ stdout }) => JSON.parse(stdout || "{}") as Verdict);
  queue = verdict.catch(() => {});
  return verdict;
}

export function slashCommands(): SlashCommand[] {
  const folder = path.join(SKILL, "commands");
  return fs.readdirSync(folder).flatMap((file) => {
    const [, head = "", body] = fs.readFileSync(path.join(folder, file), "utf8").split(/^---\r?\n/m);
    if (!body) return [];
    return {
      name: `plankeep-${path.basename(file, ".md")}`,
      description: /^description: (.*)/m.exec(head)?.[1] ?? "",
      template: body.split("${CLAUDE_PLUGIN_ROOT}/skill").join(SKILL.replaceAll(path.sep, "/")).trim(),
    };
  });
}
