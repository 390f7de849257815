// Steps, with what was tried and what was changed.

import { link, useReveal } from "./hooks.ts";
import { Badge, Diff, Empty, Phrase, Prose, type Tone } from "./parts.tsx";
import type { PlanView, Status, StepView } from "./source.ts";
import { Timeline } from "./timeline.tsx";

export const STATUSES: Record<Status, [label: string, mark: string, tone: Tone]> = {
  pending: ["Pending", "", "plain"],
  in_progress: ["In progress", "", "active"],
  done: ["Done", "✓", "good"],
  failed: ["Failed", "✕", "bad"],
  blocked: ["Blocked", "!", "warn"],
  skipped: ["Skipped", "–", "plain"],
};

export function StepMark({ view: { step } }: { view: StepView }) {
  const [label, mark, tone] = STATUSES[step.status];
  return (
    <span class={`mark ${tone}`} role="img" aria-label={`${step.id}: ${label}`}>
      {mark || step.id}
    </span>
  );
}

export function StepBadges({ view: { step, attempts } }: { view: StepView }) {
  const failures = attempts.filter((attempt) => attempt.kind === "dead-end").length;
  return (
    <>
      {step.risk && step.risk !== "low" && <Badge tone={step.risk === "high" ? "bad" : "warn"}>{step.risk} risk</Badge>}
      {step.irreversible && <Badge tone="bad">irreversible</Badge>}
      {failures > 0 && <Badge tone="warn">{failures === 1 ? "1 failed try" : `${failures} failed tries`}</Badge>}
    </>
  );
}

interface Props {
  plan: PlanView;
  chosen?: string;
  onComment?: (about: string) => void;
}

export function Steps({ plan, chosen, onComment }: Props) {
  const revealed = useReveal<HTMLElement>(chosen);
  if (plan.steps.length === 0) return <Empty title="No steps yet">They appear once the plan is written.</Empty>;
  return plan.steps.map((view) => {
    const { step, changes, attempts, diff } = view;
    const isChosen = step.id === chosen;
    return (
      <article
        key={step.id}
        class={isChosen ? "panel step chosen" : "panel step"}
        ref={isChosen ? revealed : undefined}
      >
        <header>
          <StepMark view={view} />
          <h2>
            <Phrase html={view.title} />
          </h2>
          <StepBadges view={view} />
          {onComment && (
            <button
              class="small"
              aria-label={`Comment on step ${step.id}`}
              onClick={() => onComment(`step ${step.id}`)}
            >
              Comment
            </button>
          )}
        </header>
        <p class="facts">
          <a href={link("plan", plan.id, "steps", step.id)}>Step {step.id}</a>
          <span>{STATUSES[step.status][0]}</span>
          {step.deps.length > 0 && <span>Needs</span>}
          {step.deps.map((id) => (
            <a href={link("plan", plan.id, "steps", id)}>step {id}</a>
          ))}
          {view.proof && <Phrase html={view.proof} />}
        </p>
        <Prose html={view.body} />
        {attempts.length > 0 && <Timeline events={attempts} />}
        {changes.length > 0 && (
          <ul class="edits">
            {changes.map((edit) => (
              <li>
                <code>{edit.commit}</code>
                <span class="grow">{edit.path}</span>
                <span class="quiet">{edit.operation}</span>
              </li>
            ))}
          </ul>
        )}
        {diff.length > 0 && (
          <details open={isChosen}>
            <summary>Diff</summary>
            <Diff lines={diff} />
          </details>
        )}
        {view.output && (
          <details>
            <summary>Check output</summary>
            <pre>{view.output}</pre>
          </details>
        )}
      </article>
    );
  });
}
