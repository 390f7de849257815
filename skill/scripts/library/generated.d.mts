export type Bytes = Uint8Array;
export type Observed = Query;
export type Resume = string;
export type Program = "plankeep" | "bootstrap" | "validate-plan" | "blast-radius" | "emit-state" | "emit-template"
| "scar-scan" | "compress-decisions" | "compress-changelog" | "library" | "page" | "hook";


/**
 * A check that outlives the command which started it.
 */
export interface Job {
    dir: string;
    /**
     * A job with this token is started only once, and ends any other in its folder.
     */
    token: string;
    waitMs: number;
}

/**
 * A finding, a decision or a part of the project's memory.
 */
export interface Card {
    id: string;
    title: Html;
    tags: string[];
    body: Html;
    anchors: string[];
}

/**
 * A program, started without a shell.
 */
export interface Process {
    argv: string[];
    cwd: string;
    /**
     * Added to the caller's environment. For git and other programs of our own choosing, an empty value unsets.
     */
    env: [string, string][];
    /**
     * Standard input; closed when empty.
     */
    input: string;
    timeoutMs: number;
}

/**
 * A step, or a phase.
 */
export interface Step {
    /**
     * As the plan numbers it: `3`, or `3.1` for a sub-step.
     */
    id: string;
    title: string;
    status: Status;
    /**
     * The step that this one is part of, or is a later fix of.
     */
    parent: string | null;
    /**
     * The ids of the steps that must be finished first.
     */
    deps: string[];
    risk: string | null;
    irreversible: boolean;
    /**
     * From 1, in the plan's main file.
     */
    line: number;
}

/**
 * How the changes are protected.
 */
export interface Guard {
    /**
     * The folder that holds the lock and the journal.
     */
    dir: string;
    /**
     * What to call it when they cannot be written.
     */
    failure: string;
    /**
     * The changes are whole-file writes that may be lost, so they take no lock, journal or sync.
     */
    loose: boolean;
    /**
     * Folders that only their owner may open, if the changes make them.
     */
    private: string[];
    /**
     * Folders to remove afterwards, if they are empty.
     */
    prune: string[];
    /**
     * Folders to remove afterwards with all that is in them. No harm is done if they stay.
     */
    sweep: string[];
}

/**
 * Markup that is safe to put in a page. Any other string is plain text.
 */
export type Html = string;

/**
 * Sent with each query for digests, so that a driver only has to feed bytes to SHA-1.
 */
export interface DigestPrefixes {
    file: string;
    /**
     * For a file that its owner may execute, since git counts that as a change.
     */
    executable: string;
    /**
     * For anything but a regular file. A link's contents are its target, and the rest have none.
     */
    other: string;
}

/**
 * What `status --json` and the library's `status` share.
 */
export interface PlanStatus {
    id: string;
    format: string;
    /**
     * From the project's root.
     */
    path: string;
    goal: string | null;
    state: string | null;
    paused: boolean;
    /**
     * The command that comes next.
     */
    next: string;
    steps: Step[];
}

/**
 * What the plan is waiting for.
 */
export interface Need {
    /**
     * Whether that is the user.
     */
    yours: boolean;
    title: string;
    detail: Html;
    /**
     * The view to judge by, if any.
     */
    see: string;
}

export interface ApprovalView {
    holds: boolean;
    possible: boolean;
    /**
     * What the plan lacks before it is possible.
     */
    gaps: Html[];
}

export interface Comment {
    id: number;
    kind: CommentKind;
    /**
     * Such as `step 2`.
     */
    about: string;
    quote: string;
    text: string;
    time: string;
    /**
     * Of the plan that was on screen.
     */
    version: string;
    /**
     * None while it waits for the agent.
     */
    reply: string | null;
}

export interface Comparison {
    title: string;
    lines: DiffLine[];
}

export interface CriterionView {
    number: number;
    text: Html;
    /**
     * PENDING, PASS, FAIL, STALE or WAIVED; or CLAIMED, where only verification.md says that it passed.
     */
    result: string;
    /**
     * `run`, `observed`, `waived`, or nothing.
     */
    method: string;
    how: Html;
    time: string;
    flaky: boolean;
    /**
     * Why it may not be relied on.
     */
    caveat: string;
    output: string;
}

export interface Diagnostic {
    slug: string;
    severity: Severity;
    /**
     * From the project's root.
     */
    file: string;
    /**
     * From 1. A fault of the whole file is at its first line.
     */
    line: number;
    message: string;
    hint: string;
}

export interface DiffLine {
    kind: 'added' | 'removed' | 'same' | 'file' | 'gap';
    text: string;
}

export interface Edge {
    from: string;
    to: string;
    taken: number;
}

export interface Error {
    kind: ErrorKind;
    message: string;
    /**
     * The command or edit that resolves it.
     */
    hint: string;
}

export interface Export {
    plan: PlanView;
    problems: Diagnostic[];
    files: FileView[];
}

export interface FileEdit {
    commit: string;
    path: string;
    operation: string;
}

export interface FileView {
    path: string;
    html: Html;
    lines: string[];
}

export interface Happening {
    kind: HappeningKind;
    title: string;
    text: Html;
    /**
     * Empty where none is on record.
     */
    time: string;
}

export interface Match {
    /**
     * The plan that `path` is a file of, or nothing.
     */
    plan: string;
    kind: string;
    text: string;
    path: string;
    line: number;
}

export interface Output {
    stdout: string;
    stderr: string;
    code: number;
}

export interface PlanRow {
    id: string;
    title: string;
    state: string;
    active: boolean;
    /**
     * Why it cannot be read.
     */
    fault: string | null;
}

export interface PlanView {
    id: string;
    format: string;
    /**
     * What such a plan is called.
     */
    kind: string;
    title: string;
    state: string;
    closed: boolean;
    /**
     * 0 where the format has none.
     */
    iteration: number;
    need: Need;
    /**
     * A digest of the text that an approval would be of.
     */
    version: string;
    approval: ApprovalView;
    text: Html;
    states: string[];
    edges: Edge[];
    steps: StepView[];
    criteria: CriterionView[];
    findings: Card[];
    corrections: Html[];
    decisions: Card[];
    timeline: Happening[];
    /**
     * The last events of an unattended run, as plain text.
     */
    run: string[];
    /**
     * Newest first.
     */
    comparisons: Comparison[];
    comments: Comment[];
    /**
     * From the project's root.
     */
    files: string[];
}

export interface Question {
    topic: Topic;
    /**
     * By default the plan that the viewer was started on.
     */
    plan?: string;
    path?: string;
    text?: string;
    about?: string;
    quote?: string;
    /**
     * Of the plan on screen.
     */
    version?: string;
    /**
     * Of a comment.
     */
    id?: number;
}

export interface StepView {
    step: Step;
    title: Html;
    body: Html;
    proof: Html;
    attempts: Happening[];
    changes: FileEdit[];
    diff: DiffLine[];
    output: string;
}

export interface Validation {
    /**
     * Whether there is no error.
     */
    valid: boolean;
    diagnostics: Diagnostic[];
}

export type Action = { kind: "run"; processes: Process[] } | { kind: "check"; process: Process; watch: string; job: Job | null } | { kind: "serve"; cwd: string; plan: string; port: number; open: boolean; announcement: string } | { kind: "export"; path: string; data: string } | { kind: "agent"; process: Process; log: string } | { kind: "turn"; lease: string; progress: string; plain: boolean; action: Action };

export type Change = { kind: "write"; path: string; bytes: Bytes; optional: boolean } | { kind: "append"; path: string; bytes: Bytes; optional: boolean } | { kind: "remove"; path: string } | { kind: "makeDir"; path: string } | { kind: "move"; path: string; to: string };

export type CommentKind = "comment" | "changes" | "approval";

export type ErrorKind = "usage" | "no-plan" | "unreadable" | "refused";

export type HappeningKind = "move" | "pivot" | "dead-end" | "approval" | "done" | "note";

export type Query = { kind: "file"; path: string; limit: number } | { kind: "stat"; path: string } | { kind: "dir"; path: string } | { kind: "settled"; dir: string } | { kind: "scan"; root: string; word: string; skip: string[] } | { kind: "walk"; root: string; skip: string[] } | { kind: "digests"; root: string; paths: string[]; staged: [string, Bytes][]; prefixes: DigestPrefixes } | { kind: "recent"; root: string; suffix: string } | { kind: "lines"; path: string; from: number; to: number; words: string[][]; without: string; limit: number } | { kind: "rows"; path: string; sql: string; limit: number } | { kind: "stamps"; root: string; paths: Bytes } | { kind: "files"; root: string; paths: string; suffix: string; limit: number } | { kind: "spans"; path: string; spans: [number, number][] } | { kind: "cache"; files: [string, Bytes][] } | { kind: "read"; process: Process } | { kind: "stdin"; limit: number } | { kind: "env"; name: string };

export type Response = { kind: "need"; queries: Query[] } | { kind: "act"; observed: Observed[]; changes: Change[]; guard: Guard; action: Action; resume: Resume } | { kind: "done"; observed: Observed[]; changes: Change[]; guard: Guard; output: Output };

export type Severity = "error" | "warning" | "info";

export type Status = "pending" | "in_progress" | "done" | "failed" | "blocked" | "skipped";

export type Topic = "plan" | "problems" | "file" | "plans" | "memory" | "search" | "comment" | "withdraw" | "approve" | "request-changes";


