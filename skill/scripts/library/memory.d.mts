import { Project } from "./project.mjs";
/** Contents by path, from the project's root and with `/`. */
export type Files = Record<string, string | Uint8Array> | Map<string, string | Uint8Array>;
export interface MemoryOptions {
    /** The clock, for results that repeat. */
    now?: () => Date;
    /** Stands in for `Math.random`, from which plan ids come. */
    random?: () => number;
}
export declare class MemoryProject extends Project {
    /** Every file, as the last command left it. */
    readonly files: Map<string, Uint8Array>;
    constructor(given: Files, options: MemoryOptions);
    read(path: string): string | undefined;
    write(path: string, contents: string | Uint8Array): void;
}
