import type { Cell, CellPlace } from "./submission.js";

/** Where a line of a source's text lies in the notebook that it came from. */
export function cellAt(cells: Cell[] | undefined, line: number): CellPlace | undefined {
  const cell = cells?.findLast(({ firstLine }) => firstLine <= line);
  return cell && { number: cell.number, line: line - cell.firstLine + 1, ...(cell.inScript && { inScript: true }) };
}

/** A line as its student finds it. A notebook has no line numbers but those within its cells. */
export function lineWords(line: number, cell?: CellPlace): string {
  if (!cell) return `line ${line}`;
  const inCell = `cell ${cell.number}, line ${cell.line}`;
  return cell.inScript ? `line ${line} (${inCell})` : inCell;
}

/** What a listing shows with a line: its number, and a heading if it is the first of a notebook's cell. */
export function marginOf(cells: Cell[] | undefined, line: number): { number: number; heading?: string } {
  const cell = cellAt(cells, line);
  if (!cell || cell.inScript) return { number: line };
  return { number: cell.line, heading: cell.line === 1 ? `Cell ${cell.number}` : undefined };
}
