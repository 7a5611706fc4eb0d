// What becomes of bad tests, for the whole class.
import type { TestDecision } from "../model/decision.js";
import type { Results } from "../model/results.js";
import { isDisputed } from "./disputes.js";
import type { Standing, TestEntry } from "./journal.js";
import { markerWords } from "./markers.js";

/** Only `grade` keeps what is needed to score again. */
export function canRescore({ scoring, submissions }: Results): boolean {
  return scoring !== undefined && submissions.every((each) => each.outcomes || each.reason !== undefined);
}

export function usableRulings(
  results: Results,
  all: (TestDecision & { place?: string })[],
  warnings: string[],
): TestDecision[] {
  const tests = new Set(results.scoring?.rubric.flatMap(({ checks }) => checks.map(({ id }) => id)));
  const rulings = new Map<string, TestDecision>();
  for (const { place = "In the review app", ...ruling } of all) {
    if (!canRescore(results))
      warnings.push(`${place}: grade the whole class again before you ${ruling.action} the test ${ruling.check}.`);
    else if (!tests.has(ruling.check))
      warnings.push(`${place}: there is no test ${ruling.check} to ${ruling.action}, so that was not used.`);
    else rulings.set(ruling.check, ruling);
  }
  for (const { title, checks } of results.scoring?.rubric ?? []) {
    const weighed = checks.filter(({ weight }) => weight !== 0);
    if (weighed.length > 0 && weighed.every(({ id }) => rulings.get(id)?.action === "drop"))
      warnings.push(`Every test of ${title} is dropped, so everyone gets its points.`);
  }
  return [...rulings.values()];
}

export function testSidesOf(entries: TestEntry[]): string {
  return entries.map(({ marker, action }) => `${markerWords(marker)} would ${action} it`).join(", ");
}

/** Says which tests markers have ruled on in different ways, but for those that are `ruled` in overrides.csv. */
export function testDisputesOf({ testEntries }: Standing, ruled: TestDecision[]): string[] {
  return [...testEntries].flatMap(([check, entries]) => {
    if (!isDisputed(entries) || ruled.some((each) => each.check === check)) return [];
    return `Markers disagree on the test ${check}: ${testSidesOf(entries)}. Rule on it once more in gridgrade review.`;
  });
}
