import { diffArrays } from "diff";
import type { Grid } from "../model/answers.js";
import type { Difference } from "../model/evaluation.js";
import { linesOf } from "../model/transcript.js";
import { piecesOf } from "./printed-rows.js";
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
export function sideBySide(difference: Difference): Row[] {
  const { expected, actual, expectedLines, actualLines, inForm, exact, kind } = difference;
  const rows = unmarkedRows(expectedLines ?? linesIn(expected), actualLines ?? linesIn(actual));
  // Our own words, or an output with no answer in it, cannot be compared letter by letter.
  if (kind) return rows;
  if (typeof expected !== "string" || typeof actual !== "string")
    return gridRows(rows, asGrid(expected), asGrid(actual), actualLines);
  const shown = (text: string): string => (exact ? showInvisible(text) : text);
  const marked = textRows(linesOf(shown(expected)), linesOf(shown(actual)), exact ? (line) => line : squeeze);
  return shorten(inForm === undefined ? marked : withoutForm(marked, shown(actual), shown(inForm)));
}

function asGrid(side: string | Grid): Grid {
  return typeof side === "string" ? linesOf(side).map((line) => [line]) : side;
}

const linesIn = (side: string | Grid): string[] => asGrid(side).map((row) => row.join(" "));

/** Points at the place where a line stops short. It is no part of the text. */
const cutShort: Cell = { text: "", differs: true };

function unmarkedRows(expected: string[], actual: string[]): Row[] {
  return Array.from({ length: Math.min(maxRows, Math.max(expected.length, actual.length)) }, (_, index) => ({
    expected: plain(expected[index]),
    actual: plain(actual[index]),
  }));
}

function gridRows(rows: Row[], expected: Grid, actual: Grid, printed?: string[]): Row[] {
  return rows.map((row, index) => {
    const [own, right = []] = [actual[index], expected[index]];
    if (!own) return { ...row, isMissing: true };
    const spaced = { pieces: own.map((cell, column) => [column > 0 ? " " : "", cell]), rest: "" };
    const { pieces, rest } = (printed && piecesOf(printed[index] ?? "", own)) ?? spaced;
    const cells = pieces.flatMap(([before = "", text = ""], column) => [
      { text: before, differs: false },
      { text, differs: text !== right[column] },
    ]);
    return {
      ...row,
      actual: [...cells, { text: rest, differs: false }, ...(own.length < right.length ? [cutShort] : [])],
    };
  });
}

/** Takes the marks off what differs only in its form. */
function withoutForm(rows: Row[], actual: string, inForm: string): Row[] {
  const wordsOf = (text: string): string[] => text.match(/[\p{L}\d.]+|./gsu) ?? [];
  const changes = diffArrays(wordsOf(actual), wordsOf(inForm), { maxEditLength });
  if (!changes) return rows;
  const isForm = changes.flatMap(({ added, removed, value }) => (added ? [] : [...value.join("")].map(() => removed)));
  let at = 0;
  const unmarked = rows.map((row) => {
    if (!row.actual) return row;
    const characters = row.actual.flatMap((cell) =>
      cell === cutShort
        ? cell
        : [...cell.text].map((text) => ({ text, differs: !isForm[at++] && cell.differs && text !== " " })),
    );
    at++;
    return { ...row, actual: joinedCells(characters) };
  });
  return unmarked.some(rowDiffers) ? unmarked : rows;
}

function joinedCells(characters: Cell[]): Cell[] {
  const cells: Cell[] = [];
  for (const { text, differs } of characters) {
    const last = cells.at(-1);
    if (last?.differs === differs) last.text += text;
    else cells.push({ text, differs });
  }
  return cells;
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
  const cells = joinedCells(own.map((text, index) => ({ text, differs: differs(index) })));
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
