// A grid is compared cell by cell, and shown as it was printed.
import type { Grid } from "../model/answers.js";

const separators = /^[\s|,;[\]'"]*$/;

/** A line in pieces, each cell and what stands before it. Undefined if the line is not that row. */
export function piecesOf(
  line: string,
  row: string[],
): { pieces: [before: string, cell: string][]; rest: string } | undefined {
  const pieces: [string, string][] = [];
  let rest = line;
  for (const cell of row) {
    const at = rest.indexOf(cell);
    if (at < 0 || !separators.test(rest.slice(0, at))) return undefined;
    pieces.push([rest.slice(0, at), cell]);
    rest = rest.slice(at + cell.length);
  }
  return separators.test(rest) ? { pieces, rest } : undefined;
}

export function linesWith(grid: Grid, printed: string): string[] | undefined {
  const lines = printed.split("\n");
  const found = grid.flatMap((row) => lines.findLast((line) => piecesOf(line, row))?.trimEnd() ?? []);
  return found.length === grid.length ? found : undefined;
}
