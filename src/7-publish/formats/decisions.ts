// The instructor's decisions, in the words that a student reads. They never say who else a decision was for.
import { decisionsOf, hasLine, isInTotal, pointsSetFor, scoreIn, withoutDecisions } from "../../6-class/apply.js";
import { cellAt } from "../../model/cells.js";
import { totalItem } from "../../model/decision.js";
import type { FollowUp } from "../../model/follow-up.js";
import { sumOfPoints } from "../../model/points.js";
import type { DecisionResult, ItemResult, Results, SubmissionResult } from "../../model/results.js";
import type { CellPlace } from "../../model/submission.js";
import type { RubricLine } from "./rubric-line.js";

export interface CommentOnCode {
  file?: string;
  line?: number;
  cell?: CellPlace;
  words: string;
}

export const signed = (points: number): string => `${points >= 0 ? "+" : ""}${points}`;

function dated(words: string, { stale }: DecisionResult): string[] {
  return words === "" ? [] : [stale ? `${words} (This was about an earlier version of your work.)` : words];
}

function noteOn({ id, manual }: ItemResult, decision: DecisionResult, result: SubmissionResult): string {
  const { points, adjust, stands, comment, afterLateness, excludes = [] } = decision;
  const what = id === totalItem ? "the total" : "this";
  if (points !== undefined && manual) return comment;
  if (points !== undefined) {
    const onTop = result.items.flatMap((item) => (excludes.includes(item.id) ? item.title : []));
    const apart = onTop.length > 0 ? `, apart from ${onTop.join(" and ")}` : "";
    const before = scoreIn(withoutDecisions(result), id) ?? "none";
    return `Your instructor set ${id === totalItem ? `the total to ${points}${apart}` : what} (automatic score: ${before}).${afterLateness ? " That already allows for any lateness." : ""} ${comment}`;
  }
  if (adjust) return `Your instructor adjusted ${what} by ${signed(adjust)}. ${comment}`;
  return comment || (stands ? "Your instructor has reviewed this." : "");
}

/** What adjustments really came to, where that is not what they say. */
function limitWords({ id, cut }: ItemResult, result: SubmissionResult): string[] {
  const { score, maxScore } = result;
  if (!cut) return id === totalItem && (score ?? 0) > maxScore ? [`What is above ${maxScore} is extra credit.`] : [];
  const own = decisionsOf(result).filter(({ item }) => item === id);
  const real = sumOfPoints([...own.map(({ adjust = 0 }) => adjust), -cut]);
  return cut > 0
    ? [`This cannot go above its maximum, so what was added is ${real}.`]
    : [`This cannot go below 0, so ${-cut} of that was not taken.`];
}

function lineOf(item: ItemResult, result: SubmissionResult): RubricLine {
  const { id, title, score, maxScore, manual } = item;
  const decisions = decisionsOf(result);
  const told = decisions
    .filter((each) => each.item === id && !each.onCode)
    .flatMap((each) => dated(noteOn(item, each, result).trim(), each));
  const notes = [...new Set(told), ...limitWords(item, result)];
  if (manual === "unmarked") {
    return { title, points: isInTotal(id, decisions) ? "in the total" : `? / ${maxScore}`, mark: "open", notes };
  }
  const points = id === totalItem ? signed(score) : `${score} / ${maxScore}`;
  return { title, points, mark: score >= maxScore ? "full" : "short", notes };
}

export function rubricLinesOf(result: SubmissionResult): RubricLine[] {
  const { items, late } = result;
  const lines = items.map((item) => lineOf(item, result));
  if (!late) return lines;
  return [
    ...lines,
    { title: `Late penalty (${late.reason})`, points: String(-late.penalty || 0), mark: "short", notes: [] },
  ];
}

/** What stands in place of a cost, where the instructor has set the points of one of these items, or the total. */
export function decidedWords(result: SubmissionResult, items: string[]): string | undefined {
  const decisions = decisionsOf(result);
  const total = decisions.find((each) => each.item === totalItem && each.excludes);
  if (total) return `your instructor set the total to ${total.points}`;
  const id = [totalItem, ...items].find((each) => pointsSetFor(each, decisions) !== undefined);
  if (id === undefined) return undefined;
  const item = id === totalItem ? undefined : result.items.find((each) => each.id === id);
  return `your instructor set ${item?.title ?? "the total"} to ${pointsSetFor(id, decisions)} / ${(item ?? result).maxScore}`;
}

/** A decision's place, with where that lies in its notebook. */
export function withCell(
  place: Omit<CommentOnCode, "words">,
  { sources }: SubmissionResult,
): Omit<CommentOnCode, "words"> {
  const cell = cellAt(sources.find(({ path }) => path === place.file)?.cells, place.line ?? 0);
  return cell ? { ...place, cell } : place;
}

/** In the order of the source. */
export function commentsOnCode(result: SubmissionResult): CommentOnCode[] {
  const costOf = ({ adjust, item }: DecisionResult): string => {
    const title = item === totalItem ? "the total" : result.items.find(({ id }) => id === item)?.title;
    return adjust && result.score !== null ? ` (${signed(adjust)} ${adjust < 0 ? "from" : "to"} ${title})` : "";
  };
  return decisionsOf(result)
    .flatMap((each): CommentOnCode | [] => {
      const { onCode, comment, fingerprint } = each;
      if (!onCode) return [];
      // The line of that number may now be another one.
      if (fingerprint !== result.fingerprint)
        return { words: `About an earlier version of your work: ${comment}${costOf(each)}` };
      return { ...(hasLine(result, onCode) && withCell(onCode, result)), words: comment + costOf(each) };
    })
    .sort((a, b) => (a.file ?? "").localeCompare(b.file ?? "") || (a.line ?? 0) - (b.line ?? 0));
}

function regradeWords({ about, students, state, answers }: FollowUp, { id, member }: SubmissionResult): string[] {
  if (about !== "regrade" || !students.some((each) => each === id || each === member?.team)) return [];
  const stateWords = { open: "is being looked at", upheld: "was upheld", dismissed: "was declined" }[state];
  return [`Your regrade request ${stateWords}. ${answers.at(-1)?.answer ?? ""}`.trim()];
}

/** What belongs to no line of the rubric or of the source. */
export function generalWords({ rulings = [], scoring, followUps = [] }: Results, result: SubmissionResult): string[] {
  const titleOf = (check: string): string =>
    scoring?.rubric.flatMap(({ checks }) => checks).find(({ id }) => id === check)?.title ?? check;
  const meaning = { drop: "was dropped, and counts for nobody", credit: "counts as passed for everyone" };
  const hasLine = ({ item }: DecisionResult): boolean => result.items.some(({ id }) => id === item);
  const refused = decisionsOf(result).some(({ mend }) => mend === "refuse");
  const words = [
    ...(refused ? ["Your program is graded as you handed it in, with no allowance for slips."] : []),
    ...followUps.flatMap((followUp) => regradeWords(followUp, result)),
    ...rulings.map(({ check, action, comment }) =>
      `The check "${titleOf(check)}" ${meaning[action]}. ${comment}`.trim(),
    ),
    ...decisionsOf(result)
      .filter((each) => !each.onCode && !hasLine(each))
      .flatMap((each) =>
        dated(each.comment || (each.stands ? "This score has been reviewed, and it stands." : ""), each),
      ),
  ];
  return [...new Set(words)];
}
