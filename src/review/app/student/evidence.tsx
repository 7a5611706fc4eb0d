import type { ComponentChildren, VNode } from "preact";
import { useRef, useState } from "preact/hooks";
import { Block, ExampleView } from "../../../7-publish/formats/html/example.js";
import type { StudentView } from "../../api.js";
import { FollowUpView } from "../parts/follow-ups.js";
import { useReview } from "../state/review.js";
import { useKeys } from "../state/use-keys.js";
import { Attempts } from "./attempts.js";
import { Decisions } from "./decisions.js";
import { Disputes } from "./disputes.js";

/** Its example is drawn only once it is opened, since a program may fail a hundred tests. */
function RemarkView({ remark, isFirst }: { remark: StudentView["remarks"][number]; isFirst: boolean }): VNode {
  const { title, cost, paragraphs, example } = remark;
  const [isOpen, setOpen] = useState(isFirst);
  return (
    <section>
      <details open={isOpen} onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
        <summary>
          <b>{title}</b> {example?.hidden && <span class="badge soft">hidden</span>} <span class="soft">{cost}</span>
        </summary>
        {paragraphs.map((paragraph) => (
          <p key={paragraph}>{paragraph}</p>
        ))}
        {isOpen && example && <ExampleView example={example} whose="Theirs" />}
      </details>
    </section>
  );
}

/** What the score rests on. */
export function Evidence({ view, children }: { view: StudentView; children?: ComponentChildren }): VNode {
  const { reason, remarks, notes } = view;
  const { followUps } = useReview().overview;
  const pane = useRef<HTMLDivElement>(null);
  const turn = (step: number) => (): void => pane.current?.scrollBy(0, 0.8 * step * pane.current.clientHeight);
  useKeys({ PageDown: turn(1), PageUp: turn(-1) });
  return (
    <div class="scroller evidence" ref={pane}>
      {view.open.length > 0 && <p class="open-words">Open: {view.open.join("; ")}.</p>}
      <Disputes view={view} />
      {followUps.map(
        (followUp) => followUp.students.includes(view.id) && <FollowUpView key={followUp.id} followUp={followUp} />,
      )}
      <Decisions view={view} />
      <Attempts view={view} />
      {children}
      {reason !== undefined && (
        <section class="notice">
          <Block title={view.mend ? "Why it does not build" : "Why nothing was run"} text={reason} />
        </section>
      )}
      {remarks.map((remark, at) => (
        <RemarkView key={`${at} ${remark.title}`} remark={remark} isFirst={at === 0} />
      ))}
      {notes.length > 0 && (
        <section>
          {notes.map((note) => (
            <p key={note} class="soft">
              {note}
            </p>
          ))}
        </section>
      )}
    </div>
  );
}
