// The program reads "ROWS COLUMNS" and then a grid of numbers, and prints the sum of each row on a line of its own.
import { type Case, defineAssignment, fc, printedText } from "gridgrade";

/** The named steps of the solution. A mistake replaces one of them. */
const steps = {
  sum: (row: number[]): number => row.reduce((total, cell) => total + cell, 0),
};

/** Random cases. `size` runs from 1 to 10, and reports show the smallest case that fails. */
function grids(size: number, least: number): fc.Arbitrary<Case> {
  const side = fc.integer({ min: 1, max: size });
  return fc.tuple(side, side).chain(([height, width]) => {
    const row = fc.array(fc.integer({ min: least, max: 99 }), { minLength: width, maxLength: width });
    return fc.array(row, { minLength: height, maxLength: height }).map((rows) => ({
      files: {},
      input: [`${height} ${width}`, ...rows.map((cells) => cells.join(" "))],
    }));
  });
}

export default defineAssignment({
  format: 1,
  id: "row-sums",
  title: "Row sums",
  steps,
  async reference(io, { sum }) {
    const height = Number.parseInt(await io.readLine(), 10);
    const rows: number[][] = [];
    while (rows.length < height) rows.push((await io.readLine()).trim().split(/\s+/).map(Number));
    for (const row of rows) io.print(String(sum(row)));
  },
  // Each folder in cases/ joins the first group.
  groups: {
    positive: { random: (size) => grids(size, 1) },
    negative: { random: (size) => grids(size, -99) },
  },
  read: (transcript) => ({ sums: printedText(transcript).match(/-?\d+/g) ?? [] }),
  rubric: [
    {
      id: "sums",
      title: "Row sums",
      points: 80,
      checks: [{ id: "adds", title: "Each row's sum is printed", looks: [{ group: "positive", answer: "sums" }] }],
    },
    {
      id: "negatives",
      title: "Negative numbers",
      points: 20,
      checks: [
        {
          id: "subtracts",
          title: "Negative numbers count too",
          looks: [{ group: "negative", answer: "sums", needs: ["adds"] }],
        },
      ],
    },
  ],
  mistakes: [
    {
      id: "skips-last-column",
      item: "sums",
      cost: 20,
      message: "The last number of each row is left out of its sum. Check where your loop stops.",
      variants: [{ steps: ({ sum }) => ({ sum: (row) => sum(row.slice(0, -1)) }) }],
    },
  ],
});
