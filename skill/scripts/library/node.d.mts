import { type Files, type MemoryProject, type Options } from "./index.mjs";
import { Project } from "./project.mjs";
export type * from "./index.mjs";
/** Opens a project that holds these files. */
export declare function inMemory(files?: Files, options?: Options): Promise<MemoryProject>;
/** Works on a real folder as the command does: with its lock, its journal, git and checks. */
export declare function openFolder(folder: string): Project;
