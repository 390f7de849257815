// Answers questions about many files at once, so that their contents need not cross into the core.

import fs from "node:fs";
import type { Query } from "./engine.ts";
import { unless, withFile } from "./system.ts";

const CHUNK = 1 << 20;
const OWNER_EXECUTES = 0o100;
const PASS_OVER = ["EACCES", "EPERM", "ENOENT", "ENOTDIR", "ENAMETOOLONG", "EINVAL", "ELOOP"];

export function sortedEntries(dir: string): fs.Dirent[] {
  return fs.readdirSync(dir, { withFileTypes: true }).sort((a, b) => (a.name < b.name ? -1 : 1));
}

/** The regular files under `root`. Links are not followed. */
export function walk(root: string, skip: string[], prefix = ""): string[] {
  return (unless(PASS_OVER, () => sortedEntries(`${root}/${prefix}`)) ?? []).flatMap((entry) => {
    const name = prefix + entry.name;
    if (!entry.isDirectory()) return entry.isFile() ? [name] : [];
    return skip.includes(entry.name) || skip.includes(`/${name}`) ? [] : walk(root, skip, `${name}/`);
  });
}

export function scan(root: string, word: string, skip: string[]): string[] {
  const [wanted, buffer] = [Buffer.from(word), Buffer.allocUnsafe(CHUNK)];
  const holds = (file: string) => withFile(`${root}/${file}`, "r", (fd) => isTextWith(fd, wanted, buffer));
  return walk(root, skip).filter((file) => unless(PASS_OVER, () => holds(file)));
}

function isTextWith(fd: number, word: Buffer, buffer: Buffer): boolean {
  for (let position = 0; ; position += buffer.length - word.length) {
    const chunk = buffer.subarray(0, fs.readSync(fd, buffer, 0, buffer.length, position));
    if (position === 0 && chunk.subarray(0, 8000).includes(0)) return false;
    if (chunk.includes(word)) return true;
    if (chunk.length < buffer.length) return false;
  }
}

export function digests({ root, paths, staged, prefixes }: Extract<Query, { kind: "digests" }>): string[] {
  const { createHash } = require("node:crypto") as typeof import("node:crypto");
  const [buffer, stagedBytes] = [Buffer.allocUnsafe(CHUNK), new Map(staged)];
  const digestOf = (file: string, bytes?: Uint8Array) => {
    const stats = fs.lstatSync(file, { throwIfNoEntry: !bytes });
    const kind = stats?.isFile() === false ? "other" : (stats?.mode ?? 0) & OWNER_EXECUTES ? "executable" : "file";
    const hash = createHash("sha1").update(prefixes[kind]);
    if (bytes && stats?.isFile() !== false) return hash.update(bytes).digest("hex");
    if (stats?.isSymbolicLink()) hash.update(fs.readlinkSync(file));
    if (stats?.isFile()) {
      withFile(file, "r", (fd) => {
        for (let count; (count = fs.readSync(fd, buffer)) > 0;) hash.update(buffer.subarray(0, count));
      });
    }
    return hash.digest("hex");
  };
  return paths.map((file) => unless(PASS_OVER, () => digestOf(`${root}/${file}`, stagedBytes.get(file))) ?? "");
}
