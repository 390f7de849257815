// The first screen: where the plan stands, and what it needs from the reader.

import { Diagram } from "./diagram.tsx";
import { CriterionBadges } from "./evidence.tsx";
import { link } from "./hooks.ts";
import { Panel, Phrase } from "./parts.tsx";
import type { PlanView } from "./source.ts";
import { StepBadges, StepMark, STATUSES } from "./steps.tsx";
import { Timeline } from "./timeline.tsx";

export function Overview({ plan }: { plan: PlanView }) {
  const { need, steps, criteria, timeline } = plan;
  const to = (...rest: string[]) => link("plan", plan.id, ...rest);
  const done = steps.filter(({ step }) => step.status === "done" || step.status === "skipped").length;
  const met = criteria.filter(({ result }) => result === "PASS").length;
  return (
    <>
      <section class={need.yours ? "need yours" : "need"}>
        <div class="grow">
          <p class="eyebrow">{need.yours ? "Needs you" : "Needs nothing from you"}</p>
          <h2>{need.title}</h2>
          <p>
            <Phrase html={need.detail} />
          </p>
        </div>
        {need.see && (
          <a class="button primary" href={to(need.see)}>
            See the {need.see === "text" ? "plan" : need.see}
          </a>
        )}
      </section>
      {plan.run.length > 0 && (
        <Panel title="Unattended run">
          <ul class="rows">
            {plan.run.map((line) => (
              <li>{line}</li>
            ))}
          </ul>
        </Panel>
      )}
      <Panel title="Path" aside={<a href={to("timeline")}>Timeline</a>}>
        <Diagram plan={plan} />
      </Panel>
      {steps.length > 0 && (
        <Panel title="Steps" aside={<span class="quiet">{`${done} of ${steps.length} finished`}</span>}>
          <div class="progress" aria-hidden="true">
            {steps.map(({ step }) => (
              <span class={STATUSES[step.status][2]} />
            ))}
          </div>
          <ul class="rows">
            {steps.map((view) => (
              <li key={view.step.id}>
                <StepMark view={view} />
                <span class="grow">
                  <Phrase html={view.title} />
                </span>
                <span class="badges">
                  <StepBadges view={view} />
                </span>
                <a class="quiet" href={to("steps", view.step.id)} aria-label={`Open step ${view.step.id}`}>
                  ›
                </a>
              </li>
            ))}
          </ul>
        </Panel>
      )}
      {criteria.length > 0 && (
        <Panel title="Success criteria" aside={<a href={to("evidence")}>{`${met} of ${criteria.length} met`}</a>}>
          <ul class="rows">
            {criteria.map((criterion) => (
              <li>
                <span class="grow">
                  <Phrase html={criterion.text} />
                </span>
                <CriterionBadges criterion={criterion} />
              </li>
            ))}
          </ul>
        </Panel>
      )}
      {timeline.length > 0 && (
        <Panel title="Latest">
          <Timeline events={timeline.slice(-4)} />
        </Panel>
      )}
    </>
  );
}
