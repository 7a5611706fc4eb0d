import { diffArrays } from "diff";
import type { Grid } from "../model/answers.js";
import type { Difference } from "../model/evaluation.js";
import { linesOf } from "../model/transcript.js";
import { squeeze } from "./squeeze.js";

export interface Cell {
  text: string;
  differs: boolean;
}

/** One line of a comparison. A side is absent where it has no such line, and both are where lines are left out. */
export interface Row {
  expected?: Cell[];
  actual?: Cell[];
  /** The actual should have had this line. */
  isMissing?: boolean;
}

const maxRows = 30;
const contextRows = 2;
const maxEditLength = 200;

/** Lines up expected and actual, and marks the cells or characters of the actual that differ. */
export function sideBySide({ expected, actual, exact, kind }: Difference): Row[] {
  // Our own words, or an output with no answer in it, cannot be compared letter by letter.
  if (kind) return unmarkedRows(asGrid(expected), asGrid(actual));
  if (typeof expected !== "string" || typeof actual !== "string") return gridRows(asGrid(expected), asGrid(actual));
  const lines = (text: string): string[] => (exact ? linesOf(showInvisible(text)) : linesOf(text));
  return shorten(textRows(lines(expected), lines(actual), exact ? (line) => line : squeeze));
}

function asGrid(side: string | Grid): Grid {
  return typeof side === "string" ? linesOf(side).map((line) => [line]) : side;
}

/** Points at the place where a line stops short. */
const cutShort: Cell = { text: " ", differs: true };

function unmarkedRows(expected: Grid, actual: Grid): Row[] {
  return Array.from({ length: Math.min(maxRows, Math.max(expected.length, actual.length)) }, (_, index) => ({
    expected: plain(expected[index]?.join(" ")),
    actual: plain(actual[index]?.join(" ")),
  }));
}

function gridRows(expected: Grid, actual: Grid): Row[] {
  const space: Cell = { text: " ", differs: false };
  return unmarkedRows(expected, actual).map((row, index) => {
    const [own, right = []] = [actual[index], expected[index]];
    if (!own) return { ...row, isMissing: true };
    const cells = own.map((text, column) => ({ text, differs: text !== right[column] }));
    const all = own.length < right.length ? [...cells, cutShort] : cells;
    return { ...row, actual: all.flatMap((cell, column) => (column > 0 ? [space, cell] : cell)) };
  });
}

function showInvisible(text: string): string {
  return text.replaceAll(" ", "·").replaceAll("\t", "→").replaceAll("\r", "␍").replaceAll("\n", "↵\n");
}

function textRows(expected: string[], actual: string[], key: (line: string) => string): Row[] {
  const pair = (left: string | undefined, right: string | undefined): Row =>
    key(left ?? "") === key(right ?? "")
      ? { expected: plain(left), actual: plain(right) }
      : { expected: plain(left), actual: markCharacters(right, left), isMissing: right === undefined };
  const zip = (left: string[], right: string[]): Row[] =>
    Array.from({ length: Math.max(left.length, right.length) }, (_, index) => pair(left[index], right[index]));

  // Diffing is quadratic at worst, so past the bound lines are simply paired by number.
  const changes = diffArrays(expected.map(key), actual.map(key), { maxEditLength });
  if (!changes || expected.length === actual.length) return zip(expected, actual);
  const runs: { left: number; right: number; changed: boolean }[] = [];
  for (const { added, removed, count } of changes) {
    const changed = added || removed;
    const run = changed && runs.at(-1)?.changed ? runs.pop() : undefined;
    runs.push({
      left: (run?.left ?? 0) + (added ? 0 : count),
      right: (run?.right ?? 0) + (removed ? 0 : count),
      changed,
    });
  }
  const [left, right] = [[...expected], [...actual]];
  return runs.flatMap((run) => zip(left.splice(0, run.left), right.splice(0, run.right)));
}

function plain(line: string | undefined): Cell[] | undefined {
  return line === undefined ? undefined : [{ text: line, differs: false }];
}

/** Lines of one length are compared place by place, as grid rows are; others from both ends inward. */
function markCharacters(line: string | undefined, other = ""): Cell[] | undefined {
  if (line === undefined) return undefined;
  const [own, others] = [[...line], [...other]];
  let differs = (index: number): boolean => own[index] !== others[index];
  if (own.length !== others.length) {
    const start = own.findIndex((character, index) => character !== others[index]);
    const end = own.findLastIndex((character, index) => character !== others[index + others.length - own.length]);
    differs = (index) => start >= 0 && index >= start && index <= Math.max(start, end);
  }
  const cells: Cell[] = [];
  for (const [index, character] of own.entries()) {
    const last = cells.at(-1);
    if (last?.differs === differs(index)) last.text += character;
    else cells.push({ text: character, differs: differs(index) });
  }
  return cells.some((cell) => cell.differs) ? cells : [...cells, cutShort];
}

function rowDiffers({ actual = [], isMissing = false }: Row): boolean {
  return isMissing || actual.some((cell) => cell.differs);
}

/** Keeps a long comparison to the lines round its first differences. */
function shorten(rows: Row[]): Row[] {
  if (rows.length <= maxRows) return rows;
  const start = Math.max(0, rows.findIndex(rowDiffers) - contextRows);
  const kept = rows.slice(start, start + maxRows);
  return [...(start > 0 ? [{}] : []), ...kept, ...(start + maxRows < rows.length ? [{}] : [])];
}
