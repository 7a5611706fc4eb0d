import type { VNode } from "preact";
import type { DisputeView, StudentView } from "../../api.js";
import { useReview } from "../state/review.js";

export function Disputes({ view: { id, disputes } }: { view: StudentView }): VNode | null {
  const { save } = useReview();
  if (disputes.length === 0) return null;
  const keep = ({ sides, settlements }: DisputeView, keeps: string[]): unknown => {
    const others = sides.flatMap(({ entries }) => (entries === keeps ? [] : entries));
    return save({ kind: "settle", student: id, keeps, over: [...others, ...settlements] });
  };
  return (
    <section class="notice" aria-label="Markers disagree">
      <h2>Markers disagree</h2>
      {disputes.flatMap((dispute) =>
        dispute.sides.map(({ marker, words, entries }) => (
          <div key={entries[0]} class="decision">
            <p class="words">
              <b>{marker}:</b> {words}
            </p>
            <button type="button" aria-label={`Keep what ${marker} decided`} onClick={() => keep(dispute, entries)}>
              Keep this
            </button>
          </div>
        )),
      )}
    </section>
  );
}
