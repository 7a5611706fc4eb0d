import { expect, test } from "vitest";
import { readMost } from "../../../../reference/daisies/read-most.js";

const field = Array.from({ length: 10 }, () => new Array(10).fill(50));

test.each([
  "Most Daisies(498) in spot (3,5)",
  "column 5, row 3",
  "Spalte 5, Zeile 3",
  "new best 1 2\nnew best 3 5\nThe most: 498\nrow 3\ncol 5",
  "The most is at (3,5)\nDEBUG i=9 j=9",
  "(col, row) = (5, 3): 498",
  "You can collect the most at [3][5]",
  "Of all 100 spots in the 10x10 field, the #1 is row 3 and col 5",
])("M's answer %j is row 3, column 5", (sentence) => {
  expect(readMost(sentence.split("\n"), field).spots).toEqual([{ row: 3, col: 5 }]);
});

test("under the labels x and y, the reading with more daisies counts", () => {
  const peaked = field.with(3, field[3].with(5, 498));
  for (const sentence of ["x = 5, y = 3", "x = 3, y = 5"])
    expect(readMost(sentence.split("\n"), peaked).spots).toEqual([{ row: 3, col: 5 }]);
});
