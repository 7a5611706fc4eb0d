import type { ComponentChildren, VNode } from "preact";
import { Rubric } from "../../../7-publish/formats/html/rubric.js";
import { type Then, useReview } from "../state/review.js";
import { useView } from "../state/use-view.js";
import { Code } from "./code.js";
import { Evidence } from "./evidence.js";
import { Marks } from "./marks.js";
import { MendButtons, MendView } from "./mend.js";

interface Props {
  id: string;
  /** The students who are likely to be looked at next. */
  ahead: (string | undefined)[];
  markedItem?: string;
  afterMarking?: Then;
  afterMend?: Then;
  /** The plain keys for a mend are the group's. */
  isMendShifted?: boolean;
  /** The buttons for this student. */
  children: ComponentChildren;
}

export function StudentScreen({
  id,
  ahead,
  markedItem,
  afterMarking,
  afterMend,
  isMendShifted,
  children,
}: Props): VNode {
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
          <div class="source-pane">
            <Code view={view} />
          </div>
          <div class="evidence-pane">
            <Evidence view={view}>
              {view.mend && (
                <MendView mend={view.mend}>
                  <MendButtons ids={[id]} isShifted={isMendShifted} then={afterMend} />
                </MendView>
              )}
            </Evidence>
            <div class="points evidence">
              <Marks view={view} wanted={markedItem} then={afterMarking} />
              {view.rubric.length > 0 && <Rubric lines={view.rubric.map((line) => ({ ...line, notes: [] }))} />}
            </div>
          </div>
        </div>
      )}
    </article>
  );
}
