// Checks that our speed on the source tree does not come from missing anchors.

import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { runOnce } from "./measure.ts";
import { type Bench, isSelected, type Tool } from "./options.ts";
import { Project } from "./project.ts";
import { VALIDATE } from "./rows.ts";
import { givenTree } from "./trees.ts";

const REPORT = /\[anchor-(?:badprefix|unknown-plan|unqualified|orphan)\]: (.+?:\d+)(.*)/g;
const QUALIFIED_ID = /plan[-_][\w-]+\/D-\d{3,}/;
const SHOWN = 5;

interface Anchor {
  /** `path:line` */
  place: string;
  /** `<plan-id>/D-NNN`, if the report has one. */
  id: string | undefined;
}

/** Returns whether it was selected. */
export function anchorParity(bench: Bench): boolean {
  if (!isSelected(bench, "anchor parity, source tree")) return false;
  const listed = manifestIds(bench.tree);
  const peer = reportedAnchors(bench, bench.peer);
  const ours = places(reportedAnchors(bench, bench.ours));
  // The peer predates ANCHORS.md, so it reports anchors that the manifest resolves.
  const due = places(peer.filter(({ id }) => !id || !listed.has(id)));
  const missed = [...due].filter((place) => !ours.has(place));
  const examples = missed.slice(0, SHOWN).map((place) => `\`${place}\``);
  console.log(
    `\nAnchor parity: the peer reports ${places(peer).size} anchors, ${due.size} of them not in plans/ANCHORS.md. ` +
      `We report ${ours.size}, and miss ${missed.length} of those ${due.size}` +
      (missed.length > 0 ? `, starting with ${examples.join(", ")}.` : "."),
  );
  return true;
}

function reportedAnchors(bench: Bench, tool: Tool): Anchor[] {
  const project = new Project(bench, tool);
  givenTree(project);
  const { stdout } = runOnce({ project, command: VALIDATE });
  project.clear();
  return [...stdout.matchAll(REPORT)].map(([, place = "", rest = ""]) => ({ place, id: QUALIFIED_ID.exec(rest)?.[0] }));
}

function manifestIds(tree: string): Set<string> {
  const path = join(tree, "plans", "ANCHORS.md");
  const manifest = existsSync(path) ? readFileSync(path, "utf8") : "";
  return new Set(manifest.match(new RegExp(`^${QUALIFIED_ID.source}`, "gm")));
}

function places(anchors: Anchor[]): Set<string> {
  return new Set(anchors.map(({ place }) => place));
}
