import type { SubmissionResult } from "../../model/results.js";

/** The findings that matter in a table, or else what stands in their place. */
export function summaryOf({ status, findings, checks }: SubmissionResult): string {
  if (status !== "graded") return status === "build-failed" ? "does not build" : "";
  const failed = checks.filter(({ cost, explainedBy, verdict }) => cost > 0 && !explainedBy && verdict !== "skipped");
  const others = failed.length > 2 ? [`${failed.length} checks fail`] : failed.map(({ id }) => `fails ${id}`);
  return [...findings.map(({ id }) => id), ...others].join(", ");
}
