import type { AnyAssignment, Check, Look } from "./assignment.js";
import type { Case } from "./case.js";

export function checksOf({ rubric }: Pick<AnyAssignment, "rubric">): Check<object>[] {
  return rubric.flatMap((item) => item.checks);
}

export function looksOf(checks: Check<object>[]): Look[] {
  return checks.flatMap((check) => check.looks ?? []);
}

/** Whether a look takes in a case of its group. */
export function takesIn(look: Look, kase: Case): boolean {
  return look.where?.(kase) ?? true;
}

export function looksAt(looks: Look[], kase: Case & { group: string }): Look[] {
  return looks.filter((look) => look.group === kase.group && takesIn(look, kase));
}
