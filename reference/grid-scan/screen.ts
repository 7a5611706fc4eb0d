import { type Grid, isMarkedAsDebug } from "gridgrade";

/** The lines of an output, by the part that they play. */
export interface Parts {
  /** Where the letters are, or -1. */
  lettersAt: number;
  /** Where the grid starts and ends. The two are equal if there is none. */
  gridAt: [number, number];
  /** Letters and grids that were offered before the last ones, and differ from them. */
  rivalLetters: string[];
  rivalRows: string[];
}

export const squeeze = (line: string): string => line.replace(/\s+/g, "");

/** Letters come as one word or spaced out; anything with several longer words, or capitals or signs, is a sentence. */
export function isSentence(line: string): boolean {
  return /\S\S\s+\S|\S\s+\S\S|[^a-z.\s]/.test(line.trim()) || squeeze(line) === "error";
}

/** Whether a line is another with some cells marked. */
function isMarkedFrom(line: string, original = ""): boolean {
  return line.length === original.length && [...line].every((cell, at) => cell === "." || cell === original[at]);
}

/** The grid's lines, each way round. */
function picturesOf(source: Grid): string[][] {
  const columns = (source[0] ?? []).map((_, x) => source.map((row) => row[x]));
  return [source, columns]
    .flatMap((rows) => [rows, rows.map((row) => row.toReversed())])
    .flatMap((rows) => [rows, rows.toReversed()])
    .map((rows) => rows.map((row) => row.join("")));
}

/** Whether a line is a row or a column of the grid, in either direction, marked or not. */
export function isFrom(source: Grid, line: string): boolean {
  return picturesOf(source).some((rows) => rows.some((row) => isMarkedFrom(squeeze(line), row)));
}

/** Reads from the end, since whatever stands before the answer may be debug lines. `constant` lines are headings. */
export function partsOf(lines: string[], source: Grid, constant: string[]): Parts {
  const cells = source.flat().length;
  const isBlank = (at: number): boolean => lines[at]?.trim() === "";
  const isRow = (line = ""): boolean =>
    !/[A-Za-z]{2}\s+[A-Za-z]{2}|[:!]/.test(line) &&
    !constant.includes(line.trim()) &&
    [source.length, source[0]?.length].includes(squeeze(line).length);
  const mayBeLetters = (line: string): boolean =>
    /[A-Za-z.]['"\]]*$/.test(line.trim()) &&
    !constant.includes(line.trim()) &&
    !isMarkedAsDebug(line) &&
    !(line.includes(".") && isFrom(source, line));
  const firstLetters = lines.findIndex(mayBeLetters);

  /** Where a whole grid starts that ends before `end`. The first line that may be letters is never part of it. */
  const startOfGrid = (end: number): number => {
    let [start, size] = [end, 0];
    for (let at = end - 1; at > firstLetters && size < cells && (isBlank(at) || isRow(lines[at])); at--) {
      size += squeeze(lines[at] ?? "").length;
      if (!isBlank(at)) start = at;
    }
    return start;
  };
  const rowsAt = (start: number, end: number): string[] => lines.slice(start, end).map(squeeze).filter(Boolean);

  const end = lines.findLastIndex((line, at) => at > firstLetters && isRow(line)) + 1;
  if (end === 0) {
    const bare = lines.findIndex((line) => mayBeLetters(line) && !isSentence(line));
    return { lettersAt: bare >= 0 ? bare : firstLetters, gridAt: [0, 0], rivalLetters: [], rivalRows: [] };
  }
  // An empty line above rows of the grid says where they start, even if there are too few or too many.
  const blank = lines.findLastIndex((_, at) => at < end && isBlank(at));
  const block = rowsAt(blank + 1, end);
  const isSetOff = blank > firstLetters && block.length > 1 && block.every((row) => isFrom(source, row));
  const start = isSetOff ? blank + 1 : startOfGrid(end);
  const rows = rowsAt(start, end);

  // Whole grids above it are steps on the way if they lead to it, and otherwise second answers.
  const rivalRows: string[] = [];
  const candidates: number[] = [];
  for (let at = start - 1; at >= 0; at--) {
    const from = source.length > 1 && isRow(lines[at]) ? startOfGrid(at + 1) : at + 1;
    const other = rowsAt(from, at + 1);
    const isWhole = (picture: string[]): boolean =>
      picture.length === other.length && other.every((row, y) => isMarkedFrom(row, picture[y]));
    if (other.length > 1 && picturesOf(source).some(isWhole)) {
      const leadsToIt = !other.join("").includes(".") || other.every((row, y) => isMarkedFrom(rows[y] ?? "", row));
      if (!leadsToIt) rivalRows.unshift(...other);
      at = from;
    } else if (mayBeLetters(lines[at] ?? "")) candidates.push(at);
  }
  const [lettersAt = -1] = candidates;

  const letters = squeeze(lines[lettersAt] ?? "");
  const isRival = (line: string): boolean =>
    /^[a-z]{2,}$/.test(line) && line.length === letters.length && line !== letters && !isFrom(source, line);
  const rivalLetters = candidates.map((at) => lines[at]?.trim() ?? "").filter(isRival);
  return { lettersAt, gridAt: [start, end], rivalLetters, rivalRows };
}
