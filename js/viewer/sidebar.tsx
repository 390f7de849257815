// The way to every plan, and to search.

import { useEffect, useRef } from "preact/hooks";
import { link, useAnswer } from "./hooks.ts";
import { stateTone } from "./parts.tsx";

const RECENT = 12;

export function Sidebar({ route: [page, id] }: { route: string[] }) {
  const search = useRef<HTMLInputElement>(null);
  useEffect(() => {
    const jump = (event: KeyboardEvent) => {
      if (event.key !== "/" || (event.target as Element).matches("input, textarea")) return;
      event.preventDefault();
      search.current?.focus();
    };
    addEventListener("keydown", jump);
    return () => removeEventListener("keydown", jump);
  }, []);
  const submit = (event: Event) => {
    event.preventDefault();
    const words = search.current?.value.trim();
    if (words) location.hash = link("search", words);
  };
  return (
    <nav aria-label="Project">
      <form role="search" onSubmit={submit}>
        <input ref={search} type="search" aria-label="Search all plans" placeholder="Search" aria-keyshortcuts="/" />
      </form>
      <a href={link("plans")} aria-current={page === "plans" ? "page" : undefined}>
        All plans
      </a>
      <a href={link("memory")} aria-current={page === "memory" ? "page" : undefined}>
        Lessons and atlas
      </a>
      {/* Once the address is settled, so that the first plan does not wait for a thousand others. */}
      {page && <Recent chosen={page === "plan" ? id : undefined} />}
    </nav>
  );
}

function Recent({ chosen }: { chosen?: string }) {
  const { value: plans = [] } = useAnswer("plans");
  return (
    <div class="recent">
      {plans.length > 0 && <p class="eyebrow">Recent</p>}
      {plans.slice(0, RECENT).map((plan) => (
        <a key={plan.id} href={link("plan", plan.id)} aria-current={plan.id === chosen ? "page" : undefined}>
          <span class={`dot ${plan.fault ? "bad" : stateTone(plan.state)}`} role="img" aria-label={plan.state} />
          <span class="clipped">{plan.title}</span>
        </a>
      ))}
    </div>
  );
}
