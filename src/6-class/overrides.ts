import { sumOfPoints } from "../model/points.js";
import type { OverrideResult, SubmissionResult } from "../model/results.js";

export type Override = Pick<OverrideResult, "item" | "points" | "comment">;

export const totalItem = "total";

export function withoutOverrides({ automatic, overrides, ...result }: SubmissionResult): SubmissionResult {
  return { ...result, ...automatic };
}

/** `earlier` is the student's result as last stored: the version of the work that the instructor was looking at. */
export function withOverrides(
  current: SubmissionResult,
  wanted: Override[],
  earlier?: SubmissionResult,
): SubmissionResult {
  const result = withoutOverrides(current);
  if (wanted.length === 0) return result;
  const overrides = wanted.map((override) => {
    const known = earlier?.overrides?.find(
      ({ item, points, comment }) =>
        item === override.item && points === override.points && comment === override.comment,
    );
    const fingerprint = known?.fingerprint ?? earlier?.fingerprint ?? result.fingerprint;
    return { ...override, fingerprint, stale: fingerprint !== result.fingerprint };
  });
  const pointsFor = (item: string): number | undefined => wanted.find((override) => override.item === item)?.points;
  const items = result.items.map((item) => ({ ...item, score: pointsFor(item.id) ?? item.score }));
  const sum = sumOfPoints(items.map((item) => item.score));
  const total = pointsFor(totalItem);
  // The difference gets a line of its own, so that the items still add up to the score.
  if (total !== undefined)
    items.push({ id: totalItem, title: "Set by the instructor", score: sumOfPoints([total, -sum]), maxScore: 0 });
  const automatic = { status: result.status, score: result.score, items: result.items };
  return { ...result, status: "graded", score: total ?? sum, items, overrides, automatic };
}

/** Why a person must still look. An override that is up to date shows that one has. */
export function openReview({ review, overrides = [] }: SubmissionResult): string[] {
  if (overrides.some(({ stale }) => stale)) return ["the submission has changed since its override was written"];
  return overrides.length > 0 ? [] : review;
}

/** Where the grader lost its way in a dialog, the loss may be its own. No gradebook gets that score unseen. */
export function isHeld(result: SubmissionResult): boolean {
  return result.unanswered !== undefined && openReview(result).length > 0;
}

/** What goes in a gradebook, if anything does yet. */
export function gradebookScore(result: SubmissionResult): number | null {
  return isHeld(result) ? null : result.finalScore;
}
