import { stripVTControlCharacters } from "node:util";
import type { Grid } from "gridgrade";
import { empty } from "./solution.js";

/** How one program dresses up a printed grid. */
export interface Framing {
  /** Lines of dashes above and below, which a row of empty cells would otherwise be taken for. */
  above: number;
  below: number;
  /** It comes twice, once as asked and once with the menu. */
  twice: boolean;
}

/** What a program prints whatever it is asked. */
export interface Furniture {
  /** Its menu, headings and prompts, line by line. */
  lines: string[];
  spaced: boolean;
  first: Framing;
  again: Framing;
}

const bare: Framing = { above: 0, below: 0, twice: false };
export const noFurniture: Furniture = { lines: [], spaced: false, first: bare, again: bare };

export function linesIn(text: string): string[] {
  return stripVTControlCharacters(text)
    .split("\n")
    .map((line) => line.trim())
    .filter((line) => line !== "");
}

export function isDashes(line: string): boolean {
  return /^[-\s]+$/.test(line);
}

export function cellsOf(line: string): string[] {
  return /\s/.test(line) ? line.split(/\s+/) : [...line];
}

/** A line without what may depend on the grid's size: the numbers among its words, or the length of a rule. */
export function shapeOf(line: string): string {
  const shortened = isDashes(line) ? line : line.replace(/([^\p{L}\d]{1,4}?)\1+/gu, "$1");
  return /[a-z]{2}/i.test(line) ? shortened.replace(/\d+/g, "#") : shortened;
}

/** The lines that are not the program's constant text. An answer with no line ending runs into the menu. */
export function withoutFurniture(text: string, { lines }: Furniture): string[] {
  return linesIn(text).flatMap((line) => {
    if (lines.includes(shapeOf(line))) return [];
    const tail = lines.find((known) => known.length > 5 && line.endsWith(known));
    return tail ? line.slice(0, -tail.length).trim() : line;
  });
}

export function isRowOf(alphabet: string, line: string): boolean {
  return [...line].every((character) => alphabet.includes(character) || /\s/.test(character));
}

/** Also takes in a row with a wrong cell, so that a report can point at it. */
function looksLikeRow(alphabet: string, line: string): boolean {
  const cells = cellsOf(line);
  const strays = cells.filter((cell) => ![...cell].every((character) => alphabet.includes(character))).length;
  if (strays === 0) return true;
  if (/\s/.test(line)) return cells.every((cell) => cell.length === 1) && !cells.every((cell) => /[\dx=*]/.test(cell));
  return strays === 1 && cells.length > 2 && line.includes(empty);
}

/** The rows in a text, with lines of dashes that may only be dividers. `alphabet` is every value that could be in it. */
export function rowsIn(text: string, alphabet: string, furniture: Furniture): string[] {
  return withoutFurniture(text, furniture)
    .map((line) => line.replace(/^[A-Za-z][A-Za-z ]{2,}:\s*/, ""))
    .filter((line) => line !== "" && looksLikeRow(alphabet, line))
    .filter((line) => !furniture.spaced || !/^-{2,}(\s+-{2,})*$/.test(line));
}

export function readGrid(
  text: string,
  alphabet: string,
  furniture: Furniture,
  { above, below, twice }: Framing,
): Grid | undefined {
  const rows = rowsIn(text, alphabet, furniture);
  for (let count = 0; count < above && isDashes(rows[0] ?? ""); count++) rows.shift();
  for (let count = 0; count < below && isDashes(rows.at(-1) ?? ""); count++) rows.pop();
  const half = rows.slice(0, rows.length / 2);
  const grid = (twice && [...half, ...half].join() === rows.join() ? half : rows).map(cellsOf);
  return grid.length > 0 ? grid : undefined;
}
