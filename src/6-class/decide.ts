import { idKey } from "../files/csv.js";
import type { Results } from "../model/results.js";
import { lateWarnings, withLatePenalty } from "./late.js";
import { type Override, totalItem, withOverrides, withoutOverrides } from "./overrides.js";
import type { OverrideRow } from "./overrides-csv.js";

/** Applies the instructor's decisions afresh, overrides first and then lateness, and says which overrides need another look. */
export function decide(
  results: Results,
  rows: OverrideRow[],
  earlier?: Results,
): { results: Results; warnings: string[] } {
  const warnings = lateWarnings(results.submissions, results.latePolicy);
  const wanted = new Map<string, Override[]>();
  for (const { student, place, ...override } of rows) {
    const exact = results.submissions.filter(({ id }) => id === student);
    const [owner, another] =
      exact.length > 0 ? exact : results.submissions.filter(({ id }) => idKey(id) === idKey(student));
    if (!owner || another) {
      warnings.push(
        `${place}: ${owner ? "more than one student fits" : "there is no student"} ${student}, so this override was not used.`,
      );
    } else if (withoutOverrides(owner).score === null && override.item !== totalItem) {
      warnings.push(
        `${place}: ${student} was not graded, so only the item total can be set; this override was not used.`,
      );
    } else {
      wanted.set(owner.id, [...(wanted.get(owner.id) ?? []), override]);
    }
  }
  const before = new Map(earlier?.submissions.map((result) => [result.id, result]));
  const submissions = results.submissions.map((result) =>
    withLatePenalty(withOverrides(result, wanted.get(result.id) ?? [], before.get(result.id)), results.latePolicy),
  );
  for (const { id, overrides } of submissions) {
    if (overrides?.some(({ stale }) => stale)) {
      warnings.push(
        `The submission of ${id} has changed since its override was written. It still applies; change its points or comment to confirm it.`,
      );
    }
  }
  return { results: { ...results, submissions }, warnings };
}
