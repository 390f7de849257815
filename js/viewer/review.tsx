// Comments, and the user's answer to the plan.

import { useContext, useEffect, useRef, useState } from "preact/hooks";
import { Context } from "./hooks.ts";
import { Badge, Phrase, Time, Trouble } from "./parts.tsx";
import type { Failure, PlanView, Question } from "./source.ts";

/** What the comment being typed is about. */
export interface Subject {
  about?: string;
  quote?: string;
}

const KINDS = { comment: "Comment", changes: "Changes requested", approval: "Approved" };

export function Review({
  plan,
  subject,
  setSubject,
}: {
  plan: PlanView;
  subject?: Subject;
  setSubject: (subject?: Subject) => void;
}) {
  const { source, refresh } = useContext(Context);
  const [text, setText] = useState("");
  const [error, setError] = useState<Failure>();
  const [busy, setBusy] = useState(false);
  // The version that was on screen when Approve was pressed. The page may move on before it is confirmed.
  const [approving, setApproving] = useState<string>();
  const box = useRef<HTMLTextAreaElement>(null);
  useEffect(() => void (subject && box.current?.focus()), [subject]);

  async function send(question: Question): Promise<void> {
    setBusy(true);
    const result = await source.ask({ plan: plan.id, ...question });
    setBusy(false);
    setApproving(undefined);
    setError(result.ok ? undefined : result.error);
    if (result.ok && question.topic !== "withdraw") {
      setText((typed) => (typed === text ? "" : typed));
      setSubject(undefined);
    }
    refresh();
  }
  const say = (topic: Question["topic"], version = plan.version) => send({ topic, version, text, ...subject });
  const waiting = plan.comments.filter((comment) => comment.reply === null);

  return (
    <aside class="review" aria-label="Review">
      <header>
        <h2>Review</h2>
        <Badge tone={plan.approval.holds ? "good" : "plain"}>{plan.approval.holds ? "approved" : "not approved"}</Badge>
      </header>
      {plan.comments.length === 0 && (
        <p class="quiet">Comment on a step, or select any text. The agent gets what you write with its next command.</p>
      )}
      <ul class="comments">
        {plan.comments.map((comment) => (
          <li key={comment.id} class={comment.kind}>
            <p class="facts">
              <strong>{comment.about ? `${KINDS[comment.kind]}: ${comment.about}` : KINDS[comment.kind]}</strong>
              <Time value={comment.time} />
            </p>
            {comment.quote && <blockquote>{comment.quote}</blockquote>}
            {comment.text && <p class="typed">{comment.text}</p>}
            {comment.reply && <p class="typed reply">{comment.reply}</p>}
            {comment.reply === null && (
              <p class="facts">
                <span class="grow">Waiting for the agent</span>
                {comment.kind !== "approval" && (
                  <button class="small" onClick={() => send({ topic: "withdraw", id: comment.id })}>
                    Withdraw
                  </button>
                )}
              </p>
            )}
          </li>
        ))}
      </ul>
      {(subject?.about || subject?.quote) && (
        <div class="subject">
          <blockquote class="grow">{subject.quote ?? `On ${subject.about}`}</blockquote>
          <button class="small" onClick={() => setSubject(undefined)}>
            Clear
          </button>
        </div>
      )}
      <textarea
        ref={box}
        aria-label="Your comment"
        placeholder="Write to the agent…"
        rows={3}
        value={text}
        onInput={(event) => setText(event.currentTarget.value)}
        onKeyDown={(event) =>
          void (event.key === "Enter" && (event.ctrlKey || event.metaKey) && !busy && say("comment"))
        }
      />
      <Trouble error={error} />
      {approving ? (
        <div class="confirm">
          <p>
            Approve version <code>{approving.slice(0, 8)}</code>? The agent may then start changing files.
          </p>
          <div class="actions">
            <button onClick={() => setApproving(undefined)}>Cancel</button>
            <button class="primary" ref={focus} disabled={busy} onClick={() => say("approve", approving)}>
              Confirm approval
            </button>
          </div>
        </div>
      ) : (
        <div class="actions">
          <button disabled={busy || !text.trim()} onClick={() => say("comment")}>
            Add comment
          </button>
          <button disabled={busy || (!text.trim() && waiting.length === 0)} onClick={() => say("request-changes")}>
            Ask for changes
          </button>
          {plan.approval.possible && (
            <button class="primary" disabled={busy} onClick={() => setApproving(plan.version)}>
              Approve
            </button>
          )}
        </div>
      )}
      {plan.approval.gaps.length > 0 && (
        <details>
          <summary>Not ready for approval</summary>
          {plan.approval.gaps.map((gap) => (
            <p class="quiet">
              <Phrase html={gap} />
            </p>
          ))}
        </details>
      )}
    </aside>
  );
}

function focus(element: HTMLElement | null): void {
  element?.focus();
}

/** Offers to comment on the text that is selected in the plan. */
export function SelectionButton({ onComment }: { onComment: (quote: string) => void }) {
  const [quote, setQuote] = useState("");
  useEffect(() => {
    const update = () => {
      const selection = getSelection();
      setQuote(selection?.anchorNode?.parentElement?.closest(".content") ? String(selection).trim() : "");
    };
    document.addEventListener("selectionchange", update);
    return () => document.removeEventListener("selectionchange", update);
  }, []);
  return quote ? (
    // A press would otherwise clear the selection before the click.
    <button class="primary floating" onMouseDown={(event) => event.preventDefault()} onClick={() => onComment(quote)}>
      Comment on selection
    </button>
  ) : null;
}
