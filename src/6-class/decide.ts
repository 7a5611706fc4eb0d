import { changesScores, type Decision, totalItem } from "../model/decision.js";
import { groupBy } from "../model/group-by.js";
import type { DecisionResult, Results, SubmissionResult } from "../model/results.js";
import { Addressees } from "./addressees.js";
import { Allowances } from "./allowances.js";
import { pointsSetFor, withDecisions, withRulings } from "./apply.js";
import { attemptsOf, countedOf } from "./attempts.js";
import { bonusWarnings, heldIfOvertaken, memberWarnings, staleWarnings } from "./decision-warnings.js";
import { followUpsIn } from "./follow-ups.js";
import { disputedTestWords, questionedWords, withHold } from "./holds.js";
import { type Standing, standingOf } from "./journal.js";
import type { Journal } from "./journal-format.js";
import { lateWarnings, withLatePenalty } from "./late.js";
import { markerMeansOf } from "./markers.js";
import type { OverrideRow, RulingRow } from "./overrides-csv.js";
import { inForce, outranks, overTeam } from "./precedence.js";
import { questionOf } from "./questions.js";
import { testDisputesOf, usableRulings } from "./rulings.js";
import { asMember, handedIn, memberPrefix, teamFor } from "./teams.js";

/** All that has been decided: in overrides.csv, and in the review app. */
export interface Decided {
  rows: (OverrideRow | RulingRow)[];
  journal: Journal;
}

export const nothingDecided: Decided = { rows: [], journal: { entries: [], warnings: [] } };

/** The attempt that counts, as it was graded and with the rulings on tests and on its mend. */
interface Work {
  automatic: SubmissionResult;
  ruled: SubmissionResult;
}

/** What the steps of one `decide` share. */
interface Sitting {
  results: Results;
  rows: OverrideRow[];
  standing: Standing;
  allowances: Allowances;
  warnings: string[];
}

/** The attempts that people have chosen. A row of overrides.csv comes before the app. */
function choicesOf({ results, rows, standing }: Sitting): Map<string, number | undefined> {
  const choices = [...standing.made, ...rows].filter(({ attempt }) => attempt);
  const names = new Addressees(choices.length > 0 ? handedIn(results.submissions) : []);
  return new Map(choices.flatMap(({ student, attempt }) => names.named(student).map(({ id }) => [id, attempt])));
}

function worksOf(
  sitting: Sitting,
  ruledInRows: RulingRow[],
): Pick<Results, "rulings" | "question"> & { works: Work[] } {
  const { results, standing, allowances, warnings } = sitting;
  const ruledOn = usableRulings(results, [...standing.rulings, ...ruledInRows], warnings);
  const rulings = ruledOn.filter(changesScores);
  const kept = ruledOn.flatMap(({ check, action }) => (action === "keep" ? check : []));
  const testDisputes = testDisputesOf(standing, ruledInRows);
  warnings.push(...testDisputes);
  const mends = new Map(standing.made.flatMap(({ student, mend }) => (mend ? [[student, mend] as const] : [])));
  const scorers = {
    ruled: (each: SubmissionResult) => withRulings(each, { scoring: results.scoring, rulings }, mends.get(each.id)),
    late: (each: SubmissionResult) => withLatePenalty(each, results.latePolicy, allowances.leewayOf(each)),
  };
  const choices = choicesOf(sitting);
  const counted = handedIn(results.submissions).flatMap((result) =>
    countedOf(attemptsOf(result), results.attemptRule, scorers, choices.get(result.id)),
  );
  const question = questionOf(
    results,
    counted,
    rulings.map(({ check }) => check),
    kept,
  );
  const works = counted
    .map((each) => (question?.students.includes(each.id) ? withHold(each, questionedWords) : each))
    // A dropped test shares its points among the others, so it bears on all who fail any.
    .map((each) => (testDisputes.length > 0 && each.outcomes?.checks.length ? withHold(each, disputedTestWords) : each))
    .map((automatic) => ({ automatic, ruled: scorers.ruled(automatic) }));
  return { works, rulings: rulings.length > 0 ? rulings : undefined, question };
}

/** Each submission with its points and lateness, and after a team's, those of its members who get another score. */
function decidedOf(sitting: Sitting, works: Work[], earlier?: Results): SubmissionResult[] {
  const { results, rows, standing, allowances, warnings } = sitting;
  const addressees = new Addressees(
    works.map(({ ruled }) => ruled),
    earlier,
  );
  for (const row of rows) addressees.addRow(row);
  for (const made of standing.made) addressees.addMade(made);
  warnings.push(...addressees.warnings);

  const inForceFor = (id: string, { items }: SubmissionResult): DecisionResult[] => {
    const wanted = addressees.decisionsFor(id);
    const decisions = inForce(
      wanted,
      items.flatMap((item) => (item.manual ? item.id : [])),
    );
    for (const { item } of wanted.filter((each) => each.entry && each.scope === "student" && !decisions.includes(each)))
      warnings.push(`overrides.csv decides ${item} for ${id}, so the decision in the review app is not used.`);
    return decisions;
  };
  const disputesOf = groupBy(standing.disputes, ([first]) => first?.student);
  const disputesFor = (id: string, given: DecisionResult[]): Decision[][] =>
    (disputesOf.get(id) ?? [])
      .map((dispute) => dispute.map(({ student, fingerprint, group, ...decision }) => decision))
      .filter(([first]) => !first || !given.some((each) => outranks(each, first)));
  const membersOf = groupBy(addressees.members, teamFor);
  const apart = new Set<string>();
  return works
    .flatMap(({ automatic, ruled }) => {
      const resultOf = (given: DecisionResult[], disputes: Decision[][], spenders?: string[]): SubmissionResult => {
        const decided = { ...withDecisions(automatic, ruled, given), ...(disputes.length > 0 && { disputes }) };
        return withLatePenalty(decided, results.latePolicy, allowances.leewayOf(ruled, spenders));
      };
      const decisions = inForceFor(ruled.id, ruled).map((each) => heldIfOvertaken(each, ruled, warnings));
      const team = resultOf(decisions, disputesFor(ruled.id, decisions));
      const members = (membersOf.get(ruled) ?? []).flatMap((member) => {
        const { id } = member.person;
        const own = inForceFor(memberPrefix + id, ruled);
        const disputes = disputesFor(memberPrefix + id, own);
        warnings.push(...memberWarnings(member, own, decisions));
        const lacksSlipDays = (allowances.leewayOf(ruled, [id]).slipDays[0] ?? Infinity) < (team.slipDays?.spent ?? 0);
        const isApart =
          member.teams.length > 1
            ? pointsSetFor(totalItem, own) !== undefined
            : own.length + disputes.length > 0 || lacksSlipDays;
        if (!isApart) return [];
        apart.add(id);
        const ofTeam = decisions.map((each) => ({ ...each, ofTeam: true }));
        return asMember(resultOf(overTeam(own, ofTeam), [...(team.disputes ?? []), ...disputes], [id]), member.person);
      });
      return [team, ...members];
    })
    .map((result) => {
      const scoredApart = result.student.members?.flatMap(({ id }) => (apart.has(id) ? id : []));
      return scoredApart?.length && !result.member ? { ...result, scoredApart } : result;
    })
    .map((result) => (allowances.excuses(result) ? { ...result, excused: true } : result));
}

function takenFrom({ entries }: Journal, { rulings }: Standing): Results["journal"] {
  const idsOf = (some: Journal["entries"]): string[] => some.map(({ id }) => id);
  const markers = [...groupBy(entries, ({ marker }) => marker)].flatMap(([marker, own]) =>
    marker ? { marker, entries: idsOf(own) } : [],
  );
  return { entries: idsOf(entries), tests: rulings.map(({ check }) => check), ...(markers.length > 0 && { markers }) };
}

/** Applies all decisions afresh: tests first, then the attempt, points and lateness. It says which need another look. */
export function decide(
  results: Results,
  { rows, journal }: Decided,
  earlier?: Results,
): { results: Results; warnings: string[] } {
  const [standing, allowances] = [standingOf(journal.entries), new Allowances(results)];
  const warnings = [
    ...journal.warnings,
    ...lateWarnings(handedIn(results.submissions), results.latePolicy, allowances),
  ];
  const sitting = { results, rows: rows.filter((row) => "item" in row), standing, allowances, warnings };
  const { works, ...ofTests } = worksOf(
    sitting,
    rows.filter((row) => "check" in row),
  );
  const submissions = decidedOf(sitting, works, earlier);
  warnings.push(...staleWarnings(submissions), ...bonusWarnings(submissions), ...allowances.warningsFor(submissions));
  const followUps = followUpsIn(standing.live);
  return {
    results: {
      ...results,
      ...ofTests,
      journal: results.command === "check" ? undefined : takenFrom(journal, standing),
      markers: markerMeansOf(
        standing.given,
        works.map(({ ruled }) => ruled),
      ),
      followUps: followUps.length > 0 ? followUps : undefined,
      submissions,
    },
    warnings,
  };
}
