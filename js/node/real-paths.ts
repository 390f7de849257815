// Where paths lead.

import fs from "node:fs";
import { corePath } from "./paths.ts";

export function realPath(file: string): string {
  // The native call also expands short names and mapped drives on Windows, which the working folder does not.
  return corePath(process.platform === "linux" ? fs.realpathSync.native(file) : fs.realpathSync(file));
}

/** A `realPath` for files that are not links, which resolves each folder only once. Use it for one batch of reads. */
export function realPathCache(): (file: string) => string {
  const folders = new Map<string, string>();
  return (file) => {
    const folder = file.slice(0, file.lastIndexOf("/") + 1);
    const real = folders.get(folder) ?? realPath(folder).replace(/\/?$/, "/");
    folders.set(folder, real);
    return real + file.slice(folder.length);
  };
}
