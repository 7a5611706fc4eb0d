import { titleOf } from "../../7-publish/formats/remarks.js";
import { verdictWords } from "../../7-publish/formats/student-view.js";
import { clipped, listed } from "../../7-publish/formats/text/layout.js";
import type { SubmissionResult } from "../../model/results.js";

const longestTitle = 110;

export function failingWords({ checks }: SubmissionResult): string {
  const failed = checks.filter(({ verdict }) => verdict !== "passed" && verdict !== "skipped");
  if (failed.length === 0) return "Fails no test";
  return failed.length === checks.length
    ? "Fails every test"
    : `Fails ${listed(
        failed.map(({ id }) => id),
        3,
      )}`;
}

/** A few words that tell one group from the others. */
export function causeWords(result: SubmissionResult): string {
  const { status, reason, problem, checks, findings } = result;
  if (reason !== undefined)
    return clipped(
      problem
        ? `Does not build: ${problem.message}`
        : `${status === "build-failed" ? "Does not build" : "Not graded"}: ${reason}`,
      longestTitle,
    );
  const failure = checks.find(({ verdict, explainedBy }) => !["passed", "skipped"].includes(verdict) && !explainedBy);
  const crash = failure?.example?.problem?.message.split(" (")[0];
  const ending = failure && failure.verdict !== "wrong-output" ? verdictWords[failure.verdict] : undefined;
  const named = findings.filter(({ id }) => checks.some(({ explainedBy }) => explainedBy === id)).map(titleOf);
  return clipped([failingWords(result), crash ?? ending ?? [], ...named].flat().join(" · "), longestTitle);
}
