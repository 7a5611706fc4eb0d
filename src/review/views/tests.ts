import { isDisputed } from "../../6-class/disputes.js";
import { testSidesOf } from "../../6-class/rulings.js";
import { handedIn } from "../../6-class/teams.js";
import { groupBy } from "../../model/group-by.js";
import { hashOf } from "../../model/hash.js";
import type { CheckResult, SubmissionResult } from "../../model/results.js";
import type { TestRow, TestView } from "../api.js";
import type { Snapshot } from "../state/snapshot.js";
import { maskFor, type Names, withEachText } from "./names.js";

const shownAnswers = 3;

/** As they ran, before any test was dropped or credited. */
function checksOf({ automatic, checks, reason }: SubmissionResult): CheckResult[] {
  return reason === undefined ? (automatic?.checks ?? checks) : [];
}

const isFailure = ({ verdict }: CheckResult): boolean => verdict !== "passed" && verdict !== "skipped";

/** Those in question and then the most failed, since a bad test is likely to be among them. */
export function testsOf({ results: { submissions, rulings, question }, standing }: Snapshot): TestRow[] {
  const tests = new Map<string, TestRow>();
  for (const result of handedIn(submissions)) {
    for (const check of checksOf(result)) {
      const { id, title } = check;
      const entries = standing.testEntries.get(id) ?? [];
      const test = tests.get(id) ?? {
        id,
        title,
        failing: 0,
        ruling: rulings?.find((each) => each.check === id)?.action,
        entries: entries.map((entry) => entry.id),
        dispute: isDisputed(entries) ? testSidesOf(entries) : undefined,
      };
      test.failing += Number(isFailure(check));
      tests.set(id, test);
    }
  }
  const isAsked = ({ id, dispute }: TestRow): number => Number(Boolean(dispute || question?.tests.includes(id)));
  return [...tests.values()].sort((a, b) => isAsked(b) - isAsked(a) || b.failing - a.failing);
}

/** If many give the same wrong answer, it may be the test that is wrong. */
export function testViewOf(id: string, names: Names): TestView {
  const failures = handedIn(names.order).flatMap((result) => {
    const example = checksOf(result).find((check) => check.id === id)?.example;
    return example ? { result, example } : [];
  });
  const alike = groupBy(failures, ({ example }) => hashOf([example.case, JSON.stringify(example.difference.actual)]));
  return {
    answers: [...alike.values()]
      .sort((a, b) => b.length - a.length)
      .slice(0, shownAnswers)
      .flatMap(([first, ...rest]) =>
        first
          ? { students: rest.length + 1, example: withEachText(first.example, maskFor(first.result, names).text) }
          : [],
      ),
  };
}
