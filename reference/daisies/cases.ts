import { type Case, fc, type Group } from "gridgrade";
import type { Refused } from "./round.js";
import { type Axis, saveGame, size } from "./solution.js";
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

/** Tries some numbers on one axis. Good ones follow, as many as a program that refuses too much could want. */
function trying(axis: Axis, ...tries: fc.Arbitrary<number>[]): fc.Arbitrary<Case> {
  const numbers = fc.tuple(...(axis === "col" ? [inner] : []), ...tries, inner, inner, inner);
  return numbers.map((typed) => ({ files: {}, input: ["g", ...typed.map(String)], given: someGame }));
}

function bounds(axis: Axis): Record<string, Group<Refused>> {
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

export const groups: Record<string, Group<Refused>> = {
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
