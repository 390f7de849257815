// A hook never breaks its host: whatever goes wrong, the action goes through and the user is told once.

import fs from "node:fs";
import { run } from "./driver.ts";
import type { Output } from "./engine.ts";

export async function runHook(args: string[], isHosted = false): Promise<Output> {
  const output = await run("hook", args, undefined, isHosted).catch((error: unknown) => {
    return { stdout: "", stderr: error instanceof Error ? error.message : String(error), code: 1 };
  });
  if (output.code === 0) return output;
  const fault = `plankeep: a hook let the action through unchecked: ${output.stderr.replace(/^ERROR: /, "").trim()}`;
  if (!process.env.PLANKEEP_PROBE && !isNews(fault)) return { stdout: "", stderr: "", code: 0 };
  return { stdout: `${JSON.stringify({ systemMessage: fault })}\n`, stderr: `${fault}\n`, code: 0 };
}

/** Once a day in each folder. The conversation may be unknown and the project unwritable, so the mark is not there. */
function isNews(fault: string): boolean {
  const { createHash } = require("node:crypto") as typeof import("node:crypto");
  const { tmpdir } = require("node:os") as typeof import("node:os");
  try {
    const key = createHash("sha1").update([new Date().toDateString(), process.cwd(), fault].join("\n"));
    fs.writeFileSync(`${tmpdir()}/plankeep-told-${key.digest("hex")}`, "", { flag: "wx" });
    return true;
  } catch (error) {
    return (error as NodeJS.ErrnoException).code !== "EEXIST";
  }
}
