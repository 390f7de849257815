// Assertions on what the scripts print.
import assert from "node:assert/strict";

export const TIMESTAMP = String.raw`\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ`;
export const BANNER = /^ {2}\S.* v\d+\.\d+\.\d+ — \S.*$/;

const shown = (result) => `exit ${result.code}\n${result.stdout.slice(0, 4000)}${result.stderr.slice(0, 4000)}`;

export const lines = (text) => text.replace(/\r?\n$/, "").split(/\r?\n/);
export const count = (text, part) => text.split(part).length - 1;
export const headings = (text) =>
  lines(text)
    .filter((line) => line.startsWith("## "))
    .map((line) => line.slice(3));

/** `text` holds every part, each a literal or a pattern. */
export function has(text, ...parts) {
  for (const part of parts) {
    if (part instanceof RegExp) assert.match(text, part);
    else assert.ok(text.includes(part), `expected ${JSON.stringify(part)} in:\n${text.slice(0, 4000)}`);
  }
}

export function lacks(text, ...parts) {
  for (const part of parts) {
    if (part instanceof RegExp) assert.doesNotMatch(text, part);
    else assert.ok(!text.includes(part), `did not expect ${JSON.stringify(part)} in:\n${text.slice(0, 4000)}`);
  }
}

/** Exit 0 with `parts` on stdout, which is returned. */
export function ok(result, ...parts) {
  assert.equal(result.code, 0, shown(result));
  has(result.stdout, ...parts);
  return result.stdout;
}

/** Exit 1 with an `ERROR:` that holds `parts`, and no stack trace. */
export function refused(result, ...parts) {
  assert.equal(result.code, 1, shown(result));
  has(result.stderr, /^ERROR: /m, ...parts);
  lacks(result.stderr, /^\s+at .*:\d+/m);
}

export function refusedInOneLine(result, ...parts) {
  refused(result, ...parts);
  assert.equal(lines(result.stderr).length, 1, shown(result));
}

/** The whole answer of `--pre-step`. */
export function gateSays(result, line) {
  assert.deepEqual([result.stdout, result.code], [`${line}\n`, line === "GATE:PASS" ? 0 : 2], shown(result));
}

/** The validator's report as `{ severity, slug, message }`, once its summary and exit code agree with it. */
export function issues(result) {
  const found = [...result.stdout.matchAll(/^ {2}(ERROR|WARN |INFO ) \[([a-z-]+)\]: (.*(?:\n {4}.*)*)/gm)].map(
    ([, severity, slug, message]) => ({ severity: severity.trim(), slug, message }),
  );
  const [errors, warnings, infos] = ["ERROR", "WARN", "INFO"].map(
    (severity) => found.filter((issue) => issue.severity === severity).length,
  );
  const summary = `\nSummary: ${errors} error(s), ${warnings} warning(s), ${infos} info(s)\n`;
  assert.ok(found.length ? result.stdout.endsWith(summary) : result.stdout.startsWith("PASS: "), shown(result));
  assert.equal(result.code, errors ? 1 : 0, shown(result));
  return found;
}

/** The report is exactly `expected`, in order. Each is `["ERROR slug", ...parts of the message]`. */
export function reports(result, ...expected) {
  matchIssues(result, issues(result), expected);
}

/** As `reports`, but only for the issues with `slug`. */
export function reportsUnder(slug, result, ...expected) {
  matchIssues(
    result,
    issues(result).filter((issue) => issue.slug === slug),
    expected,
  );
}

export function clean(result) {
  reports(result);
}

/** The sorted `path:line` of each anchor reported under `slug`. */
export function places(result, slug = "anchor-unknown-plan") {
  const reported = issues(result).filter((issue) => issue.slug === slug);
  return reported.map((issue) => issue.message.match(/^.*?:\d+/)[0]).sort();
}

function matchIssues(result, found, expected) {
  const kinds = expected.map(([kind]) => kind);
  const message = `expected [${kinds.join(", ")}], got ${shown(result)}`;
  assert.deepEqual(
    found.map(({ severity, slug }) => `${severity} ${slug}`),
    kinds,
    message,
  );
  expected.forEach(([, ...parts], index) => has(found[index].message, ...parts));
}
