// Which of a student's attempts counts. It goes by the automatic scores, so that no mark changes what was marked.
import { sumOfPoints } from "../model/points.js";
import type { Results, SubmissionResult } from "../model/results.js";
import { withoutDecisions } from "./apply.js";
import { doubtfulAttemptWords, ungradedAttemptWords, withHold, withoutHolds } from "./holds.js";

/** An attempt with its score after any rulings and lateness. */
type Scorer = (attempt: SubmissionResult) => SubmissionResult;

/** Every attempt as it was graded, the oldest first. */
export function attemptsOf(result: SubmissionResult): SubmissionResult[] {
  const automatic = withoutHolds(withoutDecisions(result));
  if (!automatic.otherAttempts) return [automatic];
  const { attempts, otherAttempts, late, slipDays, ...own } = automatic;
  return [{ ...own, finalScore: own.score }, ...otherAttempts].sort((a, b) => (a.attempt ?? 0) - (b.attempt ?? 0));
}

/** Of equal scores, the one that spends fewer slip days, and then the later one. */
function bestOf(scored: SubmissionResult[]): SubmissionResult | undefined {
  const spentOn = ({ slipDays }: SubmissionResult): number => slipDays?.spent ?? 0;
  return scored.toSorted((a, b) => (a.finalScore ?? -1) - (b.finalScore ?? -1) || spentOn(b) - spentOn(a)).at(-1);
}

/** An attempt that the grader cannot vouch for must not cost the student the score that it may deserve. */
function withDoubts(result: SubmissionResult, { finalScore }: SubmissionResult, scoreOf: Scorer): SubmissionResult {
  const most = sumOfPoints(result.items.flatMap(({ manual, maxScore }) => (manual ? [] : maxScore)));
  const rivals = (result.otherAttempts ?? []).filter(
    ({ student }) => finalScore !== null && (scoreOf({ ...result, student, score: most }).finalScore ?? 0) > finalScore,
  );
  if (rivals.some(({ graderFault, held, unanswered }) => graderFault || (held ?? unanswered) !== undefined))
    return withHold(result, doubtfulAttemptWords);
  return rivals.some(({ score }) => score === null)
    ? { ...result, review: [...result.review, ungradedAttemptWords] }
    : result;
}

/** The attempt that counts, with the others inside it. `chosen` is a marker's word, which comes before the rule. */
export function countedOf(
  attempts: SubmissionResult[],
  rule: Results["attemptRule"],
  { ruled, late }: Record<"ruled" | "late", Scorer>,
  chosen?: number,
): SubmissionResult[] {
  if (attempts.length < 2) return attempts;
  const scored = attempts.map((each) => late(ruled(each)));
  const picked = scored.find(({ attempt }) => attempt === chosen);
  const counted = picked ?? (rule === "latest" ? scored.at(-1) : bestOf(scored));
  return attempts.flatMap((own) => {
    if (!counted || own.attempt !== counted.attempt) return [];
    const result: SubmissionResult = {
      ...own,
      attempts: scored.map(({ attempt = 0, student, score, finalScore }) => ({
        number: attempt,
        submittedAt: student.submittedAt,
        score,
        finalScore,
      })),
      otherAttempts: attempts.filter((each) => each !== own),
    };
    return picked || rule === "latest" ? result : withDoubts(result, counted, late);
  });
}
