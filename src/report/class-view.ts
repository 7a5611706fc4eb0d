import type { Example } from "../model/evaluation.js";
import type { Results, SubmissionResult } from "../model/results.js";
import { openReview, totalItem } from "../score/overrides.js";

export interface CommonMistake {
  id: string;
  message: string;
  students: string[];
}

/** Students whose unexplained failures look alike, so that one look covers them all. */
export interface Lookalikes {
  students: string[];
  checks: string[];
  example?: Example;
}

function largestFirst<T extends { students: string[] }>(groups: Map<string, T>): T[] {
  return [...groups.values()].sort((a, b) => b.students.length - a.students.length);
}

export function commonMistakesOf({ submissions }: Results): CommonMistake[] {
  const mistakes = new Map<string, CommonMistake>();
  for (const submission of submissions) {
    for (const { id, message } of submission.findings.filter((finding) => finding.id !== "other-language")) {
      const mistake = mistakes.get(id) ?? { id, message, students: [] };
      mistake.students.push(submission.id);
      mistakes.set(id, mistake);
    }
  }
  return largestFirst(mistakes);
}

export function lookalikesOf({ submissions }: Results): Lookalikes[] {
  const groups = new Map<string, Lookalikes>();
  for (const { id, signature, checks } of submissions) {
    if (!signature) continue;
    const failed = checks.filter(({ example, explainedBy }) => example && !explainedBy);
    const group = groups.get(signature) ?? {
      students: [],
      checks: failed.map((check) => check.id),
      example: failed[0]?.example,
    };
    group.students.push(id);
    groups.set(signature, group);
  }
  return largestFirst(groups);
}

export function awaitingReview({ submissions }: Results): SubmissionResult[] {
  return submissions.filter((submission) => openReview(submission).length > 0);
}

export function statisticsOf({ submissions }: Results): { graded: number; mean: number; median: number } {
  const scores = submissions.flatMap(({ finalScore }) => finalScore ?? []).sort((a, b) => a - b);
  const middle = ((scores[(scores.length - 1) >> 1] ?? 0) + (scores[scores.length >> 1] ?? 0)) / 2;
  const round = (value: number): number => Math.round(value * 10) / 10;
  return {
    graded: scores.length,
    mean: round(scores.reduce((sum, score) => sum + score, 0) / (scores.length || 1)),
    median: round(middle),
  };
}

/** The rubric's items, with how many graded students have full marks in each. */
export function passRatesOf({ submissions }: Results): { id: string; title: string; full: number; of: number }[] {
  const rates = new Map<string, { id: string; title: string; full: number; of: number }>();
  for (const { id, title, score, maxScore } of submissions.flatMap(({ items }) => items)) {
    const rate = rates.get(id) ?? { id, title, full: 0, of: 0 };
    if (id !== totalItem) rates.set(id, { ...rate, full: rate.full + Number(score >= maxScore), of: rate.of + 1 });
  }
  return [...rates.values()];
}

/** The findings that matter in a table, or else what stands in their place. */
export function summaryOf({ status, findings, checks }: SubmissionResult): string {
  if (status !== "graded") return status === "build-failed" ? "does not build" : "";
  const failed = checks.filter(({ cost, explainedBy, verdict }) => cost > 0 && !explainedBy && verdict !== "skipped");
  const others = failed.length > 2 ? [`${failed.length} checks fail`] : failed.map(({ id }) => `fails ${id}`);
  return [...findings.map(({ id }) => id), ...others].join(", ");
}
