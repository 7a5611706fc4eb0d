import type { Token } from "../compare/tokens.js";
import type { Input } from "./input.js";
import type { Shape } from "./shape.js";

/** A change of size that is made only when it is chosen. */
type Resizing = () => Input;

/** What comes to stand first in a line takes over the indentation, and what is doubled needs a gap before it. */
function spliced(line: Token[], at: number, length: number, grows: boolean): Token[] {
  const span = line.slice(at, at + length);
  const gap = span[0]?.gap || (line[1]?.gap ?? " ");
  const copy = span.map((token, offset) => (offset === 0 ? { ...token, gap } : token));
  const changed = grows ? line.toSpliced(at + length, 0, ...copy) : line.toSpliced(at, length);
  return changed.map((token, column) => (column === 0 ? { ...token, gap: line[0]?.gap ?? "" } : token));
}

/** Each way of doubling or removing a line, one or two values of a list, or a column of a grid. */
export function resizings(shape: Shape, input: Input, grows: boolean): Resizing[] {
  const rows = input.flatMap((_, row) => (shape.roles.isInBody(input, row) ? row : []));
  const inLists = shape.hasLists ? shape.roles.placesIn(input).filter(({ isInList }) => isInList) : [];
  const inRows =
    (some: number[], column: number, length: number): Resizing =>
    () =>
      input.map((line, row) => (some.includes(row) ? spliced(line, column, length, grows) : line));
  return [
    ...(shape.hasLikeLines ? rows : []).map(
      (row) => () => (grows ? input.toSpliced(row, 0, input[row] ?? []) : input.toSpliced(row, 1)),
    ),
    ...inLists.flatMap(({ row, column }) => (row === rows[0] && rows.length > 1 ? inRows(rows, column, 1) : [])),
    ...inLists.flatMap(({ row, column }) => [inRows([row], column, 2), inRows([row], column, 1)]),
  ];
}
