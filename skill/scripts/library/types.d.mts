export type { Diagnostic, Format, PlanStatus, PlanView, Step, Validation } from "./generated.mjs";
export type { Failure, Move, Project, Reply, Result, Which } from "./project.mjs";
