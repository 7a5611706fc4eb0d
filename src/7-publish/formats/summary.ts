import { unexplainedIn, unexplainedItemsOf } from "../../5-score/review.js";
import type { CheckResult, SubmissionResult } from "../../model/results.js";
import { titleOf } from "./remarks.js";
import { verdictWords } from "./student-view.js";
import { clipped } from "./text/layout.js";

/** The class page holds these words for every student. */
const longestMessage = 200;

/** A test that has no title of its own goes by the name that its author gave it. */
export const testNameOf = ({ id, title }: Pick<CheckResult, "id" | "title">): string =>
  title === `Test ${id}` ? id : `“${title}”`;

/** A reason to review, with the items' titles in place of their ids. */
export function withTitles(reason: string, { items }: SubmissionResult): string {
  const titles = unexplainedItemsOf(reason)?.map((id) => items.find((item) => item.id === id)?.title ?? id);
  return titles ? unexplainedIn(titles).join() : reason;
}

/** The findings that matter in a table, or else what stands in their place. */
export function summaryOf({ status, findings, checks }: SubmissionResult, byTitle = false): string {
  if (status !== "graded") return status === "build-failed" ? "does not build" : "not graded";
  const failed = checks.filter(({ cost, explainedBy, verdict }) => cost > 0 && !explainedBy && verdict !== "skipped");
  const others =
    failed.length > 2
      ? [`${failed.length} checks fail`]
      : failed.map((check) => `fails ${byTitle ? testNameOf(check) : check.id}`);
  return byTitle
    ? [...new Set(findings.map(titleOf)), ...others].join("; ")
    : [...findings.map(({ id }) => id), ...others].join(", ");
}

export function attemptWords({ attempt, attempts }: SubmissionResult): string {
  return attempts ? `attempt ${attempt} of ${attempts.at(-1)?.number}` : "";
}

/** What an instructor may search for that a row of a table does not show. */
export function searchWordsOf({ findings, checks, problem, student }: SubmissionResult): string {
  const failed = checks.filter(({ verdict }) => verdict !== "passed" && verdict !== "skipped");
  const words = [
    ...findings.map(({ id }) => id),
    ...failed.flatMap(({ verdict, example }) => [
      verdict,
      verdictWords[verdict],
      clipped(example?.problem?.message ?? "", longestMessage),
    ]),
    ...[problem?.message, student.group, student.late ? "late" : ""],
  ];
  return [...new Set(words.filter(Boolean))].join(" ");
}
