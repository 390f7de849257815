// Answers that carry many files in one run of bytes, laid out as src/batch.rs says, and the writing of caches.

import fs from "node:fs";
import path from "node:path";
import { corePath } from "./paths.ts";
import { codeOf, replaceFile, withFile } from "./system.ts";
import { sortedEntries } from "./trees.ts";

const QUIETLY = { throwIfNoEntry: false } as const;
const STAMP_BYTES = 24;

function putStamp(view: DataView, at: number, stats: fs.Stats | undefined): void {
  view.setFloat64(at, stats ? stats.size : -1, true);
  view.setFloat64(at + 8, stats ? stats.mtimeMs : 0, true);
  view.setFloat64(at + 16, stats ? stats.ctimeMs : 0, true);
}

function fields(values: Uint8Array[]): Uint8Array[] {
  return values.flatMap((value) => {
    const length = Buffer.allocUnsafe(4);
    length.writeUInt32LE(value.length);
    return [length, value];
  });
}

function list(paths: string): string[] {
  return paths.split("\0").slice(0, -1);
}

export function stamps(root: string, paths: string): Buffer {
  const names = list(paths);
  // The system looks up each folder of a path, and there are thousands of paths.
  const prefix = root === corePath(process.cwd()) ? "" : `${root}/`;
  const view = new DataView(new ArrayBuffer(names.length * STAMP_BYTES));
  names.forEach((name, position) => {
    try {
      putStamp(view, position * STAMP_BYTES, fs.statSync(prefix + name, QUIETLY));
    } catch (error) {
      if (!codeOf(error)) throw error;
      putStamp(view, position * STAMP_BYTES, undefined);
    }
  });
  return Buffer.from(view.buffer);
}

export function files(root: string, paths: string, suffix: string, limit: number): Buffer {
  const parts: Uint8Array[] = [];
  const realFolders = new Map<string, string>();
  const realOf = (file: string) => corePath(fs.realpathSync(file));
  const add = (name: string, mayList: boolean) => {
    const [file, stamp] = [`${root}/${name}`, new DataView(new ArrayBuffer(STAMP_BYTES))];
    let [real, code, contents, inside] = [file, "", Buffer.of(), [] as string[]];
    putStamp(stamp, 0, undefined);
    try {
      // The stamp is taken first, so that a change during the read shows in the next one.
      const own = fs.lstatSync(file, QUIETLY);
      const stats = own?.isSymbolicLink() ? fs.statSync(file, QUIETLY) : own;
      putStamp(stamp, 0, stats);
      if (stats?.isDirectory() && mayList) {
        inside = sortedEntries(file).map((entry) => entry.name);
      } else if (stats?.isFile() && stats.size <= limit) {
        const folder = path.posix.dirname(file);
        if (!realFolders.has(folder)) realFolders.set(folder, realOf(folder));
        real = own === stats ? `${realFolders.get(folder)}/${path.posix.basename(file)}` : realOf(file);
        contents = fs.readFileSync(file);
      } else if (stats) code = stats.isFile() ? "EFBIG" : "EISDIR";
    } catch (error) {
      if (!codeOf(error)) throw error;
      code = codeOf(error) === "ENOTDIR" ? "" : String(codeOf(error));
    }
    const texts = [name, real === file ? "" : real, code].map((text) => Buffer.from(text));
    parts.push(new Uint8Array(stamp.buffer), ...fields([...texts, contents]));
    for (const inner of inside) if (inner.endsWith(suffix)) add(`${name}/${inner}`, false);
  };
  for (const name of list(paths)) add(name, !name.endsWith(suffix));
  return Buffer.concat(parts);
}

export function spans(file: string, wanted: [number, number][]): Buffer {
  const stats = fs.statSync(file, QUIETLY);
  if (!stats?.isFile()) return Buffer.of();
  return withFile(file, "r", (fd) => {
    const read = ([offset, length]: [number, number]) => {
      const buffer = Buffer.allocUnsafe(Math.max(0, Math.min(length, stats.size - offset)));
      return buffer.subarray(0, buffer.length && fs.readSync(fd, buffer, 0, buffer.length, offset));
    };
    return Buffer.concat(fields(wanted.map(read)));
  });
}

/** Needs no lock, journal or sync: whoever reads a cache checks it. */
export function cache(contents: [string, Uint8Array][]): void {
  for (const [file, bytes] of contents) {
    fs.mkdirSync(path.dirname(file), { recursive: true });
    replaceFile(file, bytes);
  }
}
