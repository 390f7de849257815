// The page's two inputs: its address, and its source's answers.

import { createContext } from "preact";
import { useContext, useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { type Answers, type Failure, live, type Question, type Source } from "./source.ts";

/** `revision` goes up when the files have changed. */
export const Context = createContext<{ source: Source; revision: number; refresh: () => void }>({
  source: live,
  revision: 0,
  refresh() {},
});

export function link(...parts: string[]): string {
  return `#/${parts.map(encodeURIComponent).join("/")}`;
}

function currentRoute(): string[] {
  try {
    return location.hash.split("/").slice(1).map(decodeURIComponent);
  } catch {
    return [];
  }
}

export function useRoute(): string[] {
  const [route, setRoute] = useState(currentRoute);
  useLayoutEffect(() => {
    const update = () => setRoute(currentRoute());
    addEventListener("hashchange", update);
    return () => removeEventListener("hashchange", update);
  }, []);
  return route;
}

export interface Asked<T> {
  value?: T;
  error?: Failure;
}

/** An answer stays until the next one comes, and beside a failure to refresh it, so that nothing on screen jumps. */
export function useAnswer<T extends Question["topic"]>(
  topic: T,
  rest: Omit<Question, "topic"> = {},
): Asked<Answers[T]> {
  const { source, revision } = useContext(Context);
  const [asked, setAsked] = useState<Asked<Answers[T]> & { key?: string }>({});
  const key = JSON.stringify(rest);
  const latest = useRef({ key, queue: Promise.resolve(), turn: 0 }).current;
  useLayoutEffect(() => {
    const turn = ++latest.turn;
    latest.key = key;
    // One at a time, so that a burst of changes costs two questions.
    latest.queue = latest.queue.then(async () => {
      if (turn !== latest.turn) return;
      const result = await source.ask({ topic, ...rest }).catch((error: unknown) => ({
        ok: false as const,
        error: { kind: "bug" as const, message: String(error), hint: "Reload the page." },
      }));
      if (key !== latest.key) return;
      if (result.ok) setAsked({ key, value: result.value as Answers[T] });
      else setAsked((before) => ({ key, value: before.key === key ? before.value : undefined, error: result.error }));
    });
  }, [source, revision, topic, key]);
  return asked;
}

export function useTitle(title: string): void {
  useEffect(() => void (document.title = `${title} · plankeep`), [title]);
}

/** Brings the element that a link names into view, once. */
export function useReveal<T extends HTMLElement>(wanted: unknown) {
  const element = useRef<T>(null);
  useEffect(() => {
    if (wanted) element.current?.scrollIntoView({ block: "center" });
  }, [wanted]);
  return element;
}
