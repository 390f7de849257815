// The types that both entries export.

export type { Diagnostic, Format, PlanStatus, PlanView, Step, Validation } from "../../build/wasm/plankeep.js";
export type { Failure, Move, Project, Reply, Result, Which } from "./project.ts";
