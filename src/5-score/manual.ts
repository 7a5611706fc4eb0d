import type { Item } from "../model/assignment.js";
import { sumOfPoints } from "../model/points.js";
import type { ItemResult, SubmissionResult } from "../model/results.js";
import { toMark } from "./review.js";

/** Adds the items that a person marks, as yet unmarked. A submission that was not graded has no items at all. */
export function withManualItems(result: SubmissionResult, manual: Item<object>[]): SubmissionResult {
  const items = manual.map(
    ({ id, title, points }): ItemResult => ({ id, title, score: 0, maxScore: points, manual: "unmarked" }),
  );
  const maxScore = sumOfPoints([result.maxScore, ...items.map((item) => item.maxScore)]);
  if (result.score === null) return { ...result, maxScore };
  return { ...result, maxScore, items: [...result.items, ...items], review: [...result.review, ...items.map(toMark)] };
}
