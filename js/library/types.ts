// The types that both entries export.

export type { Diagnostic, PlanStatus, PlanView, Step, Validation } from "../../build/wasm/plankeep.js";
/** The name of a format, as `--format` takes it. */
export type Format = string;
export type { Failure, Move, Project, Reply, Result, Which } from "./project.ts";
