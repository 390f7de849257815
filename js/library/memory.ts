// A project whose files are in memory. The wasm module must be loaded first.

import { Answer, type Change, type Program, Session } from "../../build/wasm/plankeep.js";
import { freeSession, runCore } from "../response.ts";
import { failed, Project, type Returned } from "./project.ts";

const ROOT = "/project";

/** Contents by path, from the project's root and with `/`. */
export type Files = Record<string, string | Uint8Array> | Map<string, string | Uint8Array>;

export interface MemoryOptions {
  /** The clock, for results that repeat. */
  now?: () => Date;
  /** Stands in for `Math.random`, from which plan ids come. */
  random?: () => number;
}

export class MemoryProject extends Project {
  /** Every file, as the last command left it. */
  readonly files: Map<string, Uint8Array>;

  constructor(given: Files, options: MemoryOptions) {
    const files = new Map<string, Uint8Array>();
    super(async (program, args, input) => runOn(files, program, args, input, options));
    this.files = files;
    for (const [path, contents] of given instanceof Map ? given : Object.entries(given)) this.write(path, contents);
  }

  read(path: string): string | undefined {
    const bytes = this.files.get(path);
    return bytes && new TextDecoder().decode(bytes);
  }

  write(path: string, contents: string | Uint8Array): void {
    if (path.split("/").some((part) => ["", ".", ".."].includes(part))) {
      throw new TypeError(`"${path}" is not a plain path from the project's root, such as plans/LESSONS.md`);
    }
    this.files.set(path, typeof contents === "string" ? new TextEncoder().encode(contents) : contents);
  }
}

function runOn(
  files: Map<string, Uint8Array>,
  program: Program,
  args: string[],
  input: string,
  { now, random }: MemoryOptions,
): Returned {
  const words = args.map((word) => `${word}\0`).join("");
  const session = new Session(program, words, ROOT, "", false, random?.(), now?.().getTime());
  try {
    session.complete();
    session.giveInput(Answer.file(new TextEncoder().encode(input)));
    for (const [path, bytes] of files) session.addFile(`${ROOT}/${path}`, bytes);
    const response = runCore(session);
    if (response.kind !== "done") {
      const hint = "Give --observed in place of a check, or use `openFolder` from plankeep/node.";
      return failed("refused", "a project in memory cannot start a program", hint);
    }
    const returned = (session.takeValue() as Returned | null) ?? response.output;
    for (const change of response.changes) apply(files, change);
    return returned;
  } catch (error) {
    return failed("bug", String(error), "Nothing was changed. Please report it.");
  } finally {
    freeSession(session);
  }
}

function apply(files: Map<string, Uint8Array>, change: Change): void {
  const relative = (absolute: string) => absolute.slice(ROOT.length + 1);
  const path = relative(change.path);
  if (change.kind === "write") files.set(path, change.bytes.slice());
  if (change.kind === "remove") files.delete(path);
  if (change.kind === "append") {
    const before = files.get(path) ?? new Uint8Array();
    const after = new Uint8Array(before.length + change.bytes.length);
    after.set(before);
    after.set(change.bytes, before.length);
    files.set(path, after);
  }
  if (change.kind === "move") {
    for (const [name, bytes] of [...files].filter(([other]) => `${other}/`.startsWith(`${path}/`))) {
      files.delete(name);
      files.set(relative(change.to) + name.slice(path.length), bytes);
    }
  }
}
