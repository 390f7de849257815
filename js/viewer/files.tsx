// A plan's files, with the validator's diagnostics at their lines.

import { type Asked, link, useAnswer, useReveal } from "./hooks.ts";
import { Badge, Panel, Prose, Trouble } from "./parts.tsx";
import type { Diagnostic, PlanView } from "./source.ts";

/** Around the chosen line. A changelog can have a hundred thousand. */
const LINES_SHOWN = 3000;

function Problem({ problem }: { problem: Diagnostic }) {
  const tone = ({ error: "bad", warning: "warn", info: "plain" } as const)[problem.severity];
  return (
    <span class="problem">
      <Badge tone={tone}>{problem.severity}</Badge> {problem.message} <span class="quiet">{problem.hint}</span>
    </span>
  );
}

export function Files({ plan, problems, item }: { plan: PlanView; problems: Asked<Diagnostic[]>; item: string[] }) {
  const [path, line] = item;
  if (path) return <FilePage key={path} plan={plan} path={path} line={Number(line)} problems={problems.value ?? []} />;
  const to = (...rest: string[]) => link("plan", plan.id, "files", ...rest);
  return (
    <>
      <Panel title="Diagnostics">
        <Trouble error={problems.error} />
        {problems.value?.length === 0 && <p class="quiet">The validator finds nothing wrong.</p>}
        <ul class="rows stacked">
          {problems.value?.map((problem) => {
            const place = `${problem.file}:${problem.line}`;
            return (
              <li>
                <Problem problem={problem} />
                {plan.files.includes(problem.file) ? (
                  <a href={to(problem.file, String(problem.line))}>{place}</a>
                ) : (
                  <code>{place}</code>
                )}
              </li>
            );
          })}
        </ul>
      </Panel>
      <Panel title="Files">
        <ul class="rows">
          {plan.files.map((file) => (
            <li>
              <a href={to(file)}>{file}</a>
            </li>
          ))}
        </ul>
      </Panel>
    </>
  );
}

function FilePage({
  plan,
  path,
  line,
  problems,
}: {
  plan: PlanView;
  path: string;
  line: number;
  problems: Diagnostic[];
}) {
  const { value: file, error } = useAnswer("file", { plan: plan.id, path });
  const revealed = useReveal<HTMLDivElement>(file && line > 1 && line);
  if (!file) return <Trouble error={error} />;
  const base = link("plan", plan.id, "files", path);
  const other = line ? <a href={base}>Formatted</a> : <a href={`${base}/1`}>Source</a>;
  const first = Math.max(0, (line || 1) - LINES_SHOWN / 2);
  const last = Math.min(file.lines.length, first + LINES_SHOWN);
  return (
    <Panel title={path} aside={other}>
      {line ? (
        <div class="source">
          {first > 0 && <a href={`${base}/${first}`}>Earlier lines</a>}
          {file.lines.slice(first, last).map((text, index) => {
            const number = first + index + 1;
            const here = problems.filter((problem) => problem.file === path && problem.line === number);
            return (
              <div
                data-line={number}
                class={number === line ? "chosen" : ""}
                ref={number === line ? revealed : undefined}
              >
                <span>
                  {text}
                  {here.map((problem) => (
                    <Problem problem={problem} />
                  ))}
                </span>
              </div>
            );
          })}
          {last < file.lines.length && <a href={`${base}/${last}`}>Later lines</a>}
        </div>
      ) : (
        <Prose html={file.html} />
      )}
    </Panel>
  );
}
