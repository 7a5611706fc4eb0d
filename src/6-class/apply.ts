import { rescored } from "../5-score/rescore.js";
import { toMark } from "../5-score/review.js";
import { type Decision, totalItem } from "../model/decision.js";
import { sumOfPoints } from "../model/points.js";
import type { DecisionResult, ItemResult, Results, SubmissionResult } from "../model/results.js";
import { linesOf } from "../model/transcript.js";

export function decisionsOf({ decisions = [] }: SubmissionResult): DecisionResult[] {
  return decisions;
}

export function pointsSetFor(item: string, decisions: Decision[]): number | undefined {
  return decisions.find((each) => each.item === item && each.points !== undefined)?.points;
}

/** Whether a total that a person set takes the place of this item's points. */
export function isInTotal(item: string, decisions: Decision[]): boolean {
  const total = decisions.find((each) => each.item === totalItem && each.points !== undefined);
  return total !== undefined && !total.excludes?.includes(item);
}

export function scoreIn({ score, items }: SubmissionResult, item: string): number | undefined {
  return item === totalItem ? (score ?? undefined) : items.find(({ id }) => id === item)?.score;
}

export function hasLine({ sources }: SubmissionResult, { file, line = 1 }: NonNullable<Decision["onCode"]>): boolean {
  return sources.some(({ path, text }) => path === file && line <= linesOf(text).length);
}

export function withoutDecisions(result: SubmissionResult): SubmissionResult {
  if (!(result.decisions ?? result.automatic ?? result.scoredApart ?? result.disputes ?? result.excused)) return result;
  const { automatic, overrides, decisions, scoredApart, disputes, excused, ...undecided } = result;
  // A ruling can bring a hold, and JSON does not keep that there was none before it.
  return { ...undecided, ...automatic, ...(automatic?.checks && { held: automatic.held }) };
}

export function withRulings(
  automatic: SubmissionResult,
  { scoring, rulings = [] }: Pick<Results, "scoring" | "rulings">,
  mend?: Decision["mend"],
): SubmissionResult {
  const accepted = automatic.mend && mend ? mend === "accept" : undefined;
  const changes = rulings.length > 0 || accepted !== undefined;
  return scoring && changes && automatic.score !== null ? rescored(automatic, scoring, rulings, accepted) : automatic;
}

/** A mistake is charged once, so a comment that is reused on several lines takes its points on the first. */
function chargedOnce(decisions: DecisionResult[]): DecisionResult[] {
  return decisions.map((each) =>
    each.reuses && decisions.find(({ reuses }) => reuses === each.reuses) !== each
      ? { ...each, adjust: undefined }
      : each,
  );
}

const adjustmentsIn = (decisions: Decision[]): number[] => decisions.flatMap(({ adjust }) => adjust ?? []);

function cutOf(wanted: number, score: number): Pick<ItemResult, "cut"> {
  return wanted === score ? {} : { cut: sumOfPoints([wanted, -score]) };
}

function decidedItem(item: ItemResult, decisions: Decision[]): ItemResult {
  const set = pointsSetFor(item.id, decisions);
  if (item.manual && set === undefined) return item;
  const adjustments = adjustmentsIn(decisions.filter((each) => each.item === item.id));
  const wanted = sumOfPoints([set ?? item.score, ...adjustments]);
  const score = Math.min(item.maxScore, Math.max(0, wanted));
  return { ...item, score, ...cutOf(wanted, score), ...(item.manual && { manual: "marked" }) };
}

/** The line that makes the items add up to the score, where something was decided about the total. That may pass the maximum. */
function totalLine(parts: ItemResult[], maxScore: number, decisions: DecisionResult[]): ItemResult[] {
  const sum = sumOfPoints(parts.map(({ score }) => score));
  const set = pointsSetFor(totalItem, decisions);
  const adjustments = adjustmentsIn(
    decisions.filter(({ item, onCode }) => item === totalItem || (onCode && isInTotal(item, decisions))),
  );
  if (set === undefined && adjustments.length === 0) return [];
  const onTop = parts.flatMap(({ id, score }) => (isInTotal(id, decisions) ? [] : score));
  const wanted = sumOfPoints([set ?? 0, ...onTop, ...adjustments]);
  const isNew = decisions.some(({ adjust = 0, keepsOldMeaning }) => adjust > 0 && !keepsOldMeaning);
  const isCapped = !isNew && decisions.some(({ adjust, keepsOldMeaning }) => adjust && keepsOldMeaning);
  const total = Math.max(0, isCapped ? Math.min(Math.max(maxScore, set ?? 0), wanted) : wanted);
  const title = set === undefined ? "Adjusted by the instructor" : "Set by the instructor";
  return [{ id: totalItem, title, score: sumOfPoints([total, -sum]), maxScore: 0, ...cutOf(wanted, total) }];
}

/** `ruled` is the automatic result with any tests dropped or credited, and `given` the decisions that are in force. */
export function withDecisions(
  automatic: SubmissionResult,
  ruled: SubmissionResult,
  given: DecisionResult[],
): SubmissionResult {
  if (given.length === 0 && ruled === automatic) return automatic;
  const decisions = chargedOnce(given);
  const isTotalSet = pointsSetFor(totalItem, decisions) !== undefined;
  if (ruled.score === null && !isTotalSet) return { ...ruled, decisions };

  const parts = ruled.items.map((item) => decidedItem(item, decisions));
  const items = [...parts, ...totalLine(parts, ruled.maxScore, decisions)];
  const marked = parts
    .filter(({ id, manual }) => manual === "marked" || (manual && isInTotal(id, decisions)))
    .map(toMark);
  const overrides = decisions.flatMap(({ item, points, comment, fingerprint, stale }) =>
    points === undefined ? [] : { item, points, comment, fingerprint, stale },
  );
  const { status, score, review, findings, checks, hints, unanswered, held, mend } = automatic;
  return {
    ...ruled,
    status: overrides.length > 0 ? "graded" : ruled.status,
    score: sumOfPoints(items.map((item) => item.score)),
    items,
    review: ruled.review.filter((reason) => !marked.includes(reason)),
    decisions,
    ...(overrides.length > 0 && { overrides }),
    automatic: {
      status,
      score,
      items: automatic.items,
      ...((ruled !== automatic || marked.length > 0) && { review }),
      ...(ruled !== automatic && { findings, checks, hints, unanswered, held, mend }),
    },
  };
}
