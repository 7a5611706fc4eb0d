import { isHeld, totalItem } from "../../6-class/overrides.js";
import type { Example, Verdict } from "../../model/evaluation.js";
import { sumOfPoints } from "../../model/points.js";
import type { CheckResult, Results, SubmissionResult } from "../../model/results.js";
import type { Problem } from "../../model/transcript.js";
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
export function skippedOf({ checks, reason }: SubmissionResult): Skipped[] {
  const skipped = reason === undefined ? checks.filter(({ verdict }) => verdict === "skipped") : [];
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
  if (!isHeld(result)) return undefined;
  return "This score is not final. The grader lost its way in your program's dialog, so a person has to decide it.";
}

export function placeOf({ file, line }: Pick<Problem, "file" | "line">): string {
  return file === undefined ? "" : `${file}${line ? `, line ${line}` : ""}`;
}

export function describeProblem(problem: Problem): string {
  return problem.file === undefined ? problem.message : `${placeOf(problem)}: ${problem.message}`;
}

export function replayCommandOf({ replayCommand }: Results, example: Example, path = "."): string {
  return `${replayCommand} ${shellWord(path)} ${shellWord(example.case)}`;
}

export function scoreWords({ finalScore, maxScore }: SubmissionResult): string {
  return finalScore === null ? "not graded" : `${finalScore} / ${maxScore}`;
}

export function estimateWords({ estimate }: Results): string | undefined {
  if (!estimate) return undefined;
  const count = estimate.checksLeftOut;
  return `This score is an estimate. The real grading has ${count} check${count === 1 ? "" : "s"} that this self-check leaves out, and may use other random cases.`;
}

/** A line of the rubric, with what the instructor changed beside it. */
export interface RubricLine {
  title: string;
  points: string;
  isFull: boolean;
  note?: string;
}

export function rubricLinesOf({ items, overrides, automatic, late, score }: SubmissionResult): RubricLine[] {
  const lines = items.map(({ id, title, score: points, maxScore }): RubricLine => {
    const override = overrides?.find(({ item }) => item === id);
    const before =
      id === totalItem ? (automatic?.score ?? "none") : automatic?.items.find((item) => item.id === id)?.score;
    const note =
      override &&
      `Your instructor set ${id === totalItem ? `the total to ${score}` : "this"} (automatic score: ${before}). ${override.comment}`.trim();
    return {
      title,
      points: maxScore === 0 && override ? `${points >= 0 ? "+" : ""}${points}` : `${points} / ${maxScore}`,
      isFull: points >= maxScore,
      note,
    };
  });
  return late
    ? [...lines, { title: `Late penalty (${late.reason})`, points: `-${late.penalty}`, isFull: false }]
    : lines;
}
