import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { messageOf } from "../../../model/errors.js";
import { FollowUpView } from "../parts/follow-ups.js";
import { download } from "../state/requests.js";
import { useReview } from "../state/review.js";

export function FollowUpsTab(): VNode {
  const { overview, go } = useReview();
  const [fault, setFault] = useState<string>();
  const all = overview.followUps.toSorted((a, b) => Number(b.state === "open") - Number(a.state === "open"));
  if (all.length === 0)
    return <p class="empty">There is nothing to follow up. Press g on a student or a similar pair.</p>;
  return (
    <div class="scroller">
      <main class="narrow">
        {all.map((followUp) => {
          const { id, about, students } = followUp;
          const pair = overview.pairs.find(({ a, b }) => students.includes(a) && students.includes(b));
          const open = (): void =>
            about === "similarity" && pair
              ? go({ tab: "similar", pair: JSON.stringify([pair.a, pair.b]) })
              : go({ tab: "students", student: students[0], search: "" });
          return (
            <FollowUpView key={id} followUp={followUp}>
              <button type="button" onClick={open}>
                See the work
              </button>
            </FollowUpView>
          );
        })}
        <button type="button" onClick={() => download("follow-ups.csv").catch((error) => setFault(messageOf(error)))}>
          Download as CSV
        </button>
        {fault && <p class="alarm">{fault}</p>}
      </main>
    </div>
  );
}
