import { firstItemThatShowsIt, type Rubric } from "../model/assignment.js";
import type { CheckOutcome, Evaluation } from "../model/evaluation.js";
import { checkShares, Losses, sumOfPoints, toHundredths, toPoints } from "../model/points.js";
import type { CheckResult, FindingResult, ItemResult, Scoring } from "../model/results.js";
import { emptyFile } from "./empty-file.js";
import { excusesOf, explanationOf, showsIn } from "./excuses.js";

export interface Scored {
  score: number;
  items: ItemResult[];
  findings: FindingResult[];
  checks: CheckResult[];
}

export function maxScoreOf({ rubric }: Rubric): number {
  return sumOfPoints(rubric.map((item) => item.points));
}

/** What decides the points, as data that results can keep. */
export function scoringOf({ rubric, mistakes = [], costs }: Rubric): Scoring {
  return {
    rubric: rubric.map(({ id, title, points, allOrNothing, checks }) => ({
      id,
      title,
      points,
      allOrNothing,
      checks: checks.map(({ id, title, weight, source, finding }) => ({
        id,
        title,
        weight,
        isRule: source && true,
        finding: finding && { id: finding.id, title: finding.title, message: finding.message, cost: finding.cost },
      })),
    })),
    mistakes: mistakes.map(({ id, title, item, cost, message }) => ({ id, title, item, cost, message })),
    costs,
  };
}

/** A check's part of its item's points, in hundredths. */
interface Share {
  item: string;
  outcome: CheckOutcome;
  left: number;
}

/**
 * Takes the cost of a finding that has no item of its own from the checks that it excuses, in their order. So it never
 * costs more than those would have. Returns what each item paid.
 */
function takeFromChecks(hundredths: number, shares: Share[], losses: Losses): [item: string, paid: number][] {
  let owed = hundredths;
  return shares.flatMap((share) => {
    const paid = losses.take(share.item, Math.min(owed, share.left));
    share.left -= paid;
    owed -= paid;
    return paid > 0 ? [[share.item, paid]] : [];
  });
}

export function scoreEvaluation(rubric: Rubric, evaluation: Pick<Evaluation, "checks" | "findings">): Scored {
  return scoreBy(scoringOf(rubric), evaluation);
}

/** Charges each named mistake once, and then the checks that no charged mistake accounts for. */
export function scoreBy(
  { rubric, mistakes = [], costs = {} }: Scoring,
  evaluation: Pick<Evaluation, "checks" | "findings">,
): Scored {
  const losses = new Losses(new Map(rubric.map((item) => [item.id, toHundredths(item.points)])));
  const take = (item: string, hundredths: number): number => toPoints(losses.take(item, hundredths));
  const outcomes = new Map(evaluation.checks.map((outcome) => [outcome.id, outcome]));
  const outcomeOf = (id: string): CheckOutcome => outcomes.get(id) ?? { id, verdict: "skipped" };
  const declared = new Map(mistakes.map((mistake) => [mistake.id, mistake]));
  const costOf = (id: string): number | undefined => declared.get(id)?.cost ?? costs[id];
  const hasCost = (id: string): boolean => costOf(id) !== undefined;
  const isLost = (id: string): boolean => outcomeOf(id).verdict !== "passed" && !excusesOf(outcomeOf(id), hasCost);
  const shares = new Map(
    rubric.flatMap((item) => {
      const points = checkShares(item, isLost);
      return item.checks.map(({ id }): [string, Share] => [
        id,
        {
          item: item.id,
          outcome: outcomeOf(id),
          left: Math.round((points.get(id) ?? 0) * (1 - (outcomeOf(id).earned ?? 0))),
        },
      ]);
    }),
  );

  const findings: FindingResult[] = [];
  const remarks: FindingResult[] = [];
  for (const { id, title, message = "", example } of evaluation.findings) {
    const mistake = declared.get(id);
    const price = toHundredths(costOf(id) ?? 0);
    const shown = [...shares.values()]
      .filter(({ outcome }) => showsIn(outcome, id))
      .sort((a, b) => Number(a.outcome.verdict === "skipped") - Number(b.outcome.verdict === "skipped"));
    const excused = shown.filter(({ outcome }) => excusesOf(outcome, hasCost)?.includes(id));
    const payments =
      mistake && mistake.item !== firstItemThatShowsIt
        ? [[mistake.item, losses.take(mistake.item, price)] as const]
        : takeFromChecks(price, excused, losses);
    const [item = shown[0]?.item ?? rubric[0]?.id ?? "", ...otherItems] = new Set(payments.map(([payer]) => payer));
    const cost = toPoints(payments.reduce((sum, [, paid]) => sum + paid, 0));
    // A finding that the assignment does not declare is reported all the same, and last if it costs nothing.
    (mistake || cost > 0 ? findings : remarks).push({
      id,
      title: mistake?.title ?? title,
      item,
      cost,
      ...(otherItems.length > 0 && { otherItems }),
      message: mistake?.message ?? message,
      ...(example && { example }),
    });
  }

  const checks: CheckResult[] = [];
  for (const item of rubric) {
    for (const { id, title, weight, finding, isRule } of item.checks) {
      // A rule that is kept only waited for a test to pass.
      if (isRule && !isLost(id)) outcomes.set(id, { id, verdict: "passed" });
      const { accounts, explainedBy: _, ...outcome } = outcomeOf(id);
      const explainedBy = explanationOf(outcomeOf(id), hasCost);
      const result: CheckResult = { ...outcome, ...(explainedBy && { explainedBy }), item: item.id, title, cost: 0 };
      const points = shares.get(id)?.left ?? 0;
      // An explainer may have found the same as a remark, and it is charged once.
      const isNamedAlready = weight === 0 && evaluation.findings.some((other) => other.id === finding?.id);
      if (isLost(id) && finding && outcome.verdict !== "skipped" && !isNamedAlready && explainedBy !== emptyFile) {
        const cost = take(item.id, finding.cost === undefined ? points : toHundredths(finding.cost));
        const { example, detail } = outcome;
        const shown = { ...(example && { example }), ...(detail && { detail }) };
        const earlier = findings.find((other) => other.id === finding.id);
        if (earlier) earlier.cost = sumOfPoints([earlier.cost, cost]);
        else
          findings.push({
            id: finding.id,
            title: finding.title,
            item: item.id,
            cost,
            message: finding.message,
            ...shown,
          });
        result.explainedBy = finding.id;
      } else if (isLost(id)) {
        result.cost = take(item.id, points);
      }
      if (weight !== 0) checks.push(result);
    }
  }

  const items = rubric.map(({ id, title, points }) => ({
    id,
    title,
    score: toPoints(losses.left(id)),
    maxScore: points,
  }));
  return { score: sumOfPoints(items.map((item) => item.score)), items, findings: [...findings, ...remarks], checks };
}
