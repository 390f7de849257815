import type { Error as EngineError, Output, PlanStatus, PlanView, Validation } from "./generated.mjs";
/** `system` is a failure of the disk or of the lock, and `bug` one of plankeep itself. */
export interface Failure extends Omit<EngineError, "kind"> {
    kind: EngineError["kind"] | "system" | "bug";
}
export type Result<T> = {
    ok: true;
    value: T;
} | {
    ok: false;
    error: Failure;
};
/** What a command prints, with the fields of its `--json`. */
export interface Reply {
    message: string;
    [field: string]: unknown;
}
export interface Which {
    /** A plan's id. By default the active plan. */
    plan?: string;
}
export interface Move extends Which {
    why?: string;
    /** For the move to PLAN, such as `deep,open,clear`. */
    confidence?: string;
}
/** What a command printed. Or a `Result`: that of a typed call or a page's question, or a failure outside the engine. */
export type Returned = Output | Result<unknown>;
/** Runs one of the engine's programs. */
export type Runner = (program: "plankeep" | "library", args: string[], input: string) => Promise<Returned>;
export declare class Project {
    #private;
    constructor(runner: Runner);
    /** Runs any command, given its arguments. `input` is what an argument of `-` stands for. */
    run(args: readonly string[], { input }?: {
        input?: string;
    }): Promise<Result<Reply>>;
    /** Where a plan stands, and the next command. */
    status({ plan }?: Which): Promise<Result<PlanStatus>>;
    /** All that a plan's files say, as the viewer shows it. */
    parse({ plan }?: Which): Promise<Result<PlanView>>;
    /** An invalid plan is a good result that has errors. */
    validate({ plan }?: Which): Promise<Result<Validation>>;
    /** Merges an iterative plan's findings and decisions into the shared files, and gives those that changed. */
    consolidate({ plan }?: Which): Promise<Result<string[]>>;
    /** Moves to another state, if its guard allows. */
    transition(state: "explore" | "plan" | "execute" | "reflect" | "pivot" | "close", { plan, why, confidence }?: Move): Promise<Result<Reply>>;
}
export declare function failed(kind: Failure["kind"], message: string, hint: string): Result<never>;
