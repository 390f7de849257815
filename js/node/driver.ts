// Drives one run of the core: answers its queries, writes its changes, and runs its actions.

import fs from "node:fs";
import {
  type Action,
  type Answer,
  type Output,
  type Program,
  type Query,
  runCore,
  type Session,
  startSession,
  toWasm,
} from "./engine.ts";
import { headStart } from "./head-start.ts";
import { writeLoosely } from "./loose.ts";
import { JOURNAL, LOCK } from "./paths.ts";
import { forgetReads, startRead, stopProcesses } from "./processes.ts";
import { type FileQuery, fileReader, type ReadCount } from "./reads.ts";
import type { Outcome, Writer } from "./writer.ts";

type Act = (action: Action) => Promise<Answer>;

/** Only `plankeep` itself has actions, so the other scripts leave their code out. */
const NO_ACTIONS: Act = (action) => Promise.reject(new Error(`this script cannot ${action.kind}`));

export async function run(program: Program, args: string[], act = NO_ACTIONS, isHosted = false): Promise<Output> {
  try {
    headStart(program, args, startRead);
    const session = startSession(program, args, isHosted);
    const output = await drive(session, act);
    if (isHosted) session.free();
    return output;
  } finally {
    stopProcesses();
    forgetReads();
  }
}

export async function drive(session: Session, act: Act): Promise<Output> {
  const driver = new Driver(session, act);
  for (;;) {
    const progress = driver.advance();
    if (!(progress instanceof Promise)) return progress;
    await progress;
  }
}

/** For the functions that bootstrap.mjs exports to other programs, which start no process. */
export function runSync(program: Program, args: string[]): Output {
  const session = startSession(program, args, true);
  const progress = new Driver(session, NO_ACTIONS).advance();
  if (progress instanceof Promise) throw new Error(`${program} cannot run synchronously`);
  session.free();
  return progress;
}

class Driver {
  private readonly answers = new Map<Query, Answer>();
  private readonly count: ReadCount = { bytes: 0 };
  private writer?: Writer;

  constructor(
    private readonly session: Session,
    private readonly act: Act,
  ) {}

  /** Goes on until the run ends or has to wait for a process. The lock is never held while waiting. */
  advance(): Output | Promise<void> {
    try {
      for (;;) {
        const response = runCore(this.session);
        if (response.kind === "need") {
          const waiting = this.answer(response.queries);
          if (waiting) return waiting;
        } else if (!this.write(response)) {
          this.forget();
        } else if (response.kind === "done") {
          return { ...response.output, stderr: response.output.stderr + (this.writer?.warnings ?? "") };
        } else {
          this.writer?.unlock();
          return this.act(response.action).then((result) => {
            this.forget();
            this.session.resume(response.resume, toWasm(result), Date.now());
          });
        }
      }
    } finally {
      this.writer?.unlock();
    }
  }

  /** Files are answered at once and processes only when nothing else is asked, so that the two overlap. */
  private answer(queries: Query[]): Promise<void> | undefined {
    const waits = queries.flatMap((query, position) =>
      query.kind === "read" ? [{ position, result: startRead(query.process) }] : [],
    );
    if (waits.length === queries.length) {
      return Promise.all(
        waits.map(async ({ position, result }) => this.session.answer(position, toWasm(await result))),
      ).then();
    }
    if (queries.some((query) => query.kind === "settled" && this.settle(query.dir))) {
      this.forget();
      return;
    }
    const read = fileReader(this.count);
    queries.forEach((query, position) => {
      if (query.kind === "read") return;
      const answer: Answer = query.kind === "settled" ? ["settled"] : read(query);
      if ("path" in query) this.answers.set(query, answer);
      this.session.answer(position, toWasm(answer));
    });
    return;
  }

  private settle(dir: string): boolean {
    return [LOCK, JOURNAL].some((name) => fs.existsSync(`${dir}/${name}`)) && this.loadWriter().settle(dir);
  }

  /** False if what the core saw no longer holds. */
  private write(outcome: Outcome): boolean {
    if (outcome.guard.loose) outcome.changes.forEach(writeLoosely);
    if (outcome.guard.loose || outcome.changes.length === 0) return true;
    const answers = new Map([...this.answers].map(([query, answer]) => [JSON.stringify(query), answer]));
    const read = fileReader();
    return this.loadWriter().write(outcome, (query) => [answers.get(JSON.stringify(query)), read(query as FileQuery)]);
  }

  private loadWriter(): Writer {
    return (this.writer ??= new (require(`${__dirname}/writer.cjs`) as typeof import("./writer.ts")).Writer());
  }

  private forget(): void {
    this.answers.clear();
    this.count.bytes = 0;
    forgetReads();
    this.session.forget();
  }
}
