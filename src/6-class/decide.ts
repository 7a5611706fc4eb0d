import { rescored } from "../5-score/rescore.js";
import type { Ruling } from "../model/decision.js";
import type { DecisionResult, Results, SubmissionResult } from "../model/results.js";
import { Addressees } from "./addressees.js";
import { decisionsOf, scoreIn, withDecisions, withoutDecisions } from "./apply.js";
import { standingOf } from "./journal.js";
import type { Journal } from "./journal-format.js";
import { lateWarnings, withLatePenalty } from "./late.js";
import type { OverrideRow, RulingRow } from "./overrides-csv.js";
import { inForce } from "./precedence.js";

/** All that the instructor has decided: in overrides.csv, and in the review app. */
export interface Decided {
  rows: (OverrideRow | RulingRow)[];
  journal: Journal;
}

export const nothingDecided: Decided = { rows: [], journal: { entries: [], warnings: [] } };

/** Results from before `grade` kept their outcomes cannot be scored again. */
export function canRescore({ scoring, submissions }: Results): boolean {
  return scoring !== undefined && submissions.every((each) => each.outcomes || each.reason !== undefined);
}

function usableRulings(results: Results, all: (Ruling & { place?: string })[], warnings: string[]): Ruling[] {
  const tests = new Set(results.scoring?.rubric.flatMap(({ checks }) => checks.map(({ id }) => id)));
  const rulings = new Map<string, Ruling>();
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

/** Points that were set as partial credit turn into a loss when a bad test goes, and the automatic score rises past them. */
function overtaken(ruled: SubmissionResult, decisions: DecisionResult[]): string[] {
  return decisions.flatMap(({ item, points, lowers }) => {
    const automatic = scoreIn(ruled, item);
    if (points === undefined || lowers || points >= (automatic ?? 0)) return [];
    return `${ruled.id} has ${item} set to ${points}, which is below the automatic score of ${automatic}. Remove that override if it was meant as partial credit.`;
  });
}

/** Applies the instructor's decisions afresh: tests first, then points, then lateness. It says which need another look. */
export function decide(
  results: Results,
  { rows, journal }: Decided,
  earlier?: Results,
): { results: Results; warnings: string[] } {
  const warnings = [...journal.warnings, ...lateWarnings(results.submissions, results.latePolicy)];
  const standing = standingOf(journal.entries);
  const rulings = usableRulings(results, [...standing.rulings, ...rows.filter((row) => "check" in row)], warnings);
  const { scoring } = results;
  const pairs = results.submissions.map(withoutDecisions).map((automatic) => ({
    automatic,
    ruled:
      scoring && rulings.length > 0 && automatic.score !== null ? rescored(automatic, scoring, rulings) : automatic,
  }));

  const addressees = new Addressees(
    pairs.map(({ ruled }) => ruled),
    earlier?.submissions,
  );
  for (const row of rows) if (!("check" in row)) addressees.addRow(row);
  for (const made of standing.made) addressees.addMade(made);
  warnings.push(...addressees.warnings);

  const submissions = pairs.map(({ automatic, ruled }) => {
    const wanted = addressees.decisionsFor(ruled.id);
    const decisions = inForce(
      wanted,
      ruled.items.flatMap(({ id, manual }) => (manual ? id : [])),
    );
    for (const { item } of wanted.filter((each) => each.entry && each.scope === "student" && !decisions.includes(each)))
      warnings.push(`overrides.csv decides ${item} for ${ruled.id}, so the decision in the review app is not used.`);
    warnings.push(...overtaken(ruled, decisions));
    return withLatePenalty(withDecisions(automatic, ruled, decisions), results.latePolicy);
  });
  for (const result of submissions.filter((each) => decisionsOf(each).some(({ stale }) => stale))) {
    warnings.push(
      `The submission of ${result.id} has changed since its override was written. It still applies; to confirm it, change its points or comment, or decide again in the review app.`,
    );
  }
  return { results: { ...results, rulings: rulings.length > 0 ? rulings : undefined, submissions }, warnings };
}
