// Finds Chromium for the tests and the benchmark. Run by itself, it fails if there is none.

import fs from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

function executable() {
  const folders = (process.env.PATH ?? "").split(path.delimiter);
  const onPath = ["chromium", "chromium-browser", "google-chrome"].flatMap((name) =>
    folders.map((folder) => path.join(folder, name)),
  );
  return [process.env.CHROMIUM, ...onPath, chromium.executablePath()].find((file) => file && fs.existsSync(file));
}

export function launch() {
  return chromium.launch({ executablePath: executable(), args: ["--disable-gpu", "--disable-quic"] });
}

if (process.argv[1] === fileURLToPath(import.meta.url) && !executable()) process.exitCode = 1;
