import type { ComponentChildren, VNode } from "preact";
import { type Then, useReview } from "../state/review.js";
import { useView } from "../state/use-view.js";
import { Code } from "./code.js";
import { Evidence } from "./evidence.js";
import { Marks } from "./marks.js";

interface Props {
  id: string;
  /** The students who are likely to be looked at next. */
  ahead: (string | undefined)[];
  markedItem?: string;
  afterMarking?: Then;
  /** The buttons for this student. */
  children: ComponentChildren;
}

export function StudentScreen({ id, ahead, markedItem, afterMarking, children }: Props): VNode {
  const { rows } = useReview();
  const view = useView("student", id, ahead);
  const { label, score } = rows.get(id) ?? {};
  return (
    <article class="student" aria-busy={!view}>
      <div class="bar-of-student">
        <h2>{label}</h2>
        <b class="score">{score}</b>
        <span class="soft about">{view?.about}</span>
        <div class="buttons">{children}</div>
      </div>
      {view && (
        <div class="panes" key={`${id} ${view.fingerprint}`}>
          <Code view={view} />
          <Evidence view={view}>
            {view.open.length > 0 && <p class="open-words">Open: {view.open.join("; ")}.</p>}
            <Marks view={view} wanted={markedItem} then={afterMarking} />
          </Evidence>
        </div>
      )}
    </article>
  );
}
