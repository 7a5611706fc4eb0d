import type { VNode } from "preact";
import { MarkerMeans } from "../../../7-publish/formats/html/markers.js";
import { counted, listed } from "../../../model/words.js";
import { isOpen, startOf } from "../state/place.js";
import { useReview } from "../state/review.js";
import { Downloads } from "./downloads.js";

const mostListed = 10;

export function FinishTab(): VNode {
  const { overview, go } = useReview();
  const { students, groups, warnings, decisions, question, items } = overview;
  const [held = 0, unseen = 0] = ["held", "open"].map(
    (wanted) => students.filter(({ state }) => state === wanted).length,
  );
  // However many other groups there are, what is left to mark is listed.
  const open = groups.filter(isOpen).sort((a, b) => Number(b.kind === "mark") - Number(a.kind === "mark"));
  return (
    <div class="scroller">
      <main class="narrow">
        <section class={held + unseen > 0 ? "notice" : undefined} aria-label="What is still open">
          <h2>{held + unseen > 0 ? "Still open" : "Nothing is open"}</h2>
          {held > 0 && <p>No score yet, so the gradebook is left as it is: {counted(held, "student")}.</p>}
          {unseen > 0 && <p>The present score goes in, though it still needs a look: {counted(unseen, "student")}.</p>}
          {held + unseen === 0 && (
            <p>
              Every one of the {students.length} has a score. Decisions made here: {decisions}.
            </p>
          )}
          {items.map(({ id, title }) => {
            const left = students.filter(({ unmarked }) => unmarked.includes(id)).map(({ label }) => label);
            return (
              left.length > 0 && (
                <p
                  key={id}
                >{`${title} is not marked for ${counted(left.length, "student")}: ${listed(left, mostListed)}.`}</p>
              )
            );
          })}
          {overview.isDealt && held + unseen > 0 && (
            <p>Those numbers are of the whole class. {open.length > 0 ? "Of your share:" : "Your share is done."}</p>
          )}
          {question && (
            <p>
              <button type="button" class="link" onClick={() => go({ tab: "tests", test: question.tests[0] })}>
                Answer the question about a test
              </button>
            </p>
          )}
          {open.slice(0, mostListed).map((group) => (
            <p key={group.id}>
              <button type="button" class="link" onClick={() => go({ tab: "review", ...startOf(group) })}>
                {group.title}
              </button>{" "}
              ({group.members.filter((member) => member.isOpen).length})
            </p>
          ))}
          {open.length > mostListed && <p>And {counted(open.length - mostListed, "more group")}.</p>}
        </section>
        {warnings.length > 0 && (
          <section>
            <details open={warnings.length <= mostListed}>
              <summary>
                <b>Worth a look ({warnings.length})</b>
              </summary>
              {warnings.map((warning, at) => (
                <p key={at}>{warning}</p>
              ))}
            </details>
          </section>
        )}
        <MarkerMeans lines={overview.markers} />
        <Downloads />
      </main>
    </div>
  );
}
