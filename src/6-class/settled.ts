// What is still open about a student, once the decisions so far are counted.
import { doesNotBuild, provedOnTestsAlone, toMark, unexplainedIn, unexplainedItemsOf } from "../5-score/review.js";
import { type Decision, totalItem } from "../model/decision.js";
import type { ItemResult, SubmissionResult } from "../model/results.js";
import { decisionsOf, isInTotal } from "./apply.js";
import { disputeWords } from "./markers.js";

export const changedWords = "the submission has changed since its override was written";

/** Those that a total takes the place of need no mark. */
export function unmarkedItems(result: SubmissionResult): ItemResult[] {
  return result.items.filter(({ id, manual }) => manual === "unmarked" && !isInTotal(id, decisionsOf(result)));
}

const isDoubtful = ({ unanswered, held }: SubmissionResult): boolean => (unanswered ?? held) !== undefined;

/** No other decision settles these. */
export function doubtsOfDecisions(result: SubmissionResult): string[] {
  const disputed = result.disputes?.map((dispute) => disputeWords(dispute, result)) ?? [];
  return [...new Set([...decisionsOf(result).flatMap(({ doubt }) => doubt ?? []), ...disputed])];
}

/** Whether a decision shows that a person has looked at this student's item. A bonus for everyone does not. */
function settles(
  { points, adjust, stands, scope, onCode, mend, attempt }: Decision,
  result: SubmissionResult,
): boolean {
  if (points !== undefined) return true;
  if (onCode || attempt || result.score === null) return false;
  if (stands) return true;
  // One key accepts the mends of a whole class, and says nothing of what else may be in doubt.
  if (mend) return result.review.every((reason) => reason === doesNotBuild || reason === provedOnTestsAlone);
  // Words alone never send a doubtful score to the gradebook.
  return ["student", "group"].includes(scope) && (adjust !== undefined || !isDoubtful(result));
}

/** Why a person should look at the automatic score, whatever has been decided. */
export function doubtsOf({ review, items, held }: SubmissionResult): string[] {
  const marking = items.filter(({ manual }) => manual).map(toMark);
  return [...new Set([held ?? [], review].flat())].filter((reason) => !marking.includes(reason));
}

/** Why a person must still look at the automatic score. */
export function openDoubts(result: SubmissionResult): string[] {
  const decisions = decisionsOf(result);
  const settled = new Set(decisions.filter((each) => settles(each, result)).map(({ item }) => item));
  const changed = [...(decisions.some(({ stale }) => stale) ? [changedWords] : []), ...doubtsOfDecisions(result)];
  const automatic = (result.automatic?.items ?? result.items).filter(({ manual }) => !manual);
  const lost = automatic.filter(({ score, maxScore }) => score < maxScore);
  if (settled.has(totalItem) || (lost.length > 0 && lost.every(({ id }) => settled.has(id)))) return changed;
  return [
    ...changed,
    ...doubtsOf(result).flatMap((reason) => {
      const items = unexplainedItemsOf(reason);
      return items ? unexplainedIn(items.filter((id) => !settled.has(id))) : reason;
    }),
  ];
}

/** Why a person must still look. */
export function openReview(result: SubmissionResult): string[] {
  return [...openDoubts(result), ...unmarkedItems(result).map(toMark)];
}

/** The grader cannot vouch for the score, as where it lost its way in a dialog. */
export function isInDoubt(result: SubmissionResult): boolean {
  return doubtsOfDecisions(result).length > 0 || (isDoubtful(result) && openDoubts(result).length > 0);
}

/** No gradebook gets a score that is in doubt, or that lacks a mark. */
export function isHeld(result: SubmissionResult): boolean {
  return isInDoubt(result) || unmarkedItems(result).length > 0;
}

/** A mend would raise the score, and neither the assignment nor the instructor has said whether it counts. */
export function isOnOffer(result: SubmissionResult): boolean {
  const { mend } = result;
  return (
    mend !== undefined &&
    !mend.counts &&
    mend.after > mend.before &&
    !decisionsOf(result).some((each) => each.mend ?? each.stands)
  );
}

/** What goes in a gradebook, if anything does yet. */
export function gradebookScore(result: SubmissionResult): number | null {
  return isHeld(result) ? null : result.finalScore;
}
