// The page: its frame, and which of the three sources it reads.

import { render } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { Context, useRoute } from "./hooks.ts";
import { PlanPage } from "./plan.tsx";
import { AllPlans, Memory, Search } from "./project.tsx";
import { Sidebar } from "./sidebar.tsx";
import { type Export, exported, live, type Source } from "./source.ts";
import { Welcome } from "./welcome.tsx";

const MODES = { live: "Live", export: "Exported copy", folder: "Read only" };

function App({ given }: { given?: Source }) {
  const [source, setSource] = useState(given);
  const [revision, setRevision] = useState(0);
  const [connected, setConnected] = useState(true);
  const route = useRoute();
  const main = useRef<HTMLElement>(null);
  const refresh = () => setRevision((count) => count + 1);
  useEffect(
    () =>
      source?.follow?.((isConnected) => {
        setConnected(isConnected);
        refresh();
      }),
    [source],
  );

  const [page, item] = route;
  const hasProject = source && source.mode !== "export";
  function view() {
    if (!source) return <Welcome onOpen={setSource} />;
    if (hasProject && page === "plans") return <AllPlans />;
    if (hasProject && page === "memory") return <Memory chosen={item} />;
    if (hasProject && page === "search") return <Search words={item ?? ""} />;
    return <PlanPage route={page === "plan" ? route.slice(1) : []} />;
  }

  return (
    <Context.Provider value={{ source: source ?? live, revision, refresh }}>
      <div class={hasProject ? "frame wide" : "frame"}>
        <header class="side">
          <button class="skip" onClick={() => main.current?.focus()}>
            Skip to content
          </button>
          <div class="brand">
            <svg viewBox="0 0 24 24" aria-hidden="true">
              <rect width="24" height="24" rx="7" />
              <path d="M6.5 12.5l3.5 3.5 7.5-8" />
            </svg>
            <strong class="grow">plankeep</strong>
            {source && (
              <span class="facts" role="status">
                {source.mode === "live" && <span class={connected ? "dot good" : "dot bad"} />}
                {connected ? MODES[source.mode] : "Offline"}
              </span>
            )}
          </div>
          {hasProject && <Sidebar route={route} />}
        </header>
        <main ref={main} tabIndex={-1}>
          {view()}
        </main>
      </div>
    </Context.Provider>
  );
}

const data = JSON.parse(document.getElementById("data")?.textContent ?? "null") as Export | "live" | null;
render(<App given={data === "live" ? live : data ? exported(data) : undefined} />, document.getElementById("app")!);
