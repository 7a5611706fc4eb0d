import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Action, StudentView } from "../../api.js";
import { ActionDialog } from "../dialogs/action-dialog.js";
import { KeyButton } from "../parts/key-button.js";
import { type Then, useReview } from "../state/review.js";

const quarters = [0, 1, 2, 3, 4];

/** Five marks at a key each: for the item that is `wanted`, or else for the first that lacks one. */
export function Marks({ view, wanted, then }: { view: StudentView; wanted?: string; then?: Then }): VNode | null {
  const { save, isOwn } = useReview();
  const [asked, setAsked] = useState<Action>();
  const { id, fingerprint, items, marks } = view;
  const manual = items.filter((item) => item.manual);
  const item =
    manual.find((each) => each.id === wanted) ?? manual.find((each) => each.manual === "unmarked") ?? manual.at(-1);
  if (!item) return null;
  const given = marks.find((each) => each.item === item.id);
  const mark = (points: number): unknown => {
    const action: Action = { kind: "decide", students: [{ id, fingerprint }], item: item.id, points, comment: "" };
    const isAnothers = given?.entry !== undefined && !isOwn(given.entry) && given.points !== points;
    return isAnothers ? setAsked(action) : save(action, then);
  };
  return (
    <section class="marks">
      <h2>Mark {item.title}</h2>
      <div class="buttons">
        {quarters.map((quarter) => {
          const points = Math.round(25 * quarter * item.maxScore) / 100;
          return (
            <KeyButton
              key={quarter}
              shortcut={String(quarter + 1)}
              isCurrent={given?.points === points}
              onPress={() => mark(points)}
            >
              {points} pt
            </KeyButton>
          );
        })}
      </div>
      {asked?.kind === "decide" && (
        <ActionDialog
          title="Replace a mark that this tab did not give?"
          action={asked}
          then={then}
          onClose={() => setAsked(undefined)}
        >
          <p>
            {item.title} has {given?.points} from another tab, or from earlier. You chose {asked.points}.
          </p>
        </ActionDialog>
      )}
    </section>
  );
}
