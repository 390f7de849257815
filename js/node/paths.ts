import path from "node:path";

/** The core writes paths with `/`, which Node accepts on every platform. */
export function corePath(native: string): string {
  return native.replaceAll(path.sep, "/");
}

export function shown(file: string): string {
  return corePath(path.relative(process.cwd(), file)) || ".";
}

export const LOCK = ".lock";
export const CLAIM_PREFIX = ".lock.";
export const JOURNAL = ".journal";
export const TEMP_SUFFIX = ".plankeep-tmp";

/** The shim's own short-lived files, which the core never sees. */
export function isHousekeeping(name: string): boolean {
  return name === JOURNAL || name === LOCK || name.startsWith(CLAIM_PREFIX) || name.endsWith(TEMP_SUFFIX);
}
