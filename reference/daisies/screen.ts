import { stripVTControlCharacters } from "node:util";
import { type Field, size } from "./solution.js";

/** One turn's text, cut at the field. */
export interface Screen {
  field?: Field;
  /** The lines that are not the field or its headings. */
  before: string[];
  after: string[];
}

function rowOf(line: string): number[] | undefined {
  if (/[a-z]{4}/i.test(line)) return undefined;
  const numbers = line.match(/\d+/g) ?? [];
  return numbers.length === size || numbers.length === size + 1 ? numbers.slice(-size).map(Number) : undefined;
}

export function readScreen(text: string): Screen {
  const screen: Screen = { before: [], after: [] };
  let rows: number[][] = [];
  for (const line of stripVTControlCharacters(text).split("\n")) {
    const row = rowOf(line);
    if (!row && /\w/.test(line)) {
      rows = [];
      (screen.field ? screen.after : screen.before).push(line.trim());
    }
    // No spot is ever empty, so a row that starts with 0 is the heading.
    if (!row || row.every((value, index) => value === index)) continue;
    rows.push(row);
    if (rows.length === size) [screen.field, rows] = [rows, []];
  }
  return screen;
}
