import { type Case, fc, type Group } from "gridgrade";
import { caseOf } from "./actions.js";
import type { Dialect } from "./reader.js";
import type { Layout, Spot } from "./solution.js";

/** No program's own sentences hold these as words, as they may A, I, X or Y. */
export const letters = [..."BCDEFGHJKLMNPRSTUVWZ"];
export const symbols = [..."0123456789#*$@%&+?/\\\"',.;_~bk"];

export type Shape = "wide" | "tall" | "square";
export const mixed: Shape[] = ["wide", "tall", "square"];

/** A random grid to write a case about. */
export interface Draft extends Layout {
  /** Every spot, shuffled. The first ones hold the values. */
  spots: Spot[];
  /** Letters that are not in the grid. */
  spare: string[];
}

export type Recipe = (draft: Draft) => Case;

function spotsOf(width: number, height: number): Spot[] {
  return Array.from({ length: width * height }, (_, index) => ({ x: index % width, y: Math.floor(index / width) }));
}

export function draftsOf(sides: fc.Arbitrary<[number, number]>): fc.Arbitrary<Draft> {
  return sides.chain(([width, height]) => {
    const spots = fc.shuffledSubarray(spotsOf(width, height), { minLength: width * height });
    return fc.tuple(spots, fc.shuffledSubarray(letters, { minLength: letters.length })).map(([shuffled, order]) => {
      const count = Math.min(12, Math.ceil(shuffled.length / 2));
      const values = shuffled.slice(0, count).map((spot, index) => ({ value: order[index] ?? "B", ...spot }));
      return { width, height, values, spots: shuffled, spare: order.slice(count) };
    });
  });
}

export function sidesOf(shape: Shape, size: number, least = 2, most = 6): fc.Arbitrary<[number, number]> {
  const shorter = fc.integer({
    min: Math.max(least, Math.min(3, size - 1)),
    max: Math.max(least, most - 10 + Math.max(size, 7)),
  });
  return fc
    .tuple(size < 4 ? fc.constant(least) : shorter, fc.integer({ min: 1, max: Math.ceil(size / 4) }))
    .map(([side, more]) => [side + (shape === "wide" ? more : 0), side + (shape === "tall" ? more : 0)]);
}

export function group(
  recipes: Recipe | Recipe[],
  shapes: Shape[] = mixed,
  sides: typeof sidesOf = sidesOf,
): Group<Dialect> {
  const cycle = [recipes].flat();
  const count = Math.max(cycle.length, shapes.length);
  return {
    count,
    random: (size) =>
      Array.from({ length: count }, (_, index) =>
        draftsOf(sides(shapes[index % shapes.length] ?? "wide", size)).map(
          cycle[index % cycle.length] ?? ((draft) => caseOf(draft, [])),
        ),
      ),
  };
}
