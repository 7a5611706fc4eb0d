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
    .filter(({ grid }) => grid.length > 1 && (grid[0]?.length ?? 0) > 1)
    .sort((a, b) => area(b) - area(a))[0];
}

/** The text with its grid, if it has one, turned or flipped. */
export function withGridChanged(text: string, change: (grid: Grid) => Grid): string {
  const found = findGrid(text);
  if (!found) return text;
  const rows = change(found.grid).map((row) => row.join(found.separator));
  const lines = linesOf(text);
  return textOf([...lines.slice(0, found.firstLine), ...rows, ...lines.slice(found.firstLine + found.grid.length)]);
}

/** Whether a text is one number to a line, and shows by their lengths that it is no grid of digits. */
export function isListOfNumbers(text: string): boolean {
  const lines = linesOf(text.slice(0, maxGridCharacters));
  return lines.every((line) => /^-?[\d.]+$/.test(line)) && lines.some((line) => line.length !== lines[0]?.length);
}
