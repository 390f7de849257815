// The command line.

import { existsSync, realpathSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";

const USAGE =
  "usage: bench <our skill folder> <peer checkout> <source tree> [--only <substring>] [--runs N] [--light-peer <checkout>]";

export interface Tool {
  name: "ours" | "peer";
  scripts: string;
}

export interface Options {
  ours: Tool;
  peer: Tool;
  /** planning-with-files. */
  lightPeer: string | undefined;
  tree: string;
  only: string;
  runs: number;
}

export interface Bench extends Options {
  /** The only folder that the benchmark writes to. */
  scratch: string;
}

export function parseOptions(args: string[]): Options {
  const { values, positionals } = parseArgs({
    args,
    allowPositionals: true,
    options: { only: { type: "string" }, runs: { type: "string" }, "light-peer": { type: "string" } },
  });
  const [skill, checkout, tree, ...surplus] = positionals;
  if (!skill || !checkout || !tree || surplus.length > 0) throw new Error(USAGE);
  const runs = Number(values.runs ?? 15);
  if (!Number.isInteger(runs) || runs < 1) throw new Error("--runs takes a whole number from 1");
  return {
    ours: tool("ours", join(skill, "scripts")),
    peer: tool("peer", join(checkout, "src", "scripts")),
    lightPeer: values["light-peer"] && realpathSync(values["light-peer"]),
    tree: realpathSync(tree),
    only: values.only ?? "",
    runs,
  };
}

export function isSelected(options: Options, name: string): boolean {
  return name.toLowerCase().includes(options.only.toLowerCase());
}

function tool(name: Tool["name"], scripts: string): Tool {
  if (!existsSync(join(scripts, "bootstrap.mjs"))) throw new Error(`no bootstrap.mjs in ${scripts}\n${USAGE}`);
  // The peer's scripts do nothing when reached through a symlink.
  return { name, scripts: realpathSync(scripts) };
}
