// A test that was made from the solution can be wrong: the handout may rule its input out, or the solution may err there.
import { groupBy } from "../model/group-by.js";
import type { Question, Results, SubmissionResult } from "../model/results.js";

/** One student alone is no vote. */
const leastStudents = 2;

/** The tests that a program failed as it was handed in. Nothing for one that did not run. */
function failedBy({ outcomes }: SubmissionResult, tests: ReadonlySet<string>): string[] | undefined {
  return outcomes?.checks.flatMap(({ id }) => (tests.has(id) ? id : []));
}

/**
 * Several tests may rest on one wrong assumption. So each student's failures are tried as the set of bad tests, and the
 * otherwise correct students are those who fail no other.
 */
function disputedAmong(failures: string[][], made: ReadonlySet<string>, testCount: number): Set<string> {
  const disputed = new Set<string>();
  const kinds = [...groupBy(failures, (failed) => failed.join("\n")).values()];
  for (const [suspects = []] of kinds) {
    if (suspects.length > testCount / 2 || !suspects.every((id) => made.has(id))) continue;
    const voters = kinds.filter(([failed = []]) => failed.every((id) => suspects.includes(id))).flat();
    for (const id of suspects) {
      const against = voters.filter((failed) => failed.includes(id)).length;
      if (against >= leastStudents && 2 * against > voters.length) disputed.add(id);
    }
  }
  return disputed;
}

/** What the instructor is asked. `ruled` are the tests that are dropped or credited, and `kept` those that stand. */
export function questionOf(
  { made = [], scoring }: Results,
  all: SubmissionResult[],
  ruled: string[],
  kept: string[],
): Question | undefined {
  const checks =
    scoring?.rubric.flatMap((item) => item.checks.filter(({ isRule, weight }) => !isRule && weight !== 0)) ?? [];
  const tests = new Set(checks.flatMap(({ id }) => (ruled.includes(id) ? [] : id)));
  const open = new Set(made.filter((id) => !kept.includes(id)));
  if (open.size === 0) return undefined;
  const failures = all.flatMap((result) => [failedBy(result, tests)].filter((failed) => failed !== undefined));
  const disputed = disputedAmong(failures, open, tests.size);
  if (disputed.size === 0) return undefined;
  const failing = all.filter((result) => failedBy(result, tests)?.some((id) => disputed.has(id)));
  const isOtherwiseRight = (failed: string[]): boolean => failed.every((id) => disputed.has(id));
  return {
    tests: [...tests].filter((id) => disputed.has(id)),
    students: failing.map(({ id }) => id),
    agreeing: failures.filter(({ length }) => length === 0).length,
    disagreeing: failures.filter((failed) => failed.length > 0 && isOtherwiseRight(failed)).length,
  };
}
