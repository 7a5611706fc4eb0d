import { isHeld, openReview } from "../../../6-class/settled.js";
import { GraderFault } from "../../../model/errors.js";
import { share } from "../../../model/points.js";
import type { SubmissionResult } from "../../../model/results.js";
import { jsonOf, oneLine } from "../safe-text.js";

/** Classroom 50's result.json. Its scores are whole numbers, so the total is rounded down: 99.75 is not full marks. */
export function classroom50Json(result: SubmissionResult, env: NodeJS.ProcessEnv, now: Date): string {
  if (result.finalScore === null)
    throw new GraderFault(
      `${result.id} was not graded, and this format could only show that as a zero. ${result.reason}`,
    );
  if (isHeld(result))
    throw new GraderFault(
      `${result.id} is held for a person to decide, and this format must have a score: ${openReview(result).join("; ")}.`,
    );
  const items = result.items.filter(({ maxScore }) => maxScore > 0);
  const maxScore = Math.max(1, Math.round(result.maxScore));
  const score = Math.floor((result.finalScore * maxScore) / result.maxScore + 1e-9);
  const maxima = share(
    maxScore,
    items.map((item) => item.maxScore),
  );
  const tests = items.map((item, index) => {
    const most = maxima[index] ?? 0;
    return {
      "test-name": oneLine(item.title),
      passed: item.score >= item.maxScore,
      score: Math.floor((most * item.score) / item.maxScore + 1e-9),
      "max-score": most,
    };
  });
  if (tests.length === 0)
    tests.push({ "test-name": "Total", passed: score === maxScore, score, "max-score": maxScore });
  // The tests must add up to the total, so they take up the rounding, and any penalty or override.
  let missing = score - tests.reduce((sum, test) => sum + test.score, 0);
  for (const test of tests) {
    const change = Math.max(-test.score, Math.min(missing, test["max-score"] - test.score));
    test.score += change;
    missing -= change;
  }
  return jsonOf({
    schema: "classroom50/result/v1",
    classroom: env.CLASSROOM ?? "",
    assignment: env.ASSIGNMENT ?? "",
    submission: env.SUBMISSION_TAG ?? "",
    commit: env.COMMIT_URL ?? "",
    release: env.RELEASE_URL ?? "",
    review: env.REVIEW_URL || (env.COMMIT_URL ?? ""),
    datetime: now.toISOString().replace(/\.\d+Z$/, "Z"),
    score,
    "max-score": maxScore,
    tests,
  });
}
