import { firstItemThatShowsIt, type Rubric } from "../model/assignment.js";
import type { CheckOutcome, Evaluation } from "../model/evaluation.js";
import { checkShares, Losses, sumOfPoints, toHundredths, toPoints } from "../model/points.js";
import type { CheckResult, FindingResult, ItemResult } from "../model/results.js";

export interface Scored {
  score: number;
  items: ItemResult[];
  findings: FindingResult[];
  checks: CheckResult[];
}

export function maxScoreOf({ rubric }: Rubric): number {
  return sumOfPoints(rubric.map((item) => item.points));
}

/** Charges each named mistake once, and then the checks that no charged mistake accounts for. */
export function scoreEvaluation(
  { rubric, mistakes = [] }: Rubric,
  evaluation: Pick<Evaluation, "checks" | "findings">,
): Scored {
  const losses = new Losses(new Map(rubric.map((item) => [item.id, toHundredths(item.points)])));
  const take = (item: string, hundredths: number): number => toPoints(losses.take(item, hundredths));
  const outcomes = new Map(evaluation.checks.map((outcome) => [outcome.id, outcome]));
  const findings: FindingResult[] = [];
  const charged = new Set<string | undefined>();

  const remarks: FindingResult[] = [];
  for (const { id, title, message = "", example } of evaluation.findings) {
    const mistake = mistakes.find((candidate) => candidate.id === id);
    if (mistake?.cost !== undefined) charged.add(id);
    const showsIn = rubric.find(({ checks }) => checks.some((check) => outcomes.get(check.id)?.explainedBy === id));
    const hasItem = mistake && mistake.item !== firstItemThatShowsIt;
    const item = hasItem ? mistake.item : ((showsIn ?? rubric[0])?.id ?? "");
    const cost = take(item, toHundredths(mistake?.cost ?? 0));
    // A finding that the assignment does not declare is reported all the same, last and at no cost.
    (mistake ? findings : remarks).push({
      id,
      title: mistake?.title ?? title,
      item,
      cost,
      message: mistake?.message ?? message,
      ...(example && { example }),
    });
  }

  const checks: CheckResult[] = [];
  const isLost = (id: string): boolean =>
    outcomes.get(id)?.verdict !== "passed" && !charged.has(outcomes.get(id)?.explainedBy);
  for (const item of rubric) {
    const shares = checkShares(item, isLost);
    for (const { id, title, weight, finding } of item.checks) {
      const outcome: CheckOutcome = outcomes.get(id) ?? { id, verdict: "skipped" };
      const result: CheckResult = { ...outcome, item: item.id, title, cost: 0 };
      const points = shares.get(id) ?? 0;
      if (isLost(id) && finding && outcome.verdict !== "skipped") {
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
