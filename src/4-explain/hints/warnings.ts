import type { Hint } from "../../model/evaluation.js";
import { formIds } from "../../model/general-findings.js";
import type { Explainer } from "../explainer.js";

/** Passes on the compiler's warnings that may be the cause, where tests fail for more than their form. */
export const pointAtWarnings: Explainer = async ({ bench, evidence }, { checks, hints, hypothesis, mend }) => {
  const isNamed = (id?: string): boolean =>
    formIds.some((form) => form === id) || hypothesis.some(({ mistake }) => mistake.id === id);
  const { remarks } = evidence.observer.plan;
  const fails = checks.some(({ id, example, explainedBy }) => example && !remarks.has(id) && !isNamed(explainedBy));
  const warnings = fails && bench ? await bench.warnings() : [];
  const slips = mend ? hints : [];
  // Where an edit mends the program, a warning on any other line is not about its failure.
  const bearing = warnings.filter(
    ({ file, line }) =>
      slips.length === 0 || slips.some((slip) => !slip.hidden && slip.file === file && slip.line === line),
  );
  const sorted = bearing.sort((a, b) => Number(b.isGrave) - Number(a.isGrave));
  return {
    hints: sorted.map(
      ({ file, line, message }): Hint => ({ file, line, message: `The compiler warns: ${message}`, kind: "warning" }),
    ),
  };
};
