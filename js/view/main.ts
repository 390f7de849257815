// view.cjs: serves the page, or writes it to a file.

import { spawn } from "node:child_process";
import fs from "node:fs";
import type { call } from "../node/calls.ts";
import type { Action, Answer } from "../node/engine.ts";
import { onPath, replaceFile } from "../node/system.ts";
import { serve } from "./server.ts";

type View = Extract<Action, { kind: "serve" | "export" }>;

const ENGINE = /(?<=<script id="engine" type="text\/plain">)[^<]*/;
const DATA = /(?<=<script id="data" type="application\/json">)[^<]*/;

/** The page with its data in it. It then has no use for the engine, which is most of its size. */
function page(json: string): string {
  const template = fs.readFileSync(`${__dirname}/viewer.html`, "utf8");
  return template.replace(ENGINE, "").replace(DATA, () => json.replaceAll("<", "\\u003c"));
}

export async function view(action: View, engine: typeof call): Promise<Answer> {
  if (action.kind === "export") {
    replaceFile(action.path, page(action.data));
    return ["settled"];
  }
  const ask = (question: string) => engine("page", [question, action.plan, ""], { cwd: action.cwd, input: "" });
  const url = await serve(page('"live"'), action.port, ask);
  console.log(action.announcement.replace("{url}", url));
  if (action.open) openBrowser(url);
  // It serves until it is stopped.
  return new Promise(() => {});
}

function openBrowser(url: string): void {
  const openers: Record<string, string[]> = { darwin: ["open"], win32: ["rundll32", "url.dll,FileProtocolHandler"] };
  const [program = "xdg-open", ...args] = openers[process.platform] ?? [];
  spawn(onPath(program) ?? program, [...args, url], { stdio: "ignore", detached: true })
    .on("error", () => console.error(`WARNING: cannot start ${program}. Open the address yourself.`))
    .unref();
}
