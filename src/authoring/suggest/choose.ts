import { sizeOf } from "../../model/case.js";
import type { Derived } from "../../pipeline/deriver.js";
import type { Member, Outcome } from "./panel.js";

/** A derived input, with the programs that fail it. */
export interface Tried extends Derived {
  failing: Member[];
  /** So many disagree with the solution that the input is likely outside the handout, or the solution wrong. */
  isDisputed: boolean;
  /** Its answer depends on how a number is rounded. */
  isTooFine: boolean;
}

/** The share of the passing programs that may fail an input. One beyond the tests' own range needs more agreement. */
const mostThatMayFail = { within: 1 / 2, below: 1 / 4, above: 1 / 4 };

export function tried(derived: Derived, outcomes: Outcome[], members: Member[]): Tried {
  const failing = members.filter((_, at) => outcomes[at] === "fails");
  // One program alone is no vote.
  const most = Math.max(derived.reach === "within" ? 1 : 0, mostThatMayFail[derived.reach] * members.length);
  return { ...derived, failing, isDisputed: failing.length > most, isTooFine: outcomes.includes("rounds") };
}

export const isFair = ({ isDisputed, isTooFine }: Tried): boolean => !isDisputed && !isTooFine;

/** Few inputs that between them fail every program that any of them fails, those within the tests' range first. */
export function fewestThatCatchAll(all: Tried[]): Tried[] {
  const chosen: Tried[] = [];
  const caught = new Set<Member>();
  const gainOf = ({ failing }: Tried): number => failing.filter((member) => !caught.has(member)).length;
  for (;;) {
    const [best] = all
      .filter((each) => isFair(each) && gainOf(each) > 0)
      .sort(
        (a, b) =>
          Number(a.reach !== "within") - Number(b.reach !== "within") ||
          gainOf(b) - gainOf(a) ||
          sizeOf(a.kase) - sizeOf(b.kase),
      );
    if (!best) return chosen;
    chosen.push(best);
    for (const member of best.failing) caught.add(member);
  }
}
