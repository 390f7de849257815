// What happened, in order.

import { Phrase, Time, type Tone } from "./parts.tsx";
import type { Happening } from "./source.ts";

const TONES: Record<Happening["kind"], Tone> = {
  move: "active",
  pivot: "bad",
  "dead-end": "warn",
  approval: "good",
  done: "good",
  note: "plain",
};

export function Timeline({ events }: { events: Happening[] }) {
  return (
    <ol class="timeline">
      {events.map((event) => (
        <li class={TONES[event.kind]}>
          <p>
            <strong>{event.title}</strong> <Time value={event.time} />
          </p>
          <Phrase html={event.text} />
        </li>
      ))}
    </ol>
  );
}
