import { totalItem } from "../../6-class/overrides.js";
import type { Example, Verdict } from "../../model/evaluation.js";
import { sumOfPoints } from "../../model/points.js";
import type { CheckResult, Results, SubmissionResult } from "../../model/results.js";
import type { Problem } from "../../model/transcript.js";
import { shellWord } from "./safe-text.js";

/** One thing for a student to fix or to know. Every format tells the same story from these. */
export interface Remark {
  item: string;
  title: string;
  cost: number;
  message?: string;
  /** A place in the source, or a crash. */
  problem?: Problem;
  example?: Example;
  /** Its example comes from a hidden case. */
  hidden: boolean;
}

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

export const hiddenWords = "This is a hidden test, so its input and output are not shown.";

/** Takes out all that comes from hidden cases. */
export function forStudent(result: SubmissionResult): SubmissionResult {
  return {
    ...result,
    // It is a hash of what the program answered, and a short answer could be found from it by trying.
    signature: result.checks.some(({ example }) => example?.hidden) ? undefined : result.signature,
    findings: result.findings.map(({ example, ...finding }) => (example?.hidden ? finding : { ...finding, example })),
    checks: result.checks.map((check) =>
      check.example?.hidden ? { ...check, example: undefined, hidden: true } : check,
    ),
  };
}

/** The findings, then the failures that none of them explains. It holds nothing of a hidden case. */
export function remarksOf(full: SubmissionResult): Remark[] {
  const { findings, checks, reason } = forStudent(full);
  if (reason !== undefined) return [];
  const named = findings.map(({ id, item, cost, message, example, detail }): Remark => {
    const explained = checks.filter((check) => check.explainedBy === id);
    const total = sumOfPoints([cost, ...explained.map((check) => check.cost)]);
    const hidden = !example && explained.some((check) => check.hidden);
    return { item, title: id, cost: total, message, problem: detail ?? example?.problem, example, hidden };
  });
  const others = checks
    .filter(({ verdict, explainedBy }) => verdict !== "passed" && verdict !== "skipped" && !explainedBy)
    .map(({ item, title, cost, verdict, example, detail, hidden = false }): Remark => {
      const message = detail ? undefined : `This check failed: ${verdictWords[verdict]}.`;
      return { item, title, cost, message, problem: detail ?? example?.problem, example, hidden };
    });
  // One crash that fails many checks is shown once.
  const crashes = new Set<string>();
  const all = [...named, ...others].map((remark) => {
    const crash = remark.example?.problem && describeProblem(remark.example.problem);
    const isRepeat = crash !== undefined && others.includes(remark) && crashes.has(crash);
    if (crash) crashes.add(crash);
    return isRepeat
      ? { ...remark, example: undefined, problem: undefined, message: "This fails in the same way as above." }
      : remark;
  });
  return [...all.filter(({ cost }) => cost > 0), ...all.filter(({ cost }) => cost === 0)];
}

/** Checks that could not be tried, by the reason. */
export function skippedOf({ checks, reason }: SubmissionResult): Map<string, CheckResult[]> {
  const groups = new Map<string, CheckResult[]>();
  for (const check of reason === undefined ? checks.filter(({ verdict }) => verdict === "skipped") : []) {
    const why = check.detail?.message ?? "";
    groups.set(why, [...(groups.get(why) ?? []), check]);
  }
  return groups;
}

export function placeOf({ file, line }: Problem): string {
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
