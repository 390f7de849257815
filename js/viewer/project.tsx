// The views that span the project: all plans, its memory, and search.

import { useState } from "preact/hooks";
import { link, useAnswer, useTitle } from "./hooks.ts";
import { Badge, Cards, Empty, stateTone, Trouble } from "./parts.tsx";
import type { Failure } from "./source.ts";

const PAGE = 100;

export function AllPlans({ error }: { error?: Failure }) {
  const { value: plans, error: listError } = useAnswer("plans");
  const [filter, setFilter] = useState("");
  const [limit, setLimit] = useState(PAGE);
  useTitle("All plans");
  const matching =
    plans?.filter(({ id, title, state }) => `${id} ${title} ${state}`.toLowerCase().includes(filter.toLowerCase())) ??
    [];
  return (
    <div class="content">
      <header class="heading">
        <h1>All plans {plans && <Badge>{plans.length}</Badge>}</h1>
      </header>
      <Trouble error={error ?? listError} />
      {plans?.length === 0 && (
        <Empty title="No plans in this folder">
          Start one with <code>plankeep new "the goal"</code>, or open the folder at the top of your project.
        </Empty>
      )}
      {plans && plans.length > 0 && (
        <div class="panel">
          <input
            type="search"
            aria-label="Filter plans"
            placeholder="Filter by goal, id or state"
            onInput={(event) => setFilter(event.currentTarget.value)}
          />
          <ul class="rows">
            {matching.slice(0, limit).map((plan) => (
              <li key={plan.id}>
                <span class="grow">
                  <a href={link("plan", plan.id)}>{plan.title}</a>
                  <small>{plan.fault ?? plan.id}</small>
                </span>
                {plan.active && <Badge>active</Badge>}
                <Badge tone={plan.fault ? "bad" : stateTone(plan.state)}>{plan.state}</Badge>
              </li>
            ))}
          </ul>
          {matching.length === 0 && <Empty title="No plan matches" />}
          {matching.length > limit && (
            <button onClick={() => setLimit(limit + 5 * PAGE)}>Show more of {matching.length}</button>
          )}
        </div>
      )}
    </div>
  );
}

export function Memory({ chosen }: { chosen?: string }) {
  const { value: cards, error } = useAnswer("memory");
  useTitle("Lessons and atlas");
  return (
    <div class="content">
      <header class="heading">
        <h1>Lessons and atlas</h1>
      </header>
      <Trouble error={error} />
      {cards?.length === 0 && (
        <Empty title="Nothing has been learned yet">Lessons and the map of the system grow as plans close.</Empty>
      )}
      {cards && <Cards cards={cards} base={["memory"]} chosen={chosen} />}
    </div>
  );
}

export function Search({ words }: { words: string }) {
  const { value: matches, error } = useAnswer("search", { text: words });
  useTitle(words);
  return (
    <div class="content">
      <header class="heading">
        <h1>Results for “{words}”</h1>
      </header>
      <Trouble error={error} />
      {matches?.length === 0 && <Empty title="Nothing matches">Try fewer or other words.</Empty>}
      {matches?.map((match) => (
        <article class="panel">
          <p class="facts">
            <Badge>{match.kind}</Badge>
            {match.plan ? (
              <a
                href={link("plan", match.plan, "files", match.path, String(match.line))}
              >{`${match.path}:${match.line}`}</a>
            ) : (
              `${match.path}:${match.line}`
            )}
          </p>
          <p>{match.text}</p>
        </article>
      ))}
    </div>
  );
}
