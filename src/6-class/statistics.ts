import { totalItem } from "../model/decision.js";
import type { Results, SubmissionResult } from "../model/results.js";
import { isInDoubt, openDoubts, openReview } from "./settled.js";

/** Lower is more urgent: first those with no score for the gradebook. */
export function urgencyOf(result: SubmissionResult): number {
  if (isInDoubt(result)) return 0;
  if (openDoubts(result).length > 0) return 1 + Number(result.score !== null);
  return openReview(result).length > 0 ? 3 : 4;
}

export function awaitingReview({ submissions }: Results): SubmissionResult[] {
  return submissions
    .filter((submission) => openReview(submission).length > 0)
    .sort((a, b) => urgencyOf(a) - urgencyOf(b));
}

export function statisticsOf({ submissions }: Results): { graded: number; mean: number; median: number } {
  const scores = submissions.flatMap(({ finalScore }) => finalScore ?? []).sort((a, b) => a - b);
  const middle = ((scores[(scores.length - 1) >> 1] ?? 0) + (scores[scores.length >> 1] ?? 0)) / 2;
  const round = (value: number): number => Math.round(value * 10) / 10;
  return {
    graded: scores.length,
    mean: round(scores.reduce((sum, score) => sum + score, 0) / (scores.length || 1)),
    median: round(middle),
  };
}

/** The rubric's items, with how many graded students have full marks in each. */
export function passRatesOf({ submissions }: Results): { id: string; title: string; full: number; of: number }[] {
  const rates = new Map<string, { id: string; title: string; full: number; of: number }>();
  for (const { id, title, score, maxScore, manual } of submissions.flatMap(({ items }) => items)) {
    const rate = rates.get(id) ?? { id, title, full: 0, of: 0 };
    if (id !== totalItem)
      rates.set(id, {
        ...rate,
        full: rate.full + Number(score >= maxScore),
        of: rate.of + Number(manual !== "unmarked"),
      });
  }
  return [...rates.values()];
}
