import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { asStudent, inProcess } from "../../src/3-observe/in-process.js";
import { orientations } from "../../src/compare/orientation.js";
import { assignmentOf } from "../support/assignments.js";
import { bench } from "../support/in-process.js";
import { namesOf } from "../support/results.js";

const scan = await bench("grid-scan");
const exam = await bench("grid-exam");
const daisies = await bench("daisies");

describe.each([
  ["grid-scan", scan, ["y-from-top", "flipped-horizontally", "error-wording", "edge-off-by-one"]],
  ["grid-exam", exam, ["query-swapped", "rotated-180", "drops-last-value", "stores-long-value", "quit-fails"]],
  ["daisies", daisies, ["max-swapped", "message-boundary", "bounds-no-loop", "message-wording"]],
])("%s", (_, { specimens, having }, independent) => {
  test("an independent mistake is named, never raises the score, and the items add up", async () => {
    const property = fc.asyncProperty(fc.shuffledSubarray(independent, { minLength: 1, maxLength: 3 }), async (ids) => {
      const [fewer, more] = await Promise.all(
        [ids.slice(1), ids].map((each) => having(...each.map((id) => specimens[id]))),
      );
      expect(more.score).toBeLessThan(fewer.score);
      expect(namesOf(more)).toEqual(ids.toSorted());
      expect(more.items.reduce((sum, { score }) => sum + score, 0)).toBeCloseTo(more.score, 9);
    });
    await fc.assert(property, { seed: 3, numRuns: 4 });
  });
});

test("a harmless rewording never changes a score", async () => {
  const rewordings = fc.record({
    value: fc.constantFrom("$1 is at spot $2 $3", "At X=$2, Y=$3 I see '$1'.", "$1", "Row $3, column $2:\n  [$1]"),
    count: fc.constantFrom("We found $1 of $2", "$2 fills $1 of the 400 spots", "Option 4 says: $1", "$1"),
    heading: fc.constantFrom("", "-----------------", "*** A 2D GRID ***", "Here it is:"),
    lineEnd: fc.constantFrom("\n", " \n", "\n\n"),
    gap: fc.constantFrom(" ", "", "\t"),
  });
  const property = fc.asyncProperty(
    rewordings,
    fc.boolean(),
    async ({ value, count, heading, lineEnd, gap }, isTransposed) => {
      const { steps, reference } = exam.loaded.reference;
      const reword = (line) =>
        line
          .replace(/^(\S) is at spot (\d+) (\d+)$/, value)
          .replace(/^We found (\d+) of (\S)$/, count)
          .replace("Initial Print:", heading)
          .replace(/^\S( \S)+$/gm, (row) => row.replaceAll(" ", gap))
          .replaceAll("\n", lineEnd);
      const changed = { ...steps, ...(isTransposed && exam.specimens.transposed(steps)) };
      const program = asStudent((io) =>
        reference({ ...io, print: (line = "") => io.write(reword(line) + lineEnd) }, changed),
      );
      expect((await exam.score(program)).score).toBe(isTransposed ? 95 : 100);
    },
  );
  await fc.assert(property, { seed: 5, numRuns: 10 });
});

test("a flip is never named for a grid that cannot show it", async () => {
  const row = fc.array(fc.constantFrom("a", "b"), { minLength: 2, maxLength: 2 });
  const grids = fc.array(row, { minLength: 2, maxLength: 3 });
  const textOf = (grid) => grid.map((cells) => `${cells.join(" ")}\n`).join("");
  let named = 0;
  const property = fc.asyncProperty(grids, fc.constantFrom(...orientations), async (grid, flip) => {
    const printed = textOf(flip.apply(grid));
    const { score } = await bench(assignmentOf({ only: ["", textOf(grid)] }));
    const { findings } = await score(inProcess(async (io) => io.write(printed)));
    const fitting = orientations.filter(({ apply }) => textOf(apply(grid)) === printed);
    const canShowIt = printed !== textOf(grid) && fitting.length === 1;
    const flips = findings.map(({ id }) => id).filter((id) => orientations.some((each) => each.id === id));
    expect(flips).toEqual(canShowIt ? [flip.id] : []);
    named += Number(canShowIt);
  });
  await fc.assert(property, { seed: 7, numRuns: 40 });
  expect(named).toBeGreaterThan(0);
});
