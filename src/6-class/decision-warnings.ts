// Decisions that may not do what was meant.
import { totalItem } from "../model/decision.js";
import type { DecisionResult, SubmissionResult } from "../model/results.js";
import { listed } from "../model/words.js";
import { decisionsOf, pointsSetFor, scoreIn } from "./apply.js";
import { hasNumber } from "./precedence.js";
import { type Member, memberPrefix } from "./teams.js";

/** Points that were set as partial credit turn into a loss when a bad test goes, and the automatic score rises past them. */
export function heldIfOvertaken(decision: DecisionResult, ruled: SubmissionResult, warnings: string[]): DecisionResult {
  const { item, points, lowers } = decision;
  const automatic = scoreIn(ruled, item);
  if (points === undefined || lowers || points >= (automatic ?? 0)) return decision;
  const words = `${ruled.id} has ${item} set to ${points}, which is below the automatic score of ${automatic}. Remove that override if it was meant as partial credit`;
  // Without earlier results, nothing shows that the points ever were a gain.
  if (lowers === undefined) {
    warnings.push(`${words}.`);
    return decision;
  }
  warnings.push(`${words}, or change its points or comment to confirm it. Until then the score is held.`);
  return { ...decision, doubt: "the automatic score has risen past the points that were set" };
}

/** Why a member's own decisions, or the lack of them, leave the instructor something to do. */
export function memberWarnings(
  { person: { id }, teams }: Member,
  own: DecisionResult[],
  ofTeam: DecisionResult[],
): string[] {
  if (pointsSetFor(totalItem, own) !== undefined) return [];
  if (teams.length > 1)
    return [
      `${id} is on more than one submission (${teams.map((team) => team.id).join(", ")}), so no gradebook gets a score for them unless those agree. Set the total of ${memberPrefix}${id} in overrides.csv${own.length > 0 ? "; until then, nothing else that is decided for them alone is used" : ""}.`,
    ];
  const onItem = own.find((each) => each.item !== totalItem && hasNumber(each));
  return onItem && pointsSetFor(totalItem, ofTeam) !== undefined
    ? [
        `The total of the team of ${id} is set, so their own ${onItem.item} changes no score. Set or adjust their total.`,
      ]
    : [];
}

export function staleWarnings(submissions: SubmissionResult[]): string[] {
  return submissions
    .filter((each) => decisionsOf(each).some(({ stale, ofTeam }) => stale && !ofTeam))
    .map(
      ({ id }) =>
        `The submission of ${id} has changed since its override was written. It still applies; to confirm it, change its points or comment, or decide again in the review app.`,
    );
}

export function bonusWarnings(submissions: SubmissionResult[]): string[] {
  const idsOf = (fits: (result: SubmissionResult) => boolean): string =>
    listed(submissions.flatMap((each) => (fits(each) ? each.id : [])));
  const [cut, old] = [false, true].map((isTotal) =>
    idsOf(({ items }) => items.some(({ id, cut = 0 }) => cut > 0 && (id === totalItem) === isTotal)),
  );
  const above = idsOf(({ score, maxScore }) => (score ?? 0) > maxScore);
  return [
    cut &&
      `An item stops at its maximum, so not all of a bonus was added for ${cut}. For extra credit, adjust the total.`,
    old &&
      `A bonus from an earlier release still stops at the maximum for ${old}. To make it extra credit, change its comment or give it again.`,
    above && `Extra credit takes the score past the maximum for ${above}.`,
  ].flatMap((warning) => warning || []);
}
