// One plan: its heading, its views, and the review beside them.

import { useContext, useEffect, useState } from "preact/hooks";
import { Evidence } from "./evidence.tsx";
import { Files } from "./files.tsx";
import { Context, link, useAnswer, useTitle } from "./hooks.ts";
import { Overview } from "./overview.tsx";
import { Badge, Cards, Diff, Empty, Panel, Phrase, Prose, stateTone, Trouble } from "./parts.tsx";
import { AllPlans } from "./project.tsx";
import { Review, SelectionButton, type Subject } from "./review.tsx";
import type { Failure, PlanView } from "./source.ts";
import { Steps } from "./steps.tsx";
import { Timeline } from "./timeline.tsx";

export function PlanPage({ route: [id, tab = "overview", ...item] }: { route: string[] }) {
  const { value: plan, error } = useAnswer("plan", { plan: id });
  // The address then names the plan, so that the page stays on it when another becomes active.
  useEffect(() => void (!id && plan && location.replace(link("plan", plan.id))), [plan]);
  if (plan) return <Plan key={plan.id} plan={plan} tab={tab} item={item} error={error} />;
  if (plan === undefined && !error) return <p class="content quiet">Reading the plan…</p>;
  return <AllPlans error={error} />;
}

function Plan({ plan, tab, item, error }: { plan: PlanView; tab: string; item: string[]; error?: Failure }) {
  const isReviewed = useContext(Context).source.mode === "live" && !plan.closed;
  const problems = useAnswer("problems", { plan: plan.id });
  const [subject, setSubject] = useState<Subject>();
  useTitle(`${plan.need.yours ? "● " : ""}${plan.title}`);

  const base = ["plan", plan.id, tab];
  const onComment = isReviewed ? (about: string) => setSubject({ about }) : undefined;
  const faults = problems.value?.filter((problem) => problem.severity !== "info").length ?? 0;
  const views = [
    { name: "overview", label: "Overview", show: () => <Overview plan={plan} /> },
    {
      name: "text",
      label: "Plan",
      show: () =>
        plan.text ? (
          <div class="panel">
            <Prose html={plan.text} />
          </div>
        ) : (
          <Empty title="Nothing is written yet" />
        ),
    },
    { name: "steps", label: "Steps", show: () => <Steps plan={plan} chosen={item[0]} onComment={onComment} /> },
    { name: "evidence", label: "Evidence", show: () => <Evidence plan={plan} /> },
    {
      name: "findings",
      label: "Findings",
      show: () => (
        <>
          {plan.corrections.length > 0 && (
            <Panel title="Corrections">
              {plan.corrections.map((html) => (
                <p class="caveat">
                  <Phrase html={html} />
                </p>
              ))}
            </Panel>
          )}
          <Cards cards={plan.findings} base={base} chosen={item[0]} />
          {plan.findings.length === 0 && (
            <Empty title="No findings yet">What the agent learns while exploring goes here.</Empty>
          )}
        </>
      ),
    },
    {
      name: "decisions",
      label: "Decisions",
      show: () =>
        plan.decisions.length > 0 ? (
          <Cards cards={plan.decisions} base={base} chosen={item[0]} />
        ) : (
          <Empty title="No decisions yet">Each choice is kept here with what it costs.</Empty>
        ),
    },
    {
      name: "timeline",
      label: "Timeline",
      show: () =>
        plan.timeline.length > 0 ? (
          <div class="panel">
            <Timeline events={plan.timeline} />
          </div>
        ) : (
          <Empty title="Nothing is on record yet" />
        ),
    },
    {
      name: "changes",
      label: "Changes",
      show: () =>
        plan.comparisons.length > 0 ? (
          plan.comparisons.map(({ title, lines }) => (
            <Panel title={title}>
              <Diff lines={lines} />
            </Panel>
          ))
        ) : (
          <Empty title="There is one version so far">
            Changes after an approval, a comment or a review round are shown here.
          </Empty>
        ),
    },
    { name: "files", label: "Files", count: faults, show: () => <Files plan={plan} problems={problems} item={item} /> },
  ];

  return (
    <div class={isReviewed ? "plan reviewed" : "plan"}>
      <div class="content">
        <header class="heading">
          <p class="facts">
            <Badge tone={stateTone(plan.state)}>{plan.state}</Badge>
            <span>{plan.kind}</span>
            {plan.iteration > 0 && <span>Iteration {plan.iteration}</span>}
            <span>{plan.id}</span>
          </p>
          <h1>{plan.title}</h1>
          {isReviewed && (
            <button class="small to-review" onClick={() => setSubject({})}>
              Review this plan
            </button>
          )}
        </header>
        <nav class="tabs" aria-label="Views of the plan">
          {views.map(({ name, label, count }) => (
            <a href={link("plan", plan.id, name)} aria-current={name === tab ? "page" : undefined}>
              {label} {count ? <Badge tone="warn">{count}</Badge> : null}
            </a>
          ))}
        </nav>
        <Trouble error={error} />
        <div key={tab}>{views.find(({ name }) => name === tab)?.show() ?? <Empty title="There is no such view" />}</div>
      </div>
      {isReviewed && <SelectionButton onComment={(quote) => setSubject({ quote })} />}
      {isReviewed && <Review plan={plan} subject={subject} setSubject={setSubject} />}
    </div>
  );
}
