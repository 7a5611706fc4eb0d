import { type Case, fc, type Group } from "gridgrade";
import type { Dialect } from "./round.js";
import { type Axis, isIndex, saveGame, size } from "./solution.js";
import { steerMaximum } from "./steer-maximum.js";
import { steerTotals } from "./steer-totals.js";

/** What a program takes does not depend on its field, so the reference plays these cases on any one. */
const someGame = saveGame({
  total: 0,
  field: Array.from({ length: size }, (_, row) =>
    Array.from({ length: size }, (_, col) => 20 + ((row * 131 + col * 47) % 480)),
  ),
});

const inner = fc.integer({ min: 2, max: 7 });
const tooLarge = fc.integer({ min: 12, max: 99 });
const negative = fc.integer({ min: -9, max: -2 });
const exactly = fc.constant;

/** Tries some numbers on one axis, and follows them with good ones until the spot is whole. */
function trying(axis: Axis, ...tries: fc.Arbitrary<number>[]): fc.Arbitrary<Case> {
  return fc
    .tuple(fc.tuple(...tries), fc.uniqueArray(inner, { minLength: 2, maxLength: 2 }))
    .map(([tried, [good, other]]) => {
      const onAxis = tried.some(isIndex) ? tried : [...tried, good];
      const typed = axis === "row" ? [...onAxis, other] : [other, ...onAxis];
      return { files: {}, input: ["g", ...typed.map(String)], given: someGame };
    });
}

function bounds(axis: Axis): Record<string, Group<Dialect>> {
  return {
    [`${axis}-too-large`]: { random: () => [trying(axis, exactly(11)), trying(axis, tooLarge)] },
    [`${axis}-range`]: {
      random: () => [
        ...[10, 9, 0, -1].map((index) => trying(axis, exactly(index))),
        trying(axis, negative),
        trying(axis, tooLarge, tooLarge),
        trying(axis, tooLarge, negative, tooLarge, tooLarge),
        trying(axis, negative, tooLarge, negative),
      ],
    },
  };
}

export const groups: Record<string, Group<Dialect>> = {
  ...bounds("row"),
  ...bounds("col"),
  "both-axes": {},
  maximum: { explore: steerMaximum },
  totals: { explore: steerTotals },
  /** Played to the reference alone, to show its output: a student's field cannot be set. */
  samples: {},
};

/** A fixed case that gathers once is played to students too; nothing in it may depend on the field. */
export function groupOf({ input, given }: Case): string {
  if (given === undefined) throw new Error("it should hold given.txt: a total, then the ten rows of a field");
  return input[0]?.toUpperCase() === "G" && input.slice(1).every((line) => /^-?\d+$/.test(line))
    ? "both-axes"
    : "samples";
}
