// Carries out the core's actions.

import { call } from "./calls.ts";
import type { Action, Answer } from "./engine.ts";
import { runProcess } from "./processes.ts";
import { codeOf } from "./system.ts";

/** `isHosted` means that the process is another program's. */
export async function perform(action: Action, isHosted = false): Promise<Answer> {
  if (action.kind === "turn") {
    return (require(`${__dirname}/run.cjs`) as typeof import("./run.ts")).takeTurn(action, perform);
  }
  if (action.kind === "agent") throw new Error("an agent runs only in a turn");
  if (action.kind !== "run") {
    // Scripts of their own, since few commands need them.
    try {
      if (action.kind === "check")
        return await (require(`${__dirname}/check.cjs`) as typeof import("./check.ts")).runCheck(action, isHosted);
      return await (require(`${__dirname}/view.cjs`) as typeof import("../view/main.ts")).view(action, call);
    } catch (error) {
      const code = codeOf(error);
      if (!code) throw error;
      return ["unreadable", code];
    }
  }
  let answer: Answer = ["absent"];
  for (const request of action.processes) {
    answer = await runProcess(request, true);
    if (answer[0] !== "exited" || answer[1] !== 0) break;
  }
  return answer;
}
