// Answers that carry many files in one run of bytes, laid out as src/world/batch.rs says, and the writing of caches.

import fs from "node:fs";
import path from "node:path";
import { corePath } from "./paths.ts";
import { realPath, realPathCache } from "./real-paths.ts";
import { codeOf, replaceFile, requireWithinLimit, withFile } from "./system.ts";
import { sortedEntries } from "./trees.ts";

const IF_PRESENT = { throwIfNoEntry: false } as const;
const STAMP_BYTES = 24;

function putStamp(view: DataView, at: number, stats: fs.Stats | undefined): void {
  view.setFloat64(at, stats ? stats.size : -1, true);
  view.setFloat64(at + 8, stats ? stats.mtimeMs : 0, true);
  view.setFloat64(at + 16, stats ? stats.ctimeMs : 0, true);
}

function list(paths: string): string[] {
  return paths.split("\0").slice(0, -1);
}

export function stamps(root: string, paths: Uint8Array): Buffer {
  const names = list(new TextDecoder().decode(paths));
  // The system looks up each folder of a path, and there are thousands of paths.
  const prefix = root === corePath(process.cwd()) ? "" : `${root}/`;
  const view = new DataView(new ArrayBuffer(names.length * STAMP_BYTES));
  names.forEach((name, position) => {
    try {
      putStamp(view, position * STAMP_BYTES, fs.statSync(prefix + name, IF_PRESENT));
    } catch (error) {
      if (!codeOf(error)) throw error;
      putStamp(view, position * STAMP_BYTES, undefined);
    }
  });
  return Buffer.from(view.buffer);
}

export function files(root: string, paths: string, suffix: string, limit: number): Buffer {
  const [out, realPathOf] = [new FieldWriter(), realPathCache()];
  const add = (name: string, mayList: boolean) => {
    const [file, start] = [`${root}/${name}`, out.length];
    let [stats, inside]: [fs.Stats | undefined, string[]] = [undefined, []];
    const begin = (real: string, code: string) => {
      out.length = start;
      out.putStamp(stats);
      for (const text of [name, real === file ? "" : real, code]) out.putText(text);
    };
    const withoutContents = (code: string) => {
      begin(file, code);
      out.putText("");
    };
    try {
      // The stamp is taken first, so that a change during the read shows in the next one.
      const own = fs.lstatSync(file, IF_PRESENT);
      stats = own?.isSymbolicLink() ? fs.statSync(file, IF_PRESENT) : own;
      if (stats?.isFile() && stats.size <= limit) {
        begin(own === stats ? realPathOf(file) : realPath(file), "");
        // Bytes that were appended after the stamp was taken are left for the next read.
        const { size } = stats;
        withFile(file, "r", (fd) => out.putSpan(fd, 0, size));
      } else if (stats?.isDirectory() && mayList) {
        inside = sortedEntries(file).map((entry) => entry.name);
        withoutContents("");
      } else withoutContents(!stats ? "" : stats.isFile() ? "EFBIG" : "EISDIR");
    } catch (error) {
      const code = codeOf(error);
      if (!code) throw error;
      withoutContents(code === "ENOTDIR" ? "" : code);
    }
    for (const inner of inside) if (inner.endsWith(suffix)) add(`${name}/${inner}`, false);
  };
  for (const name of list(paths)) add(name, !name.endsWith(suffix));
  return out.written();
}

/** Fields written one after another into one buffer, since a buffer for each keeps the garbage collector busy. */
class FieldWriter {
  private bytes = Buffer.allocUnsafeSlow(1 << 20);
  private view = new DataView(this.bytes.buffer);
  length = 0;

  putStamp(stats: fs.Stats | undefined): void {
    this.reserve(STAMP_BYTES);
    putStamp(this.view, this.length, stats);
    this.length += STAMP_BYTES;
  }

  putText(text: string): void {
    this.reserve(4 + 3 * text.length);
    this.endField(text ? this.bytes.write(text, this.length + 4) : 0);
  }

  putSpan(fd: number, offset: number, length: number): void {
    this.reserve(4 + length);
    this.endField(length && fs.readSync(fd, this.bytes, this.length + 4, length, offset));
  }

  written(): Buffer {
    return this.bytes.subarray(0, this.length);
  }

  private endField(length: number): void {
    this.view.setUint32(this.length, length, true);
    this.length += 4 + length;
  }

  private reserve(more: number): void {
    requireWithinLimit(this.length + more);
    if (this.length + more <= this.bytes.length) return;
    const larger = Buffer.allocUnsafeSlow(2 * (this.length + more));
    this.bytes.copy(larger, 0, 0, this.length);
    [this.bytes, this.view] = [larger, new DataView(larger.buffer)];
  }
}

export function spans(file: string, wanted: [number, number][]): Buffer {
  const stats = fs.statSync(file, IF_PRESENT);
  if (!stats?.isFile()) return Buffer.of();
  const out = new FieldWriter();
  withFile(file, "r", (fd) => {
    for (const [offset, length] of wanted) out.putSpan(fd, offset, Math.max(0, Math.min(length, stats.size - offset)));
  });
  return out.written();
}

/** Needs no lock, journal or sync: whoever reads a cache checks it. */
export function cache(contents: [string, Uint8Array][]): void {
  for (const [file, bytes] of contents) {
    fs.mkdirSync(path.dirname(file), { recursive: true });
    replaceFile(file, bytes);
  }
}
