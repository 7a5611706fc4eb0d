import { sumOfPoints } from "../../../model/points.js";
import type { SubmissionResult } from "../../../model/results.js";

export interface WholeItem {
  title: string;
  isFull: boolean;
  /** Before any late penalty, or decision about the total. */
  earned: number;
  score: number;
  maxScore: number;
}

const floor = (value: number): number => Math.floor(value + 1e-9);
const sum = (values: number[]): number => values.reduce((all, value) => all + value, 0);

/** Whole numbers near `exact` that add up to `total`. Each spare point goes to the one that is furthest short. */
function rounded(exact: number[], total: number, ceilings: number[] = []): number[] {
  const parts = exact.map((value, at) => ({ value, whole: floor(value), ceiling: ceilings[at] ?? Infinity }));
  for (let spare = total - sum(parts.map(({ whole }) => whole)); spare > 0; spare--) {
    const [next] = parts
      .filter(({ whole, ceiling }) => whole < ceiling)
      .sort((a, b) => b.value - b.whole - (a.value - a.whole));
    if (next) next.whole++;
  }
  return parts.map(({ whole }) => whole);
}

/** A score in whole points that add up. The total is rounded down, since 99.75 is not full marks, and a full item stays full. */
export function wholePointsOf(result: SubmissionResult): { score: number; maxScore: number; items: WholeItem[] } {
  const maxScore = Math.max(1, Math.round(result.maxScore));
  const scaled = (points: number): number => (result.maxScore > 0 ? (points * maxScore) / result.maxScore : 0);
  // These formats have no room for extra credit.
  const score = Math.min(maxScore, floor(scaled(result.finalScore ?? 0)));
  const worth = result.items.filter((item) => item.maxScore > 0);
  const parts =
    worth.length > 0 ? worth : [{ id: "", title: "Total", score: result.score ?? 0, maxScore: result.maxScore }];
  const full = parts.filter((item) => item.score >= item.maxScore);
  const short = parts.filter((item) => !full.includes(item));
  const earned = floor(scaled(sumOfPoints(parts.map((item) => item.score))));
  const inFull = floor(scaled(sumOfPoints(full.map((item) => item.score))));

  const maximaOf = (some: typeof parts, total: number): number[] =>
    rounded(
      some.map((item) => scaled(item.maxScore)),
      total,
    );
  const [fullMaxima, shortMaxima] = [maximaOf(full, inFull), maximaOf(short, maxScore - inFull)];
  const shortScores = rounded(
    short.map((item) => scaled(item.score)),
    earned - inFull,
    shortMaxima,
  );
  const [maxima, scores] = [
    [...shortMaxima, ...fullMaxima],
    [...shortScores, ...fullMaxima],
  ];

  // A penalty or an adjustment reaches a full item only when the others have nothing left.
  let change = score - earned;
  const items = [...short, ...full].map((item, at) => {
    const [most = 0, own = 0] = [maxima[at], scores[at]];
    const part = Math.max(-own, Math.min(change, most - own));
    change -= part;
    const whole = {
      title: item.title || item.id,
      isFull: full.includes(item),
      earned: own,
      score: own + part,
      maxScore: most,
    };
    return { place: parts.indexOf(item), whole };
  });
  return { score, maxScore, items: items.sort((a, b) => a.place - b.place).map(({ whole }) => whole) };
}
