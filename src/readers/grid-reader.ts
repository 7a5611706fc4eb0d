import type { Grid } from "../model/answers.js";
import { isBare, plainLines, wordedLike } from "./lines.js";
import { bareRow, cutterFor, formOf, type RowForm } from "./row-form.js";

/** A square grid that a program was made to print, so that its way of printing can be learnt. */
export interface GridSample {
  printed: string;
  /** The characters in its filled cells. Its first row and its last must each have one. */
  marks: string;
  /** The character in its other cells. */
  blank: string;
  size: number;
}

/** What is known of a grid that is to be read. */
export interface GridHints {
  /** Every character that a cell could rightly hold. */
  values: string;
  /** How many cells it should have. */
  cells: number;
}

/** What stands round the rows. A border of dashes looks like a row of empty cells, so it is known by its place. */
interface Frame {
  above: number;
  between: number;
  below: number;
  /** Debug lines or an earlier copy stand directly above, so only the grid's size says where it starts. */
  isCrowded: boolean;
  /** How many blocks of lines without words come after the grid's own, such as the rules of a menu. */
  blocksAfter: number;
}

const noFrame: Frame = { above: 0, between: 0, below: 0, isCrowded: false, blocksAfter: 0 };
const tallestHeading = 4;
const hasWord = (line: string): boolean => /\p{L}{2}/u.test(line);

function commonest(forms: RowForm[]): RowForm | undefined {
  const keys = forms.map((form) => JSON.stringify(form));
  const counts = keys.map((key) => keys.filter((other) => other === key).length);
  return forms[counts.lastIndexOf(Math.max(...counts))];
}

/** The same cells in another order are a second answer. A grid that is only less full is a step on the way. */
function isRival(other: Grid, grid: Grid): boolean {
  return other.join("\n") !== grid.join("\n") && other.flat().sort().join() === grid.flat().sort().join();
}

/** Cuts rows into grids of so many cells, counting from the last. */
function piecesOf(rows: Grid, cells: number): Grid[] {
  const pieces: Grid[] = [];
  let size = cells;
  for (const row of rows.toReversed()) {
    if (size >= cells) [size] = [0, pieces.unshift([])];
    pieces[0]?.unshift(row);
    size += row.length;
  }
  return pieces;
}

/** Reads a grid of characters among one program's labels, borders, colour codes, headings and debug lines. */
export class GridReader {
  private readonly cut: (line: string) => string[] | undefined;

  private constructor(
    form: RowForm,
    private readonly furniture: RegExp[],
    private readonly frame: Frame,
  ) {
    this.cut = cutterFor(form);
  }

  /** If the sample shows no grid, the reader takes plain rows only. */
  static learn({ printed, marks, blank, size }: GridSample): GridReader {
    const values = marks + blank;
    const lines = plainLines(printed).slice(-400);
    const isMarked = (text: string): boolean => [...marks].some((mark) => text.includes(mark));
    const form = commonest(lines.filter(isMarked).flatMap((line) => formOf(line, values) ?? [])) ?? bareRow;
    const cut = cutterFor(form);
    const cellsIn = (line: string): string[] => cut(line)?.filter((cell) => values.includes(cell)) ?? [];
    const isRow = (line: string): boolean =>
      cellsIn(line).length >= Math.max(size / 2, 0.75 * (cut(line)?.length ?? 0));
    const words = lines.filter((line) => hasWord(line) && !isRow(line));
    const furniture = [...new Set(words)].map((line) => wordedLike(line, values));

    const blocks = new GridReader(form, furniture, noFrame).blocksIn(lines, values);
    const isFilledRow = (line: string): boolean => isRow(line) && isMarked(cellsIn(line).join(""));
    const at = blocks.findLastIndex((block) => block.some(isFilledRow));
    const block = blocks[at] ?? [];
    const [first, last] = [block.findIndex(isFilledRow), block.findLastIndex(isFilledRow)];
    if (at < 0) return new GridReader(form, furniture, noFrame);

    const [top, bottom] = [block.slice(0, first), block.slice(last + 1)];
    // Empty cells in the very form of a row, on one side only, are a row too many and not a border.
    const isSpare = (line = ""): boolean =>
      form.gap !== "" && cellsIn(line).length === cellsIn(block[last] ?? "").length;
    const spare = isSpare(top.at(-1)) !== isSpare(bottom[0]);
    const isCrowded = top.length > tallestHeading || top.some(isMarked) || block.filter(isFilledRow).length > size;
    const between = (last - first + 1 - size) / (size - 1);
    return new GridReader(form, furniture, {
      above: isCrowded ? 0 : top.length - Number(spare && isSpare(top.at(-1))),
      between: !isCrowded && Number.isInteger(between) ? Math.max(0, between) : 0,
      below: bottom.length - Number(spare && isSpare(bottom[0])),
      isCrowded,
      blocksAfter: blocks.length - 1 - at,
    });
  }

  get hasSeenAGrid(): boolean {
    return this.frame !== noFrame;
  }

  /** The last grid in a text. If the same cells were also printed another way round, it is all of those together. */
  read(printed: string, { values, cells }: GridHints): Grid | undefined {
    const { isCrowded, blocksAfter } = this.frame;
    const all = this.blocksIn(plainLines(printed), values).map((block) => this.rowsIn(block, values));
    // A program that ends before its menu prints fewer blocks than it did in the sample.
    const usual = this.hasSeenAGrid ? all.slice(0, all.length - blocksAfter) : [];
    const sizes = all.map((rows) => rows.flat().length);
    const blocks = usual.at(-1)?.length ? usual : all.slice(0, sizes.lastIndexOf(Math.max(...sizes)) + 1);
    const grids = blocks.flatMap((rows) => (isCrowded ? piecesOf(rows, cells) : [rows]));
    const grid = grids.at(-1);
    return grid?.length ? [...grids.filter((other) => isRival(other, grid)), grid].flat() : undefined;
  }

  /** The text without any grid, for reading what else it says. */
  without(printed: string, values: string): string {
    const lines = plainLines(printed);
    const isGrid = (block: string[]): boolean =>
      block.filter((line) => (this.rowOf(line, values)?.length ?? 0) > 1).length > 1;
    const drawn = new Set(this.blocksIn(lines, values).filter(isGrid).flat());
    // A bare answer may stand directly above a grid.
    return lines.filter((line) => !drawn.has(line) || isBare(line)).join("\n");
  }

  /** Also takes in a row with wrong cells, so that a report can point at them. */
  private rowOf(line: string, values: string): string[] | undefined {
    const cells = this.cut(line);
    if (!cells || (hasWord(line) && this.furniture.some((known) => known.test(line)))) return undefined;
    const strays = cells.filter((cell) => cell.length > 1 || !values.includes(cell));
    if (2 * strays.length <= cells.length) return cells;
    const areAlike = new Set(strays).size === 1;
    const isSpaced = cells.length > 1 && cells.join("") !== line;
    const hasValue = strays.length < cells.length;
    return isSpaced && (areAlike || (hasValue && strays.every((cell) => cell.length === 1))) ? cells : undefined;
  }

  /** The runs of lines that are rows, or have no words. */
  private blocksIn(lines: string[], values: string): string[][] {
    const blocks: string[][] = [[]];
    for (const line of lines) {
      if (!hasWord(line) || this.rowOf(line, values)) blocks.at(-1)?.push(line);
      else blocks.push([]);
    }
    return blocks.filter((block) => block.length > 0);
  }

  private rowsIn(block: string[], values: string): Grid {
    const { above, between, below } = this.frame;
    return block
      .slice(above, Math.max(0, block.length - below))
      .filter((_, at) => at % (between + 1) === 0)
      .map((line) => this.rowOf(line, values))
      .filter((row) => row !== undefined);
  }
}
