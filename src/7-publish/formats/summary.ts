import type { SubmissionResult } from "../../model/results.js";
import { verdictWords } from "./student-view.js";
import { clipped } from "./text/layout.js";

/** The class page holds these words for every student. */
const longestMessage = 200;

/** The findings that matter in a table, or else what stands in their place. */
export function summaryOf({ status, findings, checks }: SubmissionResult): string {
  if (status !== "graded") return status === "build-failed" ? "does not build" : "not graded";
  const failed = checks.filter(({ cost, explainedBy, verdict }) => cost > 0 && !explainedBy && verdict !== "skipped");
  const others = failed.length > 2 ? [`${failed.length} checks fail`] : failed.map(({ id }) => `fails ${id}`);
  return [...findings.map(({ id }) => id), ...others].join(", ");
}

export function attemptWords({ attempt, attempts }: SubmissionResult): string {
  return attempts ? `attempt ${attempt} of ${attempts.at(-1)?.number}` : "";
}

/** What an instructor may search for that a row of a table does not show. */
export function searchWordsOf({ findings, checks, problem, student }: SubmissionResult): string {
  const failed = checks.filter(({ verdict }) => verdict !== "passed" && verdict !== "skipped");
  const words = [
    ...findings.map(({ title }) => title),
    ...failed.flatMap(({ verdict, example }) => [
      verdict,
      verdictWords[verdict],
      clipped(example?.problem?.message ?? "", longestMessage),
    ]),
    ...[problem?.message, student.group, student.late ? "late" : ""],
  ];
  return [...new Set(words.filter(Boolean))].join(" ");
}
