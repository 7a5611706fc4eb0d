import type { VNode } from "preact";
import type { StudentView } from "../../api.js";
import { KeyButton } from "../parts/key-button.js";
import { type Then, useReview } from "../state/review.js";

const quarters = [0, 1, 2, 3, 4];

/** Five marks at a key each: for the item that is `wanted`, or else for the first that lacks one. */
export function Marks({ view, wanted, then }: { view: StudentView; wanted?: string; then?: Then }): VNode | null {
  const { save } = useReview();
  const { id, fingerprint, items } = view;
  const manual = items.filter((item) => item.manual);
  const item =
    manual.find((each) => each.id === wanted) ?? manual.find((each) => each.manual === "unmarked") ?? manual.at(-1);
  if (!item) return null;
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
              isCurrent={item.manual === "marked" && item.score === points}
              onPress={() =>
                save({ kind: "decide", students: [{ id, fingerprint }], item: item.id, points, comment: "" }, then)
              }
            >
              {points} pt
            </KeyButton>
          );
        })}
      </div>
    </section>
  );
}
