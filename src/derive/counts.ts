// Finds the numbers that say how much input follows.
import { joined } from "../compare/tokens.js";
import { type Input, isAlike, withText } from "./input.js";

/** Something that can be counted in an input. */
export interface Size {
  name: string;
  of(input: Input): number;
}

/** A number in a fixed place that is always `(size - rest) / each`. */
export interface Count {
  row: number;
  column: number;
  size: Size;
  each: number;
  rest: number;
}

const [maxHeadLines, maxColumns, maxEach] = [3, 3, 4];

export const lineCount: Size = { name: "lines", of: (input) => input.length };

function sizesOf(inputs: Input[]): Size[] {
  const rows = Array.from({ length: Math.min(...inputs.map(lineCount.of), 12) }, (_, row) => row);
  const all = [
    lineCount,
    ...rows.map((row): Size => ({ name: `tokens ${row}`, of: (input) => input[row]?.length ?? 0 })),
    ...rows.map((row): Size => ({ name: `characters ${row}`, of: (input) => joined(input[row] ?? []).length })),
  ];
  return all.filter((size) => !isAlike(inputs.map(size.of)));
}

export function countsIn(inputs: Input[]): Count[] {
  const sizes = sizesOf(inputs);
  const rows = isAlike(inputs.map(lineCount.of)) ? (inputs[0]?.length ?? 0) : maxHeadLines;
  const counts: Count[] = [];
  for (let place = 0; place < rows * maxColumns; place++) {
    const [row, column] = [Math.floor(place / maxColumns), place % maxColumns];
    const values = inputs.map((input) => Number(input[row]?.[column]?.text));
    if (!values.every(Number.isInteger)) continue;
    for (const size of sizes) {
      // A number's own length is nothing that it counts.
      for (
        let each = 1;
        each <= (size.name.startsWith("characters") ? Number(size.name !== `characters ${row}`) : maxEach);
        each++
      ) {
        const rests = inputs.map((input, at) => size.of(input) - each * (values[at] ?? 0));
        const [rest = -1] = rests;
        if (isAlike(rests) && rest >= 0 && rest <= maxEach) counts.push({ row, column, size, each, rest });
      }
    }
  }
  return counts;
}

export function holds({ row, column, size, each, rest }: Count, input: Input): boolean {
  return size.of(input) === each * Number(input[row]?.[column]?.text) + rest;
}

export function recounted(input: Input, counts: Count[]): Input {
  return counts.reduce(
    (soFar, { row, column, size, each, rest }) =>
      withText(soFar, row, column, String(Math.floor((size.of(input) - rest) / each))),
    input,
  );
}

export function isCount({ row, column }: Pick<Count, "row" | "column">, counts: Count[]): boolean {
  return counts.some((count) => count.row === row && count.column === column);
}
