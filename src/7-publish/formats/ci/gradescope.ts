import { gradebookScore } from "../../../6-class/settled.js";
import type { Results, SubmissionResult } from "../../../model/results.js";
import { jsonOf, oneLine } from "../safe-text.js";
import { feedbackText } from "../text/feedback.js";

const maxOutput = 100_000;

/** Gradescope's results.json. A submission that was not graded, or is held, gets no score, which it shows as the autograder's failure. */
export function gradescopeJson(results: Results, result: SubmissionResult): string {
  // Without a format, Gradescope would render the output as HTML.
  const output = { output: feedbackText(results, result).slice(0, maxOutput), output_format: "text" };
  if (gradebookScore(result) === null) return jsonOf(output);
  const tests = result.items.map(({ id, title, score, maxScore }) => ({
    name: oneLine(title),
    score,
    max_score: maxScore,
    status: score >= maxScore ? "passed" : "failed",
    output: result.findings.flatMap((finding) => (finding.item === id ? finding.message : [])).join("\n"),
  }));
  const late = result.late
    ? [
        {
          name: "Late penalty",
          score: -result.late.penalty,
          max_score: 0,
          status: "failed",
          output: result.late.reason,
        },
      ]
    : [];
  return jsonOf({
    score: result.finalScore,
    ...output,
    test_output_format: "text",
    test_name_format: "text",
    tests: [...tests, ...late],
  });
}
