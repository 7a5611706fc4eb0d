import { otherLanguage } from "../4-explain/other-language.js";
import type { Example } from "../model/evaluation.js";
import { groupBy } from "../model/group-by.js";
import { isSlip } from "../model/mend.js";
import type { CheckResult, Results } from "../model/results.js";
import { unmarkedItems } from "./settled.js";
import { handedIn } from "./teams.js";

export interface CommonMistake {
  id: string;
  title?: string;
  /** Absent where the students are not all told the same. */
  message?: string;
  students: string[];
  /** Whether it costs anyone points. */
  costs: boolean;
  example?: Example;
  /** Whose the example is. */
  shownBy?: string;
}

/** Students whose unexplained failures look alike, so that one look covers them all. */
export interface Lookalikes {
  signature: string;
  students: string[];
  /** Those that the first of them fails. The example is theirs too. */
  checks: Pick<CheckResult, "id" | "title">[];
  example?: Example;
}

function largestFirst<T extends { students: string[] }>(groups: Map<string, T>): T[] {
  return [...groups.values()].sort((a, b) => b.students.length - a.students.length);
}

/** The most common first, and remarks that cost nothing last. */
export function commonMistakesOf({ submissions }: Results): CommonMistake[] {
  const mistakes = new Map<string, CommonMistake>();
  for (const submission of handedIn(submissions)) {
    for (const { id, title, message, cost, example } of submission.findings.filter(
      (finding) => finding.id !== otherLanguage && !isSlip(finding.id),
    )) {
      const mistake = mistakes.get(id) ?? { id, title, message, students: [], costs: false };
      mistake.students.push(submission.id);
      mistake.costs ||= cost > 0 || submission.checks.some((check) => check.explainedBy === id && check.cost > 0);
      if (mistake.message !== message) mistake.message = undefined;
      if (example && !mistake.example) Object.assign(mistake, { example, shownBy: submission.id });
      mistakes.set(id, mistake);
    }
  }
  return largestFirst(mistakes).sort((a, b) => Number(b.costs) - Number(a.costs));
}

/** The students with a mend, by the kinds of slip in it, the commonest first. */
export function slipGroupsOf({ submissions }: Results): { title: string; students: string[] }[] {
  const slips = handedIn(submissions).flatMap(({ id, mend }) => mend?.slips.map(({ title }) => ({ title, id })) ?? []);
  return [...groupBy(slips, ({ title }) => title)]
    .map(([title, some]) => ({ title, students: [...new Set(some.map(({ id }) => id))] }))
    .sort((a, b) => b.students.length - a.students.length);
}

/** Each item that a person marks, with the students who still lack that mark. */
export function toMarkOf({ submissions }: Results): { title: string; students: string[] }[] {
  const open = handedIn(submissions).flatMap((result) =>
    unmarkedItems(result).map(({ title }) => ({ title, id: result.id })),
  );
  return [...groupBy(open, ({ title }) => title)].map(([title, some]) => ({
    title,
    students: some.map(({ id }) => id),
  }));
}

export function lookalikesOf({ submissions }: Results): Lookalikes[] {
  const groups = new Map<string, Lookalikes>();
  for (const { id, signature, checks } of handedIn(submissions)) {
    const failed = checks.filter(({ example, explainedBy }) => example && !explainedBy);
    if (!signature || failed.length === 0) continue;
    const group = groups.get(signature) ?? {
      signature,
      students: [],
      checks: failed.map(({ id, title }) => ({ id, title })),
      example: failed[0]?.example,
    };
    group.students.push(id);
    groups.set(signature, group);
  }
  return largestFirst(groups);
}
