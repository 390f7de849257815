// The library's API, the same over files in memory and over a folder.

import type { Error as EngineError, Output, PlanStatus, PlanView, Validation } from "../../build/wasm/plankeep.js";

/** `system` is a failure of the disk or of the lock, and `bug` one of plankeep itself. */
export interface Failure extends Omit<EngineError, "kind"> {
  kind: EngineError["kind"] | "system" | "bug";
}

export type Result<T> = { ok: true; value: T } | { ok: false; error: Failure };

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

export class Project {
  readonly #runner: Runner;

  constructor(runner: Runner) {
    this.#runner = runner;
  }

  /** Runs any command, given its arguments. `input` is what an argument of `-` stands for. */
  async run(args: readonly string[], { input = "" }: { input?: string } = {}): Promise<Result<Reply>> {
    if (args.some((word) => typeof word !== "string" || word.includes("\0"))) {
      return failed("usage", "each argument must be a string with no NUL", "Correct the arguments.");
    }
    const [name = "help", ...rest] = args;
    const returned = await this.#runner("plankeep", [name, "--json", ...rest], input);
    if ("ok" in returned) return returned as Result<never>;
    const { stdout, stderr } = returned;
    const { ok, error, ...reply } = JSON.parse(stdout) as Reply & { ok: boolean; error?: Partial<Failure> };
    if (ok) return { ok, value: reply };
    const message = [reply.message, error?.message ?? stderr].filter(Boolean).join("\n");
    return failed(error?.kind ?? "refused", message, error?.hint ?? "The message says how to go on.");
  }

  /** Where a plan stands, and the next command. */
  status({ plan }: Which = {}): Promise<Result<PlanStatus>> {
    return this.#call("status", plan);
  }

  /** All that a plan's files say, as the viewer shows it. */
  parse({ plan }: Which = {}): Promise<Result<PlanView>> {
    return this.#call("parse", plan);
  }

  /** An invalid plan is a good result that has errors. */
  validate({ plan }: Which = {}): Promise<Result<Validation>> {
    return this.#call("validate", plan);
  }

  /** Merges an iterative plan's findings and decisions into the shared files, and gives those that changed. */
  consolidate({ plan }: Which = {}): Promise<Result<string[]>> {
    return this.#call("consolidate", plan);
  }

  /** Moves to another state, if its guard allows. */
  transition(
    state: "explore" | "plan" | "execute" | "reflect" | "pivot" | "close",
    { plan, why, confidence }: Move = {},
  ): Promise<Result<Reply>> {
    const given = Object.entries({ plan, message: why, confidence }).filter(([, value]) => value !== undefined);
    return this.run(["go", state, ...given.map(([name, value]) => `--${name}=${value}`)]);
  }

  async #call<T>(name: string, plan = ""): Promise<Result<T>> {
    return (await this.#runner("library", [name, plan], "")) as Result<T>;
  }
}

export function failed(kind: Failure["kind"], message: string, hint: string): Result<never> {
  return { ok: false, error: { kind, message, hint } };
}
