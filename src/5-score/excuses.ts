import type { CheckOutcome } from "../model/evaluation.js";

/** The sets of findings of which each accounts for the whole of a check's failure. */
function accountsOf({ accounts, explainedBy }: CheckOutcome): string[][] {
  return accounts ?? (explainedBy === undefined ? [] : [[explainedBy]]);
}

/** The findings that are charged in place of a failed check. It is lost unless each of them has a cost. */
export function excusesOf(outcome: CheckOutcome, hasCost: (id: string) => boolean): string[] | undefined {
  return accountsOf(outcome).find((ids) => ids.every(hasCost));
}

/** The finding under which reports show a failed check: one that is charged for it, or one for which it is lost. */
export function explanationOf(outcome: CheckOutcome, hasCost: (id: string) => boolean): string | undefined {
  const [shown = []] = outcome.explainedBy === undefined ? [] : accountsOf(outcome);
  return excusesOf(outcome, hasCost)?.[0] ?? shown.find((id) => !hasCost(id));
}

export function showsIn(outcome: CheckOutcome, id: string): boolean {
  return accountsOf(outcome).flat().includes(id);
}
