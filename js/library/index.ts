// `plankeep`, for browsers, bundlers and workers.

import load, { logPanics } from "../../build/wasm/plankeep.js";
import { type Files, type MemoryOptions, MemoryProject } from "./memory.ts";

export type { Files, MemoryOptions, MemoryProject } from "./memory.ts";
export type * from "./types.ts";

export interface Options extends MemoryOptions {
  /** `plankeep/plankeep.wasm` as a URL, bytes or a compiled module, where it cannot be fetched from beside this file. */
  wasm?: object | string;
}

let loading: Promise<unknown> | undefined;

/** Opens a project that holds these files. Rejects only if the engine cannot be loaded or a path is malformed. */
export async function inMemory(files: Files = {}, options: Options = {}): Promise<MemoryProject> {
  loading ??= load({ module_or_path: options.wasm ?? new URL("../plankeep.wasm", import.meta.url) }).then(logPanics);
  try {
    await loading;
  } catch (error) {
    loading = undefined;
    throw error;
  }
  return new MemoryProject(files, options);
}
