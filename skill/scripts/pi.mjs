// js/hosts/pi.ts
import { setTimeout } from "node:timers/promises";

// js/hosts/engine.ts
import fs from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import { fileURLToPath } from "node:url";
var SKILL = path.resolve(fileURLToPath(import.meta.url), "../..");
var { runHook } = createRequire(import.meta.url)("./plankeep.cjs");
var queue = Promise.resolve();
function ask(host, event, payload) {
  const verdict = queue.then(() => runHook(["hook", "--host", host, event, JSON.stringify(payload)], true)).then(({ stdout }) => JSON.parse(stdout || "{}"));
  queue = verdict.catch(() => {
  });
  return verdict;
}
function slashCommands() {
  const folder = path.join(SKILL, "commands");
  return fs.readdirSync(folder).flatMap((file) => {
    const [, head = "", body] = fs.readFileSync(path.join(folder, file), "utf8").split(/^---\r?\n/m);
    if (!body) return [];
    return {
      name: `plankeep-${path.basename(file, ".md")}`,
      description: /^description: (.*)/m.exec(head)?.[1] ?? "",
      template: body.split("${CLAUDE_PLUGIN_ROOT}/skill").join(SKILL.replaceAll(path.sep, "/")).trim()
    };
  });
}

// js/hosts/pi.ts
var EDITS = ["write", "edit"];
var START_MS = 3e4;
async function tell(event, { cwd, sessionManager, ui }, more = {}) {
  const verdict = await ask("pi", event, { session_id: sessionManager.getSessionId(), cwd, ...more });
  if (verdict.systemMessage) ui.notify(verdict.systemMessage, "warning");
  return verdict;
}
function message(content) {
  return { customType: "plankeep", content, display: false };
}
function plankeep(pi) {
  let opening;
  let wasHeld = false;
  let onTurn;
  for (const { name, description, template } of slashCommands()) {
    pi.registerCommand(name, {
      description,
      async handler(args, host) {
        const started = new Promise((resolve) => onTurn = resolve);
        pi.sendUserMessage(template.split("$ARGUMENTS").join(args), { deliverAs: "followUp" });
        if (!host.hasUI)
          await Promise.race([started, setTimeout(START_MS, 0, { ref: false })]).then(() => host.waitForIdle());
      }
    });
  }
  pi.on("session_start", ({ reason }) => {
    opening = { source: reason === "new" ? "clear" : reason };
  });
  pi.on("before_agent_start", async (_, host) => {
    const { context } = await tell(opening ? "start" : "prompt", host, opening);
    opening = void 0;
    return context ? { message: message(context) } : void 0;
  });
  pi.on("agent_start", () => onTurn?.());
  pi.on("session_compact", async (_, host) => {
    const { context } = await tell("start", host);
    if (context) pi.sendMessage(message(context));
  });
  pi.on("tool_call", async ({ toolName, input }, host) => {
    if (!EDITS.includes(toolName)) return;
    const { deny } = await tell("before-edit", host, { tool_name: toolName, tool_input: input });
    return deny ? { block: true, reason: deny } : void 0;
  });
  pi.on("tool_result", async ({ toolName, input, content }, host) => {
    if (!EDITS.includes(toolName)) return;
    const { context } = await tell("after-edit", host, { tool_name: toolName, tool_input: input });
    return context ? { content: [...content, { type: "text", text: context }] } : void 0;
  });
  pi.on("agent_end", async ({ messages }, host) => {
    const reason = messages.at(-1)?.stopReason;
    const status = reason === "stop" ? "completed" : reason;
    const { hold } = await tell("stop", host, { status, stop_hook_active: wasHeld });
    wasHeld = Boolean(hold);
    if (hold) pi.sendUserMessage(hold, { deliverAs: "followUp" });
  });
}
export {
  plankeep as default
};
