// Small pieces that every view uses.

import type { ComponentChildren } from "preact";
import type { Card, DiffLine, Failure, Html } from "./source.ts";
import { link, useReveal } from "./hooks.ts";

/** The only place where text becomes markup. `Html` comes from the core's renderer alone. */
export function Prose({ html }: { html: Html }) {
  return html ? <div class="prose" dangerouslySetInnerHTML={{ __html: html }} /> : null;
}

export function Phrase({ html }: { html: Html }) {
  return <span dangerouslySetInnerHTML={{ __html: html }} />;
}

export type Tone = "good" | "bad" | "warn" | "active" | "plain";

export function Badge({ tone = "plain", children }: { tone?: Tone; children: ComponentChildren }) {
  return <span class={`badge ${tone}`}>{children}</span>;
}

const STATE_TONES: Record<string, Tone> = {
  PLAN: "warn",
  EXECUTE: "active",
  REFLECT: "active",
  PIVOT: "bad",
  CLOSE: "good",
};

export function stateTone(state: string): Tone {
  return STATE_TONES[state] ?? "plain";
}

export function Empty({ title, children }: { title: string; children?: ComponentChildren }) {
  return (
    <div class="empty">
      <strong>{title}</strong>
      {children && <p>{children}</p>}
    </div>
  );
}

export function Trouble({ error }: { error?: Failure }) {
  return error ? (
    <div class="trouble" role="alert">
      <strong>{error.message}</strong> {error.hint}
    </div>
  ) : null;
}

export function Panel(props: { title: ComponentChildren; aside?: ComponentChildren; children: ComponentChildren }) {
  return (
    <section class="panel">
      <header>
        <h2>{props.title}</h2>
        {props.aside}
      </header>
      {props.children}
    </section>
  );
}

export function Time({ value }: { value: string }) {
  const date = new Date(value);
  if (Number.isNaN(date.getTime())) return null;
  return <time dateTime={value}>{date.toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" })}</time>;
}

export function Diff({ lines }: { lines: DiffLine[] }) {
  return (
    <div class="diff">
      {lines.map(({ kind, text }) => (
        <div class={kind}>{text}</div>
      ))}
    </div>
  );
}

export function Cards({ cards, base, chosen }: { cards: Card[]; base: string[]; chosen?: string }) {
  const revealed = useReveal<HTMLElement>(chosen);
  return cards.map((card) => (
    <article
      key={card.id}
      class={card.id === chosen ? "panel chosen" : "panel"}
      ref={card.id === chosen ? revealed : undefined}
    >
      <header>
        <h2>
          <Phrase html={card.title} />
        </h2>
        {card.tags.map((tag) => (
          <Badge>{tag}</Badge>
        ))}
        <a class="quiet" href={link(...base, card.id)} aria-label={`Link to ${card.id}`}>
          #
        </a>
      </header>
      <Prose html={card.body} />
      {card.anchors.length > 0 && (
        <p class="facts">
          Anchored at
          {card.anchors.map((anchor) => (
            <code>{anchor}</code>
          ))}
        </p>
      )}
    </article>
  ));
}
