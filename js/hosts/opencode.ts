// The OpenCode plugin. OpenCode cannot veto a stop, so there is no gate.

import { ask, slashCommands, type Verdict } from "./engine.ts";

interface Host {
  directory: string;
  client: {
    session: { get(request: { path: { id: string } }): Promise<{ data?: { parentID?: string } }> };
    tui: { showToast(request: { body: { message: string; variant: "warning" } }): Promise<unknown> };
  };
}

interface Session {
  sessionID: string;
}

const EDITS = ["write", "edit", "multiedit", "patch", "apply_patch"];

export default async function plankeep({ directory, client }: Host) {
  /** For each session, the conversation that it belongs to: itself, unless it is a subagent's. */
  const roots = new Map<string, string>();
  const started = new Set<string>();
  /** The brief after a compaction, which has no message of its own to go in. */
  const briefs = new Map<string, string>();

  async function rootOf(id: string): Promise<string> {
    if (!roots.has(id)) {
      const parent = (await client.session.get({ path: { id } }).catch(() => undefined))?.data?.parentID;
      roots.set(id, parent ? await rootOf(parent) : id);
    }
    return roots.get(id) ?? id;
  }

  async function tell(event: string, id: string, more: object = {}): Promise<Verdict> {
    const verdict = await ask("opencode", event, { session_id: await rootOf(id), cwd: directory, ...more });
    const message = verdict.systemMessage;
    if (message) client.tui.showToast({ body: { message, variant: "warning" } }).catch(() => {});
    return verdict;
  }

  return {
    async config(config: { command?: Record<string, object> }) {
      const commands = slashCommands().map(({ name, ...command }) => [name, command]);
      config.command = { ...Object.fromEntries(commands), ...config.command };
    },

    async "shell.env"({ sessionID }: Partial<Session>, output: { env: Record<string, string> }) {
      if (sessionID) output.env.PLANKEEP_SESSION = await rootOf(sessionID);
    },

    async "chat.message"({ sessionID }: Session, output: { message: { id: string }; parts: object[] }) {
      const opening = (await rootOf(sessionID)) === sessionID ? "start" : "subagent";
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
        synthetic: true,
      });
    },

    async "tool.execute.before"({ tool, sessionID }: Session & { tool: string }, { args }: { args: unknown }) {
      if (!EDITS.includes(tool)) return;
      const { deny } = await tell("before-edit", sessionID, { tool_name: tool, tool_input: args });
      if (deny) throw new Error(deny);
    },

    async "tool.execute.after"(call: Session & { tool: string; args: unknown }, result: { output: string }) {
      if (!EDITS.includes(call.tool)) return;
      const { context } = await tell("after-edit", call.sessionID, { tool_name: call.tool, tool_input: call.args });
      if (context) result.output += `\n\n${context}`;
    },

    async "experimental.session.compacting"({ sessionID }: Session, output: { context: string[] }) {
      const nudge = (await tell("before-compaction", sessionID)).context;
      if (!nudge) return;
      output.context.push(nudge);
      briefs.set(sessionID, (await tell("start", sessionID)).context ?? "");
    },

    async "experimental.chat.system.transform"({ sessionID = "" }: Partial<Session>, output: { system: string[] }) {
      const brief = briefs.get(sessionID);
      if (brief) output.system.push(brief);
    },
  };
}
