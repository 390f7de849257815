// Runs the core for a process that lives on: the library, and the viewer's server.

import { logPanics } from "../../build/wasm/plankeep.js";
import type { Returned } from "../library/project.ts";
import { freeSession } from "../response.ts";
import { perform } from "./actions.ts";
import { drive } from "./driver.ts";
import { type Action, type Program, type Session, startSession, toWasm } from "./engine.ts";
import { forgetReads, stopProcesses } from "./processes.ts";
import { Trouble } from "./system.ts";

let queue: Promise<unknown> = Promise.resolve();

/** Calls take turns, since they share what git has said. Whatever goes wrong is returned, and not thrown. */
export function call(
  program: Program,
  args: string[],
  { cwd, input }: { cwd: string; input: string },
): Promise<Returned> {
  const turn = queue.then(async (): Promise<Returned> => {
    let session: Session | undefined;
    try {
      session = startSession(program, args, true, cwd);
      logPanics();
      session.giveInput(toWasm(["file", Buffer.from(input)]));
      const output = await drive(session, act);
      return (session.takeValue() as Returned | null) ?? output;
    } catch (error) {
      const [kind, hint] =
        error instanceof Trouble
          ? (["system", "The message says how to go on."] as const)
          : (["bug", "Please report it."] as const);
      const message = error instanceof Error ? error.message : String(error);
      return { ok: false, error: { kind, message, hint } };
    } finally {
      stopProcesses();
      forgetReads();
      freeSession(session);
    }
  });
  queue = turn.catch(() => {});
  return turn;
}

function act(action: Action): ReturnType<typeof perform> {
  // These last as long as their process, and every later call would wait for them.
  if (action.kind === "serve" || action.kind === "turn") {
    throw new Trouble("the library cannot serve the viewer or run agents. Start the command as a process.");
  }
  return perform(action, true);
}
