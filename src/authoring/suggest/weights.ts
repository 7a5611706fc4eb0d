import { itemOfCase } from "../../assignment/case-settings.js";
import type { LoadedAssignment } from "../../assignment/load.js";
import type { NamedCase } from "../../model/case.js";
import { share, toHundredths, toPoints } from "../../model/points.js";

export const suggestedItem = "suggested";
/** New tests of which one would be worth so many times another do not join the items that they came from. */
const mostUneven = 1.5;

/**
 * New points for the items that have cases, by their place in the rubric, and for an item of the new tests. Each new
 * test is then worth an average one, and the old ones keep their worth among each other. Nothing if that is not needed.
 */
export function evenPoints(
  { settings, fixedCases }: LoadedAssignment,
  added: NamedCase[],
): { old: Map<number, number>; own: number } | undefined {
  const { rubric = [] } = settings;
  const countIn = (cases: NamedCase[], at: number): number =>
    cases.filter(({ id }) => itemOfCase(settings, id) === rubric[at]).length;
  const items = rubric.flatMap(({ points }, at) => (countIn(fixedCases, at) > 0 ? { at, points } : []));
  const worths = items.flatMap(({ at, points }) =>
    countIn(added, at) > 0 ? points / countIn([...fixedCases, ...added], at) : [],
  );
  const isEven = worths.length < 2 || Math.max(...worths) <= mostUneven * Math.min(...worths);
  if (isEven || settings.points || rubric.some(({ id }) => id === suggestedItem)) return undefined;
  const whole = items.reduce((sum, { points }) => sum + toHundredths(points), 0);
  const [kept = 0, own = 0] = share(whole, [fixedCases.length, added.length]);
  const parts = share(
    kept,
    items.map(({ points }) => points),
  );
  return { old: new Map(items.map(({ at }, index) => [at, toPoints(parts[index] ?? 0)])), own: toPoints(own) };
}
