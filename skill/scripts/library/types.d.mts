export type { Diagnostic, PlanStatus, PlanView, Step, Validation } from "./generated.mjs";
/** The name of a format, as `--format` takes it. */
export type Format = string;
export type { Failure, Move, Project, Reply, Result, Which } from "./project.mjs";
