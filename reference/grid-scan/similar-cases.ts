import { type Case, fc, type Grid } from "gridgrade";
import { alphabet, caseOf, gridOf, kindOf, offGrid, sceneOf } from "./cases.js";
import type { Walk } from "./solution.js";

/** The same case with other letters. */
export function vary(kase: Case): fc.Arbitrary<Case> {
  return fc.shuffledSubarray(alphabet, { minLength: alphabet.length }).map((order) => {
    const grid = gridOf(kase).map((row) => row.map((letter) => order[alphabet.indexOf(letter)] ?? letter));
    return caseOf(kase.input[0] ?? "", grid, sceneOf(kase));
  });
}

/** The same walk with fewer letters, or with rows or columns cut from one side. It stays on the grid, or off it. */
export function shrink(kase: Case): Case[] {
  const [grid, scene] = [gridOf(kase), sceneOf(kase)];
  const { x, y, count, width, height } = scene;
  const cuts = (length: number): number[] =>
    [...new Set([length >> 1, length >> 2, 1])].filter((cut) => cut > 0 && cut < length);
  const smaller: [Grid, Partial<Walk>][] = [
    ...cuts(height).flatMap((cut): typeof smaller => [
      [grid.slice(cut), {}],
      [grid.slice(0, -cut), { y: y - cut }],
    ]),
    ...cuts(width).flatMap((cut): typeof smaller => [
      [grid.map((row) => row.slice(0, -cut)), {}],
      [grid.map((row) => row.slice(cut)), { x: x - cut }],
    ]),
    ...cuts(count).map((cut): (typeof smaller)[number] => [grid, { count: count - cut }]),
  ];
  const fateOf = (each: Case): string | undefined => offGrid.find((kind) => kind === kindOf(sceneOf(each)));
  return smaller
    .map(([cells, change]) => caseOf(kase.input[0] ?? "", cells, { ...scene, ...change }))
    .filter((each) => fateOf(each) === fateOf(kase));
}
