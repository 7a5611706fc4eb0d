import { type Decision, scopes, totalItem } from "../model/decision.js";
import { groupBy } from "../model/group-by.js";

const isRow = ({ entry }: Decision): boolean => entry === undefined;
const isOwn = ({ scope }: Decision): boolean => scope === "student";
export const hasNumber = ({ points, adjust, onCode }: Decision): boolean => !onCode && (points ?? adjust) !== undefined;

/** Lower wins. The app names the students that it decides for, so it comes after their own rows and before shared ones. */
function rankOf(decision: Decision): number {
  return isRow(decision) ? 10 * scopes.indexOf(decision.scope) : 1 + scopes.indexOf(decision.scope);
}

/** Whether a decision leaves nothing of another, so that a dispute about that one no longer matters. */
export function outranks(decision: Decision, other: Decision): boolean {
  const isOnSame = other.attempt ? decision.attempt !== undefined : !other.mend && decision.points !== undefined;
  return isOnSame && decision.item === other.item && rankOf(decision) < rankOf(other);
}

/** Of those that give a number for one item: the narrowest points, and the adjustments that are as narrow or narrower. */
function winnersOf<T extends Decision>(rivals: T[]): T[] {
  const setter = rivals
    .filter(({ points }) => points !== undefined)
    .reverse()
    .sort((a, b) => rankOf(a) - rankOf(b))[0];
  const adjusters = rivals.filter((each) => each.adjust !== undefined && (!setter || rankOf(each) <= rankOf(setter)));
  const own = adjusters.filter((each) => isOwn(each) && isRow(each));
  return [...(setter ? [setter] : []), ...(own.length > 0 ? own : adjusters)];
}

/** The decisions that count for one student. The words of one that loses go with it, since they speak of its points. */
export function inForce<T extends Decision>(decisions: T[], manualItems: string[]): T[] {
  const hasOwnItem = decisions.some(
    (each) => isOwn(each) && hasNumber(each) && each.item !== totalItem && !manualItems.includes(each.item),
  );
  // A total that is set for many would leave nothing of what was decided for this one.
  const isOverruled = (each: T): boolean =>
    hasOwnItem && !isOwn(each) && each.item === totalItem && each.points !== undefined;
  const rivals = groupBy(
    decisions.filter((each) => hasNumber(each) && !isOverruled(each)),
    ({ item }) => item,
  );
  const winners = new Set([...rivals.values()].flatMap(winnersOf));
  return decisions.filter((each) => !hasNumber(each) || winners.has(each));
}

/** A member's own points take the place of the team's numbers for that item, and their adjustments come on top. */
export function overTeam<T extends Decision>(own: T[], ofTeam: T[]): T[] {
  const set = new Set(own.flatMap(({ item, points }) => (points === undefined ? [] : item)));
  return [...own, ...ofTeam.filter((each) => !hasNumber(each) || !set.has(each.item))];
}
