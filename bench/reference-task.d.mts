export interface Cost {
  /** Each command, and each read or write of a plan file. */
  calls: number;
  skillBytes: number;
  /** SKILL.md, every file that the agent has to read, and all that the commands print. */
  bytes: number;
}

export interface Workbench {
  skill: string;
  /** Returns all that the command printed, and throws on another exit code. */
  plankeep: (args: string[], exit: number) => string;
  read: (path: string) => string;
  write: (path: string, text: string) => void;
}

export const LIMITS: Cost;
export const FILES: Record<string, string>;
export function planText(files: string[], steps: string[]): string;
export function runReferenceTask(workbench: Workbench): Cost & { planId: string };
