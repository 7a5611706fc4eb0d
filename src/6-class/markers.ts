// What markers gave, side by side.
import { type Decision, totalItem } from "../model/decision.js";
import { groupBy } from "../model/group-by.js";
import { sumOfPoints } from "../model/points.js";
import type { MarkerMean, SubmissionResult } from "../model/results.js";
import { scoreIn } from "./apply.js";
import type { Made } from "./journal.js";

export const markerWords = (marker: string | undefined): string => marker ?? "the unnamed marker";

export function gistOf({ points, adjust, mend, attempt, afterLateness }: Decision): string {
  if (mend) return mend === "accept" ? "accepts the mend" : "refuses the mend";
  if (attempt) return `counts attempt ${attempt}`;
  if (points !== undefined) return `gives ${points}${afterLateness ? " after lateness" : ""}`;
  return adjust === undefined ? "lets the score stand" : `${adjust < 0 ? "takes" : "adds"} ${Math.abs(adjust)}`;
}

export function disputeWords(dispute: Decision[], { items }: SubmissionResult): string {
  const item = dispute[0]?.item;
  const title = item === totalItem ? "the total" : (items.find(({ id }) => id === item)?.title ?? item);
  return `markers disagree on ${title}: ${dispute.map((each) => `${markerWords(each.marker)} ${gistOf(each)}`).join(", ")}`;
}

/** What an item would come to by this marker's word alone. Their own points for a student come before a group's. */
function scoreBy(own: Made[], automatic: SubmissionResult | undefined): number | undefined {
  const setters = own.filter(({ points }) => points !== undefined);
  const setter = setters.findLast(({ scope }) => scope === "student") ?? setters.at(-1);
  const item = automatic?.items.find(({ id }) => id === own[0]?.item);
  const base = setter?.points ?? (automatic && !item?.manual ? scoreIn(automatic, own[0]?.item ?? "") : undefined);
  const adjusters = own.filter((each) => each.onCode || each.scope === "student" || setter?.scope !== "student");
  const once = new Map(adjusters.map((each) => [each.reuses ?? each.entry, each.adjust ?? 0]));
  return base === undefined ? undefined : Math.max(0, sumOfPoints([base, ...once.values()]));
}

/** Nothing where there is only one marker, since there is nobody to compare with. */
export function markerMeansOf(given: Made[], ruled: SubmissionResult[]): MarkerMean[] | undefined {
  const numbers = given.filter(({ points, adjust }) => (points ?? adjust) !== undefined);
  if (new Set(numbers.map(({ marker }) => marker)).size < 2) return undefined;
  const byId = new Map(ruled.map((result) => [result.id, result]));
  return [...groupBy(numbers, ({ item }) => item)].flatMap(([item, onItem]) =>
    [...groupBy(onItem, ({ marker }) => marker)]
      .flatMap(([marker, own]) => {
        const scores = [...groupBy(own, ({ student }) => student)].flatMap(
          ([id, all]) => scoreBy(all, byId.get(id)) ?? [],
        );
        const mean = Math.round((100 * sumOfPoints(scores)) / scores.length) / 100;
        return scores.length > 0 ? { marker, item, students: scores.length, mean } : [];
      })
      .sort((a, b) => a.mean - b.mean),
  );
}
