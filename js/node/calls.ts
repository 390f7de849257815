// Runs the core for a process that lives on: the library, and the viewer's server.

import { perform } from "./actions.ts";
import { drive } from "./driver.ts";
import { type Action, type Output, type Program, type Session, startSession, toWasm } from "./engine.ts";
import { forgetReads, stopProcesses } from "./processes.ts";
import { Trouble } from "./system.ts";

let queue: Promise<unknown> = Promise.resolve();

/** Calls take turns, since they share what git has said. The output is JSON, whatever goes wrong. */
export function call(
  program: Program,
  args: string[],
  { cwd, input }: { cwd: string; input: string },
): Promise<Output> {
  const turn = queue.then(async () => {
    let session: Session | undefined;
    try {
      session = startSession(program, args, true, cwd);
      session.giveInput(toWasm(["file", Buffer.from(input)]));
      return await drive(session, act);
    } catch (error) {
      const [kind, hint] =
        error instanceof Trouble ? ["system", "The message says how to go on."] : ["bug", "Please report it."];
      const message = error instanceof Error ? error.message : String(error);
      return { stdout: JSON.stringify({ ok: false, error: { kind, message, hint } }), stderr: "", code: 1 };
    } finally {
      stopProcesses();
      forgetReads();
      session?.free();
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
  return perform(action);
}
