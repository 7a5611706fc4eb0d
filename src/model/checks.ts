import type { AnyAssignment, Check, Look, Rubric } from "./assignment.js";
import type { NamedCase } from "./case.js";

export function checksOf({ rubric }: Pick<AnyAssignment, "rubric">): Check<object>[] {
  return rubric.flatMap((item) => item.checks);
}

export function looksOf(checks: Check<object>[]): Look[] {
  return checks.flatMap((check) => check.looks ?? []);
}

/** Whether a look takes in a case of its group. */
export function takesIn(look: Look, kase: NamedCase): boolean {
  return (look.case === undefined || look.case === kase.id) && (look.where?.(kase) ?? true);
}

/** A remark costs nothing, so it has no say in whether a run is right. */
export function isRemark(check: Check<object>): boolean {
  return check.weight === 0;
}

/** The ids of the findings that an assignment declares. */
export function ownFindingIds({ rubric, mistakes = [] }: Rubric): string[] {
  return [...mistakes, ...checksOf({ rubric }).flatMap((check) => check.finding ?? [])].map(({ id }) => id);
}
