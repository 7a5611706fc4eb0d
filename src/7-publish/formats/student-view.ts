import { isMended } from "../../5-score/mend.js";
import { doubtsOfDecisions, isInDoubt, unmarkedItems } from "../../6-class/settled.js";
import { lineWords } from "../../model/cells.js";
import type { Example, Verdict } from "../../model/evaluation.js";
import { isSlip } from "../../model/mend.js";
import { sumOfPoints } from "../../model/points.js";
import type { CheckResult, ItemResult, Results, SubmissionResult } from "../../model/results.js";
import type { Problem } from "../../model/transcript.js";
import { decidedWords } from "./decisions.js";
import { shellWord } from "./safe-text.js";

export const verdictWords: Record<Verdict, string> = {
  passed: "passed",
  "wrong-output": "wrong answer",
  crashed: "the program crashed",
  "timed-out": "it took too long",
  "output-limit": "it printed too much",
  "memory-limit": "it used too much memory",
  "still-waiting": "it was still waiting for input",
  skipped: "not tried",
  "grader-error": "the grader failed",
};

/** Takes out all that comes from hidden cases, and the edits behind the hints. */
export function forStudent(result: SubmissionResult): SubmissionResult {
  return {
    ...result,
    outcomes: undefined,
    verdicts: undefined,
    mend: result.mend && {
      ...result.mend,
      slips: result.mend.slips.flatMap((slip) => (slip.hidden ? [] : { ...slip, diff: [] })),
    },
    // It is a hash of what the program answered, and a short answer could be found from it by trying.
    signature: result.checks.some(({ example }) => example?.hidden) ? undefined : result.signature,
    findings: result.findings.map(({ example, ...finding }) => (example?.hidden ? finding : { ...finding, example })),
    hints: result.hints?.flatMap(({ edit, ...hint }) => (hint.hidden ? [] : hint)),
    checks: result.checks.map((check) =>
      check.example?.hidden
        ? { ...check, example: undefined, hidden: true, notStarted: check.example.notStarted }
        : check,
    ),
  };
}

/** Checks that could not be tried, for one reason. */
export interface Skipped {
  why: string;
  cost: number;
  checks: CheckResult[];
}

/** Those that wait for a check which was itself not tried are put with that one, under the first cause. */
export function skippedOf(result: SubmissionResult): Skipped[] {
  // Points that the instructor set take the place of these costs.
  const skipped = (result.reason === undefined ? result.checks : [])
    .filter(({ verdict, explainedBy }) => verdict === "skipped" && !isSlip(explainedBy))
    .map((check) => (decidedWords(result, [check.item]) ? { ...check, cost: 0 } : check));
  const byId = new Map(skipped.map((check) => [check.id, check]));
  const whyOf = ({ waitsFor = "", detail }: CheckResult): string => {
    const earlier = byId.get(waitsFor);
    return earlier ? whyOf(earlier) : (detail?.message ?? "");
  };
  return [...new Set(skipped.map(whyOf))].map((why) => {
    const alike = skipped.filter((check) => whyOf(check) === why);
    return { why, cost: sumOfPoints(alike.map(({ cost }) => cost)), checks: alike };
  });
}

export function heldWords(result: SubmissionResult): string | undefined {
  if (result.disputes) return "This score is not final. It is still being marked.";
  const [ofDecision] = doubtsOfDecisions(result);
  if (isInDoubt(result))
    return ofDecision || result.unanswered === undefined
      ? `This score is not final, and a person has to decide it: ${ofDecision ?? result.held}.`
      : "This score is not final. The grader lost its way in your program's dialog, so a person has to decide it.";
  const unmarked = unmarkedItems(result);
  return unmarked.length > 0
    ? `This score is not final. Your instructor has yet to mark ${itemWords(unmarked)}.`
    : undefined;
}

/** A score near the top must not leave anyone thinking that the program works. */
export function mendWords(result: SubmissionResult): string | undefined {
  const { mend, problem, maxScore } = result;
  if (!mend) return undefined;
  const count = result.findings.filter(({ id }) => isSlip(id)).length;
  const fails = `As you handed it in, your program ${problem ? "does not build" : "fails tests"}`;
  const slips = count === 1 ? "one slip" : `${count} slips`;
  if (!isMended(result))
    return `${fails}. We found ${slips} behind that.${count > 1 ? " Each has a hint of its own, unless it rests on a hidden test." : ""}`;
  const marked = result.items.flatMap((item) => (item.manual ? -item.maxScore : []));
  const most = marked.length > 0 ? `the ${sumOfPoints([maxScore, ...marked])} automatic points` : maxScore;
  return `${fails}, and gets ${mend.before} of ${most}. We graded a copy with ${slips} undone, and charged for ${count === 1 ? "that" : "those"} instead. Your own file is unchanged, so you still have to put it right.`;
}

function itemWords(items: Pick<ItemResult, "title" | "maxScore">[]): string {
  return items.map(({ title, maxScore }) => `${title} (${maxScore} point${maxScore === 1 ? "" : "s"})`).join(" and ");
}

export function placeOf({ file, line, cell }: Omit<Problem, "message">): string {
  return file === undefined ? "" : `${file}${line ? `, ${lineWords(line, cell)}` : ""}`;
}

export function describeProblem(problem: Problem): string {
  const { file, message, values } = problem;
  const words = values ? `${message} Just before that, ${values.join(", and ")}.` : message;
  return file === undefined ? words : `${placeOf(problem)}: ${words}`;
}

export function replayCommandOf({ replayCommand }: Results, example: Example, path = "."): string {
  return `${replayCommand} ${shellWord(path)} ${shellWord(example.case)}`;
}

/** Items that are not marked yet are left out of both numbers, so that they never look like a loss. */
export function scoreWords(result: SubmissionResult): string {
  const { finalScore, maxScore } = result;
  const unmarked = unmarkedItems(result).map((item) => -item.maxScore);
  if (finalScore === null) return "not graded";
  return unmarked.length > 0
    ? `${finalScore} / ${sumOfPoints([maxScore, ...unmarked])} so far`
    : `${finalScore} / ${maxScore}`;
}

/** What a score from `check` leaves out. */
export function caveatsOf(results: Results): string[] {
  const { leftToMark = [] } = results;
  const marked = `This score leaves out ${itemWords(leftToMark)}, which your instructor marks.`;
  return [estimateWords(results) ?? [], leftToMark.length > 0 ? marked : []].flat();
}

function estimateWords({ estimate }: Results): string | undefined {
  if (!estimate) return undefined;
  const count = estimate.checksLeftOut;
  return `This score is an estimate. The real grading has ${count} check${count === 1 ? "" : "s"} that this self-check leaves out, and may use other random cases.`;
}
