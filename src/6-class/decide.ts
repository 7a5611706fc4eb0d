import { changesScores, type TestDecision, totalItem } from "../model/decision.js";
import { groupBy } from "../model/group-by.js";
import type { DecisionResult, Results, SubmissionResult } from "../model/results.js";
import { Addressees } from "./addressees.js";
import { decisionsOf, pointsSetFor, scoreIn, withDecisions, withoutDecisions, withRulings } from "./apply.js";
import { standingOf } from "./journal.js";
import type { Journal } from "./journal-format.js";
import { lateWarnings, withLatePenalty } from "./late.js";
import type { OverrideRow, RulingRow } from "./overrides-csv.js";
import { hasNumber, inForce, overTeam } from "./precedence.js";
import { questionOf, withoutQuestion, withQuestion } from "./questions.js";
import { asMember, handedIn, type Member, memberPrefix, teamFor } from "./teams.js";

/** All that the instructor has decided: in overrides.csv, and in the review app. */
export interface Decided {
  rows: (OverrideRow | RulingRow)[];
  journal: Journal;
}

export const nothingDecided: Decided = { rows: [], journal: { entries: [], warnings: [] } };

/** Only `grade` keeps what is needed to score again. */
export function canRescore({ scoring, submissions }: Results): boolean {
  return scoring !== undefined && submissions.every((each) => each.outcomes || each.reason !== undefined);
}

function usableRulings(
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

/** Points that were set as partial credit turn into a loss when a bad test goes, and the automatic score rises past them. */
function heldIfOvertaken(decision: DecisionResult, ruled: SubmissionResult, warnings: string[]): DecisionResult {
  const { item, points, lowers } = decision;
  const automatic = scoreIn(ruled, item);
  if (points === undefined || lowers || points >= (automatic ?? 0)) return decision;
  const words = `${ruled.id} has ${item} set to ${points}, which is below the automatic score of ${automatic}. Remove that override if it was meant as partial credit`;
  // Without earlier results, nothing shows that the points ever were a gain.
  if (lowers === undefined) {
    warnings.push(`${words}.`);
    return decision;
  }
  warnings.push(`${words}, or change its points or comment to confirm it. Until then the score is held.`);
  return { ...decision, doubt: "the automatic score has risen past the points that were set" };
}

/** Why a member's own decisions, or the lack of them, leave the instructor something to do. */
function memberWarnings({ person: { id }, teams }: Member, own: DecisionResult[], ofTeam: DecisionResult[]): string[] {
  if (pointsSetFor(totalItem, own) !== undefined) return [];
  if (teams.length > 1)
    return [
      `${id} is on more than one submission (${teams.map((team) => team.id).join(", ")}), so no gradebook gets a score for them unless those agree. Set the total of ${memberPrefix}${id} in overrides.csv${own.length > 0 ? "; until then, nothing else that is decided for them alone is used" : ""}.`,
    ];
  const onItem = own.find((each) => each.item !== totalItem && hasNumber(each));
  return onItem && pointsSetFor(totalItem, ofTeam) !== undefined
    ? [
        `The total of the team of ${id} is set, so their own ${onItem.item} changes no score. Set or adjust their total.`,
      ]
    : [];
}

/** Applies the instructor's decisions afresh: tests first, then points, then lateness. It says which need another look. */
export function decide(
  results: Results,
  { rows, journal }: Decided,
  earlier?: Results,
): { results: Results; warnings: string[] } {
  const warnings = [...journal.warnings, ...lateWarnings(handedIn(results.submissions), results.latePolicy)];
  const standing = standingOf(journal.entries);
  const ruledOn = usableRulings(results, [...standing.rulings, ...rows.filter((row) => "check" in row)], warnings);
  const rulings = ruledOn.filter(changesScores);
  const kept = ruledOn.flatMap(({ check, action }) => (action === "keep" ? check : []));
  const { scoring } = results;
  const mends = new Map(standing.made.flatMap(({ student, mend }) => (mend ? [[student, mend] as const] : [])));
  const undecided = handedIn(results.submissions).map(withoutDecisions).map(withoutQuestion);
  const question = questionOf(
    results,
    undecided,
    rulings.map(({ check }) => check),
    kept,
  );
  const pairs = undecided
    .map((result) => withQuestion(result, question))
    .map((automatic) => ({
      automatic,
      ruled: withRulings(automatic, { scoring, rulings }, mends.get(automatic.id)),
    }));

  const addressees = new Addressees(
    pairs.map(({ ruled }) => ruled),
    earlier,
  );
  for (const row of rows) if (!("check" in row)) addressees.addRow(row);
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
  const membersOf = groupBy(addressees.members, teamFor);
  const apart = new Set<string>();
  const submissions = pairs
    .flatMap(({ automatic, ruled }) => {
      const resultOf = (given: DecisionResult[]): SubmissionResult =>
        withLatePenalty(withDecisions(automatic, ruled, given), results.latePolicy);
      const decisions = inForceFor(ruled.id, ruled).map((each) => heldIfOvertaken(each, ruled, warnings));
      const members = (membersOf.get(ruled) ?? []).flatMap((member) => {
        const own = inForceFor(memberPrefix + member.person.id, ruled);
        warnings.push(...memberWarnings(member, own, decisions));
        if (member.teams.length > 1 ? pointsSetFor(totalItem, own) === undefined : own.length === 0) return [];
        apart.add(member.person.id);
        const ofTeam = decisions.map((each) => ({ ...each, ofTeam: true }));
        return asMember(resultOf(overTeam(own, ofTeam)), member.person);
      });
      return [resultOf(decisions), ...members];
    })
    .map((result) => {
      const scoredApart = result.student.members?.flatMap(({ id }) => (apart.has(id) ? id : []));
      return scoredApart?.length && !result.member ? { ...result, scoredApart } : result;
    });
  for (const result of submissions.filter((each) => decisionsOf(each).some(({ stale, ofTeam }) => stale && !ofTeam))) {
    warnings.push(
      `The submission of ${result.id} has changed since its override was written. It still applies; to confirm it, change its points or comment, or decide again in the review app.`,
    );
  }
  const taken = { entries: journal.entries.map(({ id }) => id), tests: standing.rulings.map(({ check }) => check) };
  return {
    results: {
      ...results,
      rulings: rulings.length > 0 ? rulings : undefined,
      question,
      journal: results.command === "check" ? undefined : taken,
      submissions,
    },
    warnings,
  };
}
