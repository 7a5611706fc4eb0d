import { isDeepStrictEqual } from "node:util";
import type { Grid } from "../model/answers.js";
import { linesOf, textOf } from "../model/transcript.js";

/** The longest run of lines in a text that have equally many cells. */
export interface PrintedGrid {
  firstLine: number;
  grid: Grid;
  separator: string;
}

/** Nobody reads a larger output as a grid, and cutting it into cells would take many times its size in memory. */
const maxGridCharacters = 100_000;

function cellsOf(line: string): { cells: string[]; separator: string } {
  const words = line.trim().split(/\s+/);
  return words.length > 1 ? { cells: words, separator: " " } : { cells: [...line.trim()], separator: "" };
}

/** Records, such as a name and a mark on each line. Their order is an answer, and not a way round. */
function isTable(grid: Grid): boolean {
  const hasColumnOf = (kind: RegExp): boolean =>
    grid[0]?.some((_, column) => grid.every((row) => kind.test(row[column] ?? ""))) ?? false;
  return hasColumnOf(/\p{L}{2}/u) && hasColumnOf(/^\P{L}*\d\P{L}*$/u);
}

/** Finds a block of at least two rows and two columns; anything thinner is as likely to be a list or a word. */
export function findGrid(text: string): PrintedGrid | undefined {
  if (text.length > maxGridCharacters) return undefined;
  const blocks: PrintedGrid[] = [];
  for (const [index, line] of linesOf(text).entries()) {
    const { cells, separator } = cellsOf(line);
    const block = blocks.at(-1);
    if (block?.separator === separator && block.grid[0]?.length === cells.length) block.grid.push(cells);
    else blocks.push({ firstLine: index, grid: [cells], separator });
  }
  const area = ({ grid }: PrintedGrid): number => grid.length * (grid[0]?.length ?? 0);
  return blocks
    .filter(({ grid }) => grid.length > 1 && (grid[0]?.length ?? 0) > 1 && !isTable(grid))
    .sort((a, b) => area(b) - area(a))[0];
}

/** The text with its grid, if it has one, turned or flipped. */
export function withGridChanged(text: string, change: (grid: Grid) => Grid): string {
  const found = findGrid(text);
  if (!found) return text;
  const changed = change(found.grid);
  // A grid that is the same that way round would only lose its padding.
  if (isDeepStrictEqual(changed, found.grid)) return text;
  const rows = changed.map((row) => row.join(found.separator));
  const lines = linesOf(text);
  return textOf([...lines.slice(0, found.firstLine), ...rows, ...lines.slice(found.firstLine + found.grid.length)]);
}

/** Whether a text is one number to a line, and shows by their lengths that it is no grid of digits. */
export function isListOfNumbers(text: string): boolean {
  const lines = linesOf(text.slice(0, maxGridCharacters));
  return lines.every((line) => /^-?[\d.]+$/.test(line)) && lines.some((line) => line.length !== lines[0]?.length);
}

const isDrawn = (line: string): boolean => line.trim() !== "" && !/([\p{L}\d])(?!\1)[\p{L}\d]|[:?]/u.test(line);

/** The text with its drawing upside down, if it has one whose shape is made by spaces or by the lengths of its lines. */
export function withDrawingUpsideDown(text: string): string | undefined {
  const lines = linesOf(text.slice(0, maxGridCharacters));
  const [first, last] = [lines.findIndex(isDrawn), lines.findLastIndex(isDrawn)];
  const rows = lines.slice(first, last + 1);
  const hasShape = new Set(rows.map((row) => `${row.search(/\S/)} ${row.trimEnd().length}`)).size > 1;
  // Single digits or letters that only spaces and commas divide are values.
  const isPicture = rows.every(isDrawn) && /[^\p{L}\d\s,.-]|(\p{L})\1/u.test(rows.join("\n"));
  if (!hasShape || !isPicture || text.length > maxGridCharacters) return undefined;
  return textOf([...lines.slice(0, first), ...rows.toReversed(), ...lines.slice(last + 1)]);
}

/**
 * Whether some outputs are lists of words, and no grids of letters. A grid's rows are alike in length in each test, and
 * either that length varies with the test or the grid has few kinds of cell.
 */
export function areListsOfWords(texts: string[]): boolean {
  const lists = texts.map((text) => linesOf(text.slice(0, maxGridCharacters))).filter(({ length }) => length > 1);
  const words = lists.flat();
  const isRagged = lists.some((lines) => lines.some((line) => line.length !== lines[0]?.length));
  const areWords = words.every((word) => /^\p{L}+$/u.test(word) && /[aeiouy]/i.test(word));
  const hasOneWidth = new Set(words.map(({ length }) => length)).size === 1;
  return areWords && (isRagged || hasOneWidth) && new Set(words.join("")).size > 4;
}
