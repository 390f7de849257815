import { type Files, type MemoryOptions, MemoryProject } from "./memory.mjs";
export type { Files, MemoryOptions, MemoryProject } from "./memory.mjs";
export type * from "./types.mjs";
export interface Options extends MemoryOptions {
    /** `plankeep/plankeep.wasm` as a URL, bytes or a compiled module, where it cannot be fetched from beside this file. */
    wasm?: object | string;
}
/** Opens a project that holds these files. Rejects only if the engine cannot be loaded or a path is malformed. */
export declare function inMemory(files?: Files, options?: Options): Promise<MemoryProject>;
