// plankeep.cjs: the command itself, and what the library and the hosts' modules call.

import { perform } from "./actions.ts";
import { finish } from "./cli.ts";
import { run } from "./driver.ts";
import { runHook } from "./hook.ts";

export { call } from "./calls.ts";
export { runHook };

if (require.main === module) {
  // Node warns that node:sqlite is experimental, which a user cannot act on. Only here is the process ours to change.
  process.removeAllListeners("warning");
  const args = process.argv.slice(2);
  // With any other option a person is asking, and gets the usual help and errors.
  const isHook = args[0] === "hook" && !args.some((word) => /^-(?!-host\b)/.test(word));
  void finish("plankeep", args, isHook ? runHook(args) : run("plankeep", args, perform));
}
