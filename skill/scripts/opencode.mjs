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

// js/hosts/opencode.ts
var EDITS = ["write", "edit", "multiedit", "patch", "apply_patch"];
async function plankeep({ directory, client }) {
  const roots = /* @__PURE__ */ new Map();
  const started = /* @__PURE__ */ new Set();
  const briefs = /* @__PURE__ */ new Map();
  async function rootOf(id) {
    if (!roots.has(id)) {
      const parent = (await client.session.get({ path: { id } }).catch(() => void 0))?.data?.parentID;
      roots.set(id, parent ? await rootOf(parent) : id);
    }
    return roots.get(id) ?? id;
  }
  async function tell(event, id, more = {}) {
    const verdict = await ask("opencode", event, { session_id: await rootOf(id), cwd: directory, ...more });
    const message = verdict.systemMessage;
    if (message) client.tui.showToast({ body: { message, variant: "warning" } }).catch(() => {
    });
    return verdict;
  }
  return {
    async config(config) {
      const commands = slashCommands().map(({ name, ...command }) => [name, command]);
      config.command = { ...Object.fromEntries(commands), ...config.command };
    },
    async "shell.env"({ sessionID }, output) {
      if (sessionID) output.env.PLANKEEP_SESSION = await rootOf(sessionID);
    },
    async "chat.message"({ sessionID }, output) {
      const opening = await rootOf(sessionID) === sessionID ? "start" : "subagent";
      const { context } = await tell(started.has(sessionID) ? "prompt" : opening, sessionID);
      started.add(sessionID);
      const text = [briefs.get(sessionID), context].filter(Boolean).join("\n");
      briefs.delete(sessionID);
      if (!text) return;
      const messageID = output.message.id;
      output.parts.push({
        id: `prt_${messageID.slice(4)}pk`,
        messageID,
        sessionID,
        type: "text",
        text,
        synthetic: true
      });
    },
    async "tool.execute.before"({ tool, sessionID }, { args }) {
      if (!EDITS.includes(tool)) return;
      const { deny } = await tell("before-edit", sessionID, { tool_name: tool, tool_input: args });
      if (deny) throw new Error(deny);
    },
    async "tool.execute.after"(call, result) {
      if (!EDITS.includes(call.tool)) return;
      const { context } = await tell("after-edit", call.sessionID, { tool_name: call.tool, tool_input: call.args });
      if (context) result.output += `

${context}`;
    },
    async "experimental.session.compacting"({ sessionID }, output) {
      const nudge = (await tell("before-compaction", sessionID)).context;
      if (!nudge) return;
      output.context.push(nudge);
      briefs.set(sessionID, (await tell("start", sessionID)).context ?? "");
    },
    async "experimental.chat.system.transform"({ sessionID = "" }, output) {
      const brief = briefs.get(sessionID);
      if (brief) output.system.push(brief);
    }
  };
}
export {
  plankeep as default
};
