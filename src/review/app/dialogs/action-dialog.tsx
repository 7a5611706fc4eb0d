import type { ComponentChildren, VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { messageOf } from "../../../model/errors.js";
import { counted } from "../../../model/words.js";
import type { Action, Preview } from "../../api.js";
import { request } from "../state/requests.js";
import { type Then, useReview } from "../state/review.js";
import { Dialog } from "./dialog.js";

interface Props {
  title: string;
  /** What the form comes to, or what it still lacks. */
  action: Action | string;
  then?: Then;
  onClose(): void;
  children: ComponentChildren;
}

const typingPause = 120;

function Changes({ changes, notice }: Preview): VNode {
  const { rows } = useReview();
  const count = changes.reduce((sum, { ids }) => sum + ids.length, 0);
  return (
    <>
      <p>
        <b>{count === 0 ? "No score changes." : `${counted(count, "score")} will change.`}</b> {notice}
      </p>
      {changes.map(({ from, to, ids }) => (
        <details key={from + to}>
          <summary>
            {from} → <b>{to}</b>{" "}
            <span class="soft">
              {ids.length > 3 ? counted(ids.length, "student") : ids.map((id) => rows.get(id)?.label).join(", ")}
            </span>
          </summary>
          {ids.map((id) => rows.get(id)?.label).join(", ")}
        </details>
      ))}
    </>
  );
}

/** A form that shows whose scores would change, and saves at Enter. */
export function ActionDialog({ title, action, then, onClose, children }: Props): VNode {
  const { overview, names, save } = useReview();
  const [preview, setPreview] = useState<Preview | string>();
  const [fault, setFault] = useState<string>();
  useEffect(() => {
    if (typeof action === "string") return setPreview(action);
    let isCurrent = true;
    const show = (answer?: Preview | string): unknown => isCurrent && setPreview(answer);
    const ask = (): unknown =>
      request<Preview>("preview", { names }, { action, seen: overview.seen }).catch(messageOf).then(show);
    const timer = setTimeout(ask, typingPause);
    return () => {
      isCurrent = false;
      clearTimeout(timer);
    };
  }, [JSON.stringify(action), overview.version]);

  async function submit(event: Event): Promise<void> {
    event.preventDefault();
    const problem = typeof action === "string" ? action : await save(action, then);
    if (problem) setFault(problem);
    else onClose();
  }
  const onKeyDown = (event: KeyboardEvent): unknown => {
    const isInField = event.target instanceof Element && event.target.matches("input, select, textarea");
    return event.key === "Enter" && isInField && !event.shiftKey && !event.isComposing && submit(event);
  };
  return (
    <Dialog title={title} onClose={onClose}>
      <form onSubmit={submit} onKeyDown={onKeyDown} onInput={() => setFault(undefined)}>
        {children}
        <div class="preview" aria-live="polite">
          {typeof preview === "object" ? <Changes {...preview} /> : preview !== fault && <p class="soft">{preview}</p>}
        </div>
        {fault && (
          <p class="alarm" role="alert">
            Not saved. {fault}
          </p>
        )}
        <div class="buttons">
          <button type="button" onClick={onClose}>
            Cancel<kbd>Esc</kbd>
          </button>
          <button type="submit" class="main" autofocus>
            Save<kbd>Enter</kbd>
          </button>
        </div>
      </form>
    </Dialog>
  );
}
