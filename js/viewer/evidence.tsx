// Success criteria, and how each is known to hold.

import { Badge, Empty, Phrase, Time, type Tone } from "./parts.tsx";
import type { CriterionView, PlanView } from "./source.ts";

const TONES: Record<string, Tone> = { PASS: "good", FAIL: "bad", STALE: "warn", WAIVED: "warn" };

export function CriterionBadges({ criterion: { method, result, flaky } }: { criterion: CriterionView }) {
  return (
    <>
      {method && method !== "waived" && <Badge>{method}</Badge>}
      {flaky && <Badge tone="warn">flaky</Badge>}
      <Badge tone={TONES[result]}>{result.toLowerCase()}</Badge>
    </>
  );
}

export function Evidence({ plan }: { plan: PlanView }) {
  if (plan.criteria.length === 0) {
    return <Empty title="No success criteria">The check that proved a step is shown under Steps.</Empty>;
  }
  return plan.criteria.map((criterion) => (
    <article key={criterion.number} class="panel">
      <header>
        <h2>
          {criterion.number}. <Phrase html={criterion.text} />
        </h2>
        <CriterionBadges criterion={criterion} />
      </header>
      <p class="facts">
        <Phrase html={criterion.how} /> <Time value={criterion.time} />
      </p>
      {criterion.caveat && <p class="caveat">{criterion.caveat}</p>}
      {criterion.output && (
        <details>
          <summary>Check output</summary>
          <pre>{criterion.output}</pre>
        </details>
      )}
    </article>
  ));
}
