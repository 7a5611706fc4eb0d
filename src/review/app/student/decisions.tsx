import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { StudentView } from "../../api.js";
import { RewordDialog } from "../dialogs/comment.js";
import { useReview } from "../state/review.js";

export function Decisions({ view: { id, decisions } }: { view: StudentView }): VNode | null {
  const { save, overview } = useReview();
  const [reworded, setReworded] = useState<string>();
  if (decisions.length === 0) return null;
  return (
    <section aria-label="Your decisions">
      <h2>{overview.marker || overview.markers.length > 0 ? "Decisions" : "Your decisions"}</h2>
      {decisions.map(({ entry, words, origin, reuses }, at) => (
        <div key={entry ?? at} class="decision">
          <p class="words">
            {words} <span class="soft">{origin}</span>
          </p>
          {reuses && (
            <button type="button" onClick={() => setReworded(reuses)}>
              Edit
            </button>
          )}
          {entry && (
            <button
              type="button"
              title="For this student only"
              onClick={() => save({ kind: "remove", of: entry, student: id })}
            >
              Remove
            </button>
          )}
        </div>
      ))}
      {reworded && <RewordDialog id={reworded} onClose={() => setReworded(undefined)} />}
    </section>
  );
}
