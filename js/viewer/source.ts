// Where the page's answers come from: a server, the page itself, or a folder.

import type * as Core from "../../build/wasm/plankeep.js";
import type { Result } from "../library/project.ts";

export type * from "../../build/wasm/plankeep.js";
export type { Failure, Result } from "../library/project.ts";

export interface Answers extends Record<Core.Topic, unknown> {
  plan: Core.PlanView | null;
  problems: Core.Diagnostic[];
  file: Core.FileView;
  plans: Core.PlanRow[];
  memory: Core.Card[];
  search: Core.Match[];
}

export interface Source {
  mode: "live" | "export" | "folder";
  ask(question: Core.Question): Promise<Result<unknown>>;
  /** Calls back at each change on disk, and when the connection comes or goes. */
  follow?(onChange: (connected: boolean) => void): () => void;
}

export const live: Source = {
  mode: "live",
  async ask(question) {
    const hint = "Run `plankeep view` again, and open the address that it prints.";
    try {
      const response = await fetch("ask", { method: "POST", body: JSON.stringify(question) });
      if (response.ok) return (await response.json()) as Result<unknown>;
      return { ok: false, error: { kind: "refused", message: await response.text(), hint: "" } };
    } catch {
      return { ok: false, error: { kind: "system", message: "The server does not answer.", hint } };
    }
  },
  follow(onChange) {
    let events: EventSource | undefined;
    // A hidden tab holds no connection: browsers allow six to one server.
    const listen = () => {
      events?.close();
      if (document.hidden) return;
      events = new EventSource("changes");
      events.addEventListener("message", () => onChange(true));
      events.addEventListener("error", () => {
        events?.close();
        onChange(false);
      });
    };
    const stop = new AbortController();
    document.addEventListener("visibilitychange", listen, stop);
    addEventListener("focus", listen, stop);
    listen();
    return () => {
      stop.abort();
      events?.close();
    };
  },
};

export function exported({ plan, problems, files }: Core.Export): Source {
  return {
    mode: "export",
    async ask({ topic, path }) {
      const answers: Partial<Answers> = { plan, problems, file: files.find((file) => file.path === path) };
      const error = { kind: "refused", message: "This is not part of the export.", hint: "" } as const;
      return answers[topic] ? { ok: true, value: answers[topic] } : { ok: false, error };
    },
  };
}
