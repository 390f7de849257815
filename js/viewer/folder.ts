// Runs the engine in the page, over a folder that it can only read.

import load, { Answer, logPanics, type Query, Session } from "../../build/wasm/plankeep.js";
import { freeSession, runCore } from "../response.ts";
import type { Result, Source } from "./source.ts";
import { type Entry, find, type Tree, walk } from "./tree.ts";

const ROOT = "project";
/** Larger files are data, and are not searched for anchors. */
const SCAN_LIMIT = 2 << 20;

let loading: Promise<unknown> | undefined;

export function loadEngine(): Promise<unknown> {
  const unpack = async () => {
    const packed = await fetch(`data:application/gzip;base64,${document.getElementById("engine")?.textContent}`);
    const bytes = new Response(packed.body?.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
    await load({ module_or_path: bytes });
    logPanics();
  };
  return (loading ??= unpack());
}

export function folderSource(tree: Tree): Source {
  const world: Tree = async () => new Map([[ROOT, { kind: "d", list: tree }]]);
  return {
    mode: "folder",
    async ask(question) {
      await loadEngine();
      const session = new Session("page", "\0\0detached\0", `/${ROOT}`, "", false);
      try {
        session.ask(question);
        for (;;) {
          const response = runCore(session);
          if (response.kind === "done") return session.takeValue() as Result<unknown>;
          if (response.kind === "act") throw new Error("a page cannot start a program");
          const unreadable = (error: Error) => Answer.unreadable(error.name);
          const answers = await Promise.all(response.queries.map((query) => answer(world, query).catch(unreadable)));
          answers.forEach((given, position) =>
            given instanceof Session ? session.answerFrom(position, given) : session.answer(position, given),
          );
        }
      } finally {
        freeSession(session);
      }
    },
  };
}

async function answer(world: Tree, query: Query): Promise<Answer | Session> {
  if (query.kind === "files") return holding(world, query);
  if (query.kind === "settled") return Answer.settled();
  const path = "path" in query ? query.path : "root" in query ? query.root : undefined;
  const entry = path === undefined ? undefined : await find(world, path);
  if (!entry) return Answer.absent();
  if (query.kind === "stat") return Answer.stat(entry.kind);
  if (query.kind === "file") {
    if (entry.kind === "d") return Answer.unreadable("EISDIR");
    const file = await entry.open();
    return file.size > query.limit ? Answer.tooLarge() : Answer.file(new Uint8Array(await file.arrayBuffer()));
  }
  if (entry.kind === "f") return Answer.absent();
  if (query.kind === "dir") {
    const entries = [...(await entry.list())].sort(([a], [b]) => (a < b ? -1 : 1));
    return Answer.dir(entries.map(([name, { kind }]) => `${kind}${name}\0`).join(""));
  }
  if (query.kind !== "scan" && query.kind !== "walk") return Answer.absent();
  let paths = "";
  const holds = async (file: File, word: string) => file.size <= SCAN_LIMIT && (await file.text()).includes(word);
  for await (const [name, open] of walk(entry.list, query.skip)) {
    if (query.kind === "walk" || (await holds(await open(), query.word))) paths += `${name}\0`;
  }
  return Answer.paths(paths);
}

/** A session that holds the files which the query is about. */
async function holding(world: Tree, { root, paths, suffix }: Extract<Query, { kind: "files" }>): Promise<Session> {
  const files = new Map<string, Uint8Array>();
  const add = async (path: string, entry?: Entry) => {
    if (entry?.kind === "f") files.set(path, new Uint8Array(await (await entry.open()).arrayBuffer()));
  };
  const addNamed = async (path: string) => {
    const entry = await find(world, path);
    if (entry?.kind !== "d") return add(path, entry);
    for (const [name, inner] of await entry.list()) if (name.endsWith(suffix)) await add(`${path}/${name}`, inner);
  };
  await Promise.all(
    paths
      .split("\0")
      .filter(Boolean)
      .map((path) => addNamed(`${root}/${path}`)),
  );
  const session = new Session("page", "", root, "", false);
  session.complete();
  files.forEach((bytes, path) => session.addFile(path, bytes));
  return session;
}
