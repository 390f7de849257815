// The Pi extension.

import { setTimeout } from "node:timers/promises";
import { ask, slashCommands, type Verdict } from "./engine.ts";

interface Context {
  cwd: string;
  sessionManager: { getSessionId(): string };
  ui: { notify(message: string, level: "warning"): void };
}

interface CommandContext {
  hasUI: boolean;
  waitForIdle(): Promise<void>;
}

interface Events {
  session_start: { reason: string };
  session_compact: object;
  agent_start: object;
  before_agent_start: object;
  tool_call: { toolName: string; input: unknown };
  tool_result: { toolName: string; input: unknown; content: object[] };
  agent_end: { messages: { stopReason?: string }[] };
}

interface Pi {
  on<Name extends keyof Events>(name: Name, handler: (event: Events[Name], context: Context) => unknown): void;
  registerCommand(
    name: string,
    command: { description: string; handler(args: string, context: CommandContext): Promise<void> },
  ): void;
  sendMessage(message: object): void;
  sendUserMessage(text: string, options: { deliverAs: "followUp" }): void;
}

const EDITS = ["write", "edit"];
const START_MS = 30_000;

async function tell(event: string, { cwd, sessionManager, ui }: Context, more: object = {}): Promise<Verdict> {
  const verdict = await ask("pi", event, { session_id: sessionManager.getSessionId(), cwd, ...more });
  if (verdict.systemMessage) ui.notify(verdict.systemMessage, "warning");
  return verdict;
}

function message(content: string): object {
  return { customType: "plankeep", content, display: false };
}

export default function plankeep(pi: Pi): void {
  /** Waits for the first prompt, so that a session which is only looked at stays as it was. */
  let opening: object | undefined;
  let wasHeld = false;
  let onTurn: (() => void) | undefined;

  for (const { name, description, template } of slashCommands()) {
    pi.registerCommand(name, {
      description,
      async handler(args, host) {
        const started = new Promise<void>((resolve) => (onTurn = resolve));
        pi.sendUserMessage(template.split("$ARGUMENTS").join(args), { deliverAs: "followUp" });
        // Without a terminal, Pi exits as soon as this returns.
        if (!host.hasUI)
          await Promise.race([started, setTimeout(START_MS, 0, { ref: false })]).then(() => host.waitForIdle());
      },
    });
  }

  pi.on("session_start", ({ reason }) => {
    opening = { source: reason === "new" ? "clear" : reason };
  });

  pi.on("before_agent_start", async (_, host) => {
    const { context } = await tell(opening ? "start" : "prompt", host, opening);
    opening = undefined;
    return context ? { message: message(context) } : undefined;
  });

  pi.on("agent_start", () => onTurn?.());

  pi.on("session_compact", async (_, host) => {
    const { context } = await tell("start", host);
    if (context) pi.sendMessage(message(context));
  });

  pi.on("tool_call", async ({ toolName, input }, host) => {
    if (!EDITS.includes(toolName)) return;
    const { deny } = await tell("before-edit", host, { tool_name: toolName, tool_input: input });
    return deny ? { block: true, reason: deny } : undefined;
  });

  pi.on("tool_result", async ({ toolName, input, content }, host) => {
    if (!EDITS.includes(toolName)) return;
    const { context } = await tell("after-edit", host, { tool_name: toolName, tool_input: input });
    return context ? { content: [...content, { type: "text", text: context }] } : undefined;
  });

  pi.on("agent_end", async ({ messages }, host) => {
    const reason = messages.at(-1)?.stopReason;
    const status = reason === "stop" ? "completed" : reason;
    const { hold } = await tell("stop", host, { status, stop_hook_active: wasHeld });
    wasHeld = Boolean(hold);
    if (hold) pi.sendUserMessage(hold, { deliverAs: "followUp" });
  });
}
