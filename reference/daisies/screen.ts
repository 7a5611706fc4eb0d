import { plainLines } from "gridgrade";
import { daisiesAt, type Field, type Spot, size, spots } from "./solution.js";

/** One turn's text, with its last field apart. */
export interface Screen {
  field?: Field;
  /** The lines that are not the field or its headings. */
  lines: string[];
}

function rowOf(line: string): number[] | undefined {
  if (/[a-z]{4}/i.test(line)) return undefined;
  const numbers = line.match(/\d+/g) ?? [];
  return numbers.length === size || numbers.length === size + 1 ? numbers.slice(-size).map(Number) : undefined;
}

export function readScreen(text: string): Screen {
  const screen: Screen = { lines: [] };
  let rows: number[][] = [];
  for (const line of plainLines(text)) {
    const row = rowOf(line);
    if (!row && /[\p{L}\d]/u.test(line)) {
      rows = [];
      screen.lines.push(line);
    }
    // No spot is ever empty, so a row that starts with 0 is the heading.
    if (!row || row.every((value, index) => value === index)) continue;
    rows.push(row);
    if (rows.length === size) [screen.field, rows] = [rows, []];
  }
  return screen;
}

export function changedSpots(before: Field, after: Field): Spot[] {
  return spots.filter((spot) => daisiesAt(before, spot) !== daisiesAt(after, spot));
}
