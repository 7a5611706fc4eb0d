import { titleOf } from "../../7-publish/formats/remarks.js";
import { verdictWords } from "../../7-publish/formats/student-view.js";
import { testNameOf } from "../../7-publish/formats/summary.js";
import { clipped } from "../../7-publish/formats/text/layout.js";
import type { Example } from "../../model/evaluation.js";
import type { CheckResult, SubmissionResult } from "../../model/results.js";
import { linesOf } from "../../model/transcript.js";
import { listed } from "../../model/words.js";

const longestTitle = 160;
const longestQuote = 24;

export function failingWords({ checks, reason, score, automatic }: SubmissionResult): string {
  if (reason !== undefined) return (automatic ?? { score }).score === null ? "Not graded" : "Does not build";
  const failed = checks.filter(({ verdict }) => verdict !== "passed" && verdict !== "skipped").map(testNameOf);
  if (failed.length === 0) return "Fails no test";
  return failed.length === checks.length ? "Fails every test" : `Fails ${listed(failed, 3)}`;
}

/** The first line in which a wrong answer differs. */
function wrongLineOf({ difference: { expected, actual } }: Example): string | undefined {
  if (typeof expected !== "string" || typeof actual !== "string") return undefined;
  const [wanted = [], given = []] = [expected, actual].map((text) =>
    linesOf(text)
      .map((line) => line.trim())
      .filter(Boolean),
  );
  const at = [...wanted, ""].findIndex((line, index) => line !== (given[index] ?? ""));
  if (at < 0) return undefined;
  const [right = [], wrong = []] = [wanted, given].map((lines) => lines[at]?.split(/\s+/) ?? []);
  // What the two lines start with tells nothing, but for the word that leads up to the difference.
  const from = Math.max(0, [...right, ""].findIndex((word, index) => word !== wrong[index]) - 1);
  const quoted = (words: string[]): string =>
    words.length > 0 ? `“${from > 0 ? "…" : ""}${clipped(words.slice(from).join(" "), longestQuote)}”` : "nothing";
  return `${quoted(wrong)} for ${quoted(right)}`;
}

function failureWords({ verdict, example }: CheckResult): string | undefined {
  if (example?.problem) return example.problem.message.split(" (")[0];
  return verdict === "wrong-output" ? example && wrongLineOf(example) : verdictWords[verdict];
}

/** A few words that tell one group from the others. */
export function causeWords(result: SubmissionResult): string {
  const { reason, problem, checks, findings, held } = result;
  if (reason !== undefined) return clipped(`${failingWords(result)}: ${problem?.message ?? reason}`, longestTitle);
  const failure = checks.find(({ verdict, explainedBy }) => !["passed", "skipped"].includes(verdict) && !explainedBy);
  const named = findings.filter(({ id }) => checks.some(({ explainedBy }) => explainedBy === id)).map(titleOf);
  return clipped(
    [failingWords(result), held, failure && failureWords(failure), ...named].filter(Boolean).join(" · "),
    longestTitle,
  );
}
