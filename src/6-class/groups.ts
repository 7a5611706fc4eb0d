import { otherLanguage } from "../4-explain/other-language.js";
import type { Example } from "../model/evaluation.js";
import type { Results } from "../model/results.js";

export interface CommonMistake {
  id: string;
  title?: string;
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
    for (const { id, title, message } of submission.findings.filter((finding) => finding.id !== otherLanguage)) {
      const mistake = mistakes.get(id) ?? { id, title, message, students: [] };
      mistake.students.push(submission.id);
      mistakes.set(id, mistake);
    }
  }
  return largestFirst(mistakes);
}

export function lookalikesOf({ submissions }: Results): Lookalikes[] {
  const groups = new Map<string, Lookalikes>();
  for (const { id, signature, checks } of submissions) {
    const failed = checks.filter(({ example, explainedBy }) => example && !explainedBy);
    if (!signature || failed.length === 0) continue;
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
