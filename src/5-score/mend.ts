// Charges each slip once, in place of the tests that it fails.
import type { CheckOutcome } from "../model/evaluation.js";
import { type Hunk, type Slip, usualSlipCosts, type Verdicts } from "../model/mend.js";
import { share, sumOfPoints, toHundredths, toPoints } from "../model/points.js";
import type { CheckResult, FindingResult, ItemResult, MendResult, Scoring } from "../model/results.js";
import type { Problem } from "../model/transcript.js";
import { type Scored, scoreBy } from "./rubric.js";

export interface Mendable {
  slips: Slip[];
  handedIn: Verdicts;
  mended: Verdicts;
}

const ofTheCopy = "This and its example are about the mended copy of your program.";

const isCharged = ({ untested }: Slip): boolean => !untested;

/** The checks that fail as it was handed in, and that cost less once it is mended. */
function spoiltIn(before: Scored, mended: Scored): Set<string> {
  const after = new Map(mended.checks.map((check) => [check.id, check]));
  return new Set(
    before.checks.flatMap(({ id, verdict, cost }) =>
      (verdict !== "passed" && after.get(id)?.verdict === "passed") || cost > (after.get(id)?.cost ?? 0) ? id : [],
    ),
  );
}

/** The slip on whose line a failing run stopped. */
function slipAt(slips: Slip[], problem: Problem | undefined): Slip | undefined {
  const { file, line = 0 } = problem ?? {};
  const covers = (hunk: Hunk): boolean =>
    hunk.file === file && line >= hunk.line && line < hunk.line + hunk.before.split("\n").length;
  return slips.find(({ diff }) => diff.some(covers));
}

/** Elsewhere a failure is put down to a slip that changes what the program does, though no run tells to which one. */
function blamed(slips: Slip[], { example, detail }: CheckResult): Slip | undefined {
  return slipAt(slips, detail ?? example?.problem) ?? slips.find(({ finding }) => finding === "one-slip") ?? slips[0];
}

/** `failed` is the checks that all the slips spoil between them. */
function findingOf(
  slip: Slip,
  slips: Slip[],
  failed: CheckResult[],
  counts: boolean,
): Omit<FindingResult, "item" | "cost"> {
  const { finding, title, hidden, diff, isRepeated } = slip;
  const example = exampleAmong(failed.filter((check) => blamed(slips, check) === slip));
  const hasRivals = slips.some((other) => other !== slip && other.finding === finding);
  const lost = hasRivals
    ? "Between them, your slips cost the points of the tests that they fail."
    : "It costs the points of the tests that it fails.";
  const sentences = [
    `This is a slip: ${isRepeated || diff.length > 1 ? "the same small change in a few places" : "one small change"} undoes it.`,
    counts ? "So it is charged once, in place of the tests that it fails." : lost,
    hasRivals &&
      example &&
      !example.hidden &&
      !slipAt(slips, example.problem) &&
      "The failure below may come from another of your slips.",
    hidden && "It took a hidden test to find it, so its line is not shown.",
  ];
  return {
    id: finding,
    // Even its kind would tell something of the hidden test.
    title: hidden ? "A small slip" : title,
    message: sentences.filter(Boolean).join(" "),
    ...(example && { example }),
  };
}

function exampleAmong(checks: CheckResult[]): CheckOutcome["example"] {
  const examples = checks.flatMap(({ example }) => example ?? []);
  const visible = examples.filter(({ hidden }) => !hidden);
  return visible.find(({ problem }) => problem?.values) ?? visible[0] ?? examples[0];
}

/** The score as it was handed in, with the slips named as the cause. */
function asHandedIn(before: Scored, mended: Scored, slips: Slip[]): Scored {
  const spoilt = spoiltIn(before, mended);
  const isOpen = ({ id, explainedBy }: CheckResult): boolean => spoilt.has(id) && explainedBy === undefined;
  const open = before.checks.filter(isOpen);
  const item = (open[0] ?? before.checks.find(({ id }) => spoilt.has(id)))?.item ?? before.items[0]?.id ?? "";
  return {
    ...before,
    checks: before.checks.map((check) =>
      isOpen(check) ? { ...check, explainedBy: blamed(slips, check)?.finding } : check,
    ),
    findings: [...before.findings, ...slips.map((slip) => ({ ...findingOf(slip, slips, open, false), item, cost: 0 }))],
  };
}

/** The student has only the program that they handed in, so what was seen of the mended copy alone says so. */
function ofOwnProgram(finding: FindingResult, before: Scored): FindingResult | [] {
  const own = before.findings.find(({ id }) => id === finding.id);
  if (own) return { ...finding, message: own.message, example: own.example, detail: own.detail };
  if (finding.id === "whitespace" && finding.cost === 0) return [];
  return finding.example ? { ...finding, message: `${ofTheCopy} ${finding.message}` } : finding;
}

/** The mended program's score, less the slips. They are taken from the items that the mend has raised, in order. */
function asMended(before: Scored, mended: Scored, slips: Slip[], prices: number[]): Scored {
  const spoilt = spoiltIn(before, mended);
  const spoiltChecks = before.checks.filter(({ id }) => spoilt.has(id));
  const items: ItemResult[] = mended.items.map((item) => ({ ...item }));
  const findings = slips.map((slip, at): FindingResult => {
    let owed = prices[at] ?? 0;
    const payers = items.flatMap((item, index) => {
      const paid = Math.min(
        owed,
        Math.max(0, toHundredths(item.score) - toHundredths(before.items[index]?.score ?? 0)),
      );
      owed -= paid;
      item.score = toPoints(toHundredths(item.score) - paid);
      return paid > 0 ? item.id : [];
    });
    const [item = items[0]?.id ?? "", ...otherItems] = payers;
    return {
      ...findingOf(slip, slips, spoiltChecks, true),
      item,
      cost: toPoints(prices[at] ?? 0),
      ...(otherItems.length > 0 && { otherItems }),
    };
  });
  const failed = new Map(before.checks.filter(({ verdict }) => verdict !== "passed").map((check) => [check.id, check]));
  const checks = mended.checks.map((check) => {
    // The program as it was handed in did fail, and the report goes on saying so.
    const own = check.verdict === "passed" && failed.get(check.id);
    return own ? { ...own, cost: 0, explainedBy: blamed(slips, own)?.finding } : check;
  });
  return {
    score: sumOfPoints(items.map(({ score }) => score)),
    items,
    checks,
    findings: [...findings, ...mended.findings.flatMap((finding) => ofOwnProgram(finding, before))],
  };
}

/** `accepted` is the instructor's word on this mend. Without that, it counts where the assignment gives its slips a cost. */
export function scoreMend(
  scoring: Scoring,
  { slips, handedIn, mended }: Mendable,
  accepted?: boolean,
): Scored & { mend: MendResult } {
  const [before, whole] = [scoreBy(scoring, handedIn), scoreBy(scoring, mended)];
  const charged = slips.filter(isCharged);
  const maxScore = sumOfPoints(scoring.rubric.map(({ points }) => points));
  const costs = charged.map(({ finding }) =>
    toHundredths(scoring.costs?.[finding] ?? (usualSlipCosts[finding] * maxScore) / 100),
  );
  const gain = Math.max(0, toHundredths(whole.score) - toHundredths(before.score));
  // Slips never cost more than the tests that they fail.
  const price = Math.min(
    gain,
    costs.reduce((sum, cost) => sum + cost, 0),
  );
  const after = toPoints(toHundredths(before.score) + gain - price);
  const counts = accepted ?? charged.every(({ finding }) => scoring.costs?.[finding] !== undefined);
  const scored =
    counts && after > before.score
      ? asMended(before, whole, charged, share(price, costs))
      : asHandedIn(before, whole, charged);
  return { ...scored, mend: { before: before.score, after, counts, slips } };
}

/** Whether a result has the mend's score, and that is another than it has without. */
export function isMended({ mend }: { mend?: MendResult }): boolean {
  return mend?.counts === true && mend.after > mend.before;
}
