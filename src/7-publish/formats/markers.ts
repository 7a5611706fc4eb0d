import { markerWords } from "../../6-class/markers.js";
import { totalItem } from "../../model/decision.js";
import { groupBy } from "../../model/group-by.js";
import type { MarkerMean, Results } from "../../model/results.js";

/** The markers' means on one item. */
export interface MarkerLine {
  title: string;
  maxScore: number;
  means: Required<MarkerMean>[];
}

export function markerLinesOf({ markers = [], submissions }: Results): MarkerLine[] {
  return [...groupBy(markers, ({ item }) => item)].map(([id, means]) => {
    const item =
      id === totalItem ? undefined : submissions.flatMap(({ items }) => items).find((each) => each.id === id);
    const maxScore = (item ?? submissions[0])?.maxScore ?? 0;
    return {
      title: `${item?.title ?? "Total"}, out of ${maxScore}`,
      maxScore,
      means: means.map((each) => ({ ...each, marker: markerWords(each.marker) })),
    };
  });
}
