// `plankeep/node`, and `plankeep` under Node.

import fs from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import { type Files, inMemory as open, type MemoryProject, type Options } from "./index.ts";
import { failed, Project } from "./project.ts";

export type * from "./index.ts";

let engine: Uint8Array | undefined;

/** Opens a project that holds these files. */
export async function inMemory(files: Files = {}, options: Options = {}): Promise<MemoryProject> {
  const wasm = options.wasm ?? (engine ??= fs.readFileSync(new URL("../plankeep.wasm", import.meta.url)));
  return open(files, { ...options, wasm });
}

/** Works on a real folder as the command does: with its lock, its journal, git and checks. */
export function openFolder(folder: string): Project {
  const { call } = createRequire(import.meta.url)("../plankeep.cjs") as typeof import("../node/main.ts");
  const absolute = path.resolve(folder);
  return new Project(async (program, args, input) => {
    let cwd;
    try {
      cwd = fs.realpathSync(path.join(absolute, path.sep));
    } catch (error) {
      return failed("unreadable", (error as Error).message, "Give the path of a folder that exists.");
    }
    return call(program, args, { cwd, input });
  });
}
