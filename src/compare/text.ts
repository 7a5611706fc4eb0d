import { stripVTControlCharacters } from "node:util";
import { type Comparison, spacesCount } from "../model/case.js";
import { groupBy } from "../model/group-by.js";
import { inOneNotation } from "./notation.js";
import { isClose, numberInText, withCloseNumbers } from "./numbers.js";
import { isFound, patternIn } from "./pattern.js";
import { squeeze } from "./squeeze.js";

export const withoutSpace = (text: string): string => text.replace(/\s+/g, "");

/** Writes alike what looks alike on a screen. */
export function asSeen(text: string): string {
  return stripVTControlCharacters(text)
    .normalize()
    .replace(/[\u200B\uFEFF]/g, "")
    .replace(/[^\P{Zs} ]/gu, " ")
    .replace(/[‘’]/g, "'")
    .replace(/[“”]/g, '"');
}

type Same = (actual: string, expected: string, comparison: Comparison) => boolean;

/** Compares two texts piece by piece, and stops at the first difference, so that a large output is never copied whole. */
function samePieces(left: string, right: string, piece: RegExp, same: (a: string, b: string) => boolean): boolean {
  const others = right.matchAll(piece);
  for (const [own] of left.matchAll(piece)) {
    const other = others.next().value?.[0];
    if (other === undefined || (own !== other && !same(own, other))) return false;
  }
  return others.next().done === true;
}

const sameButForSpacing: Same = (actual, expected, comparison) =>
  samePieces(
    asSeen(actual),
    asSeen(expected),
    /[^ \t\r\f\v\n][^\n]*/g,
    (a, b) => squeeze(withCloseNumbers(a, b, comparison)) === squeeze(b),
  );

const sameLines: Same = (actual, expected, comparison) =>
  samePieces(
    actual.trimEnd(),
    expected.trimEnd(),
    /[^\n]*\n|[^\n]+/g,
    (a, b) => withCloseNumbers(a, b, comparison).trimEnd() === b.trimEnd(),
  );

/** So that -$5 is a negative number. */
export function withSignsAtNumbers(text: string): string {
  return asSeen(text).replace(/-(\p{Sc})/gu, "$1-");
}

const sameNumbers: Same = (actual, expected, comparison) =>
  // Where no number is expected, printing nothing would pass.
  /\d/.test(expected)
    ? samePieces(withSignsAtNumbers(actual), withSignsAtNumbers(expected), numberInText, (a, b) =>
        isClose(a, b, comparison),
      )
    : sameButForSpacing(actual, expected, comparison);

const sameSpaces: Same = (actual, expected, comparison) =>
  comparison.countsSpaces === "everywhere"
    ? asSeen(actual).replace(/\n$/, "") === asSeen(expected).replace(/\n$/, "")
    : sameLines(asSeen(actual), asSeen(expected), comparison);

const modes: Record<Exclude<Comparison["mode"], "pattern">, Same> = {
  exact: (actual, expected, { trim }) => (trim ? actual.trim() === expected.trim() : actual === expected),
  lines: sameLines,
  default: sameButForSpacing,
  "ignore-prompts": sameButForSpacing,
  transcript: sameButForSpacing,
  tokens: (actual, expected, comparison) =>
    samePieces(actual, expected, /\S+/g, (a, b) => withCloseNumbers(a, b, comparison) === b),
  numbers: sameNumbers,
  contains: (actual, expected) => actual.includes(expected.trim()),
  // The checker is a program, and has its say while the case is run.
  checker: () => false,
};

/** Explaining a failure asks about the same output many times in a row, which adds up if it is megabytes long. */
let last: { question: string[]; answer: boolean } | undefined;

export function sameText(actual: string, expected: string, comparison: Comparison): boolean {
  const question = [actual, expected, JSON.stringify(comparison)];
  if (!last?.question.every((part, at) => part === question[at]))
    last = { question, answer: compare(actual, expected, comparison) };
  return last.answer;
}

/** Pieces that are not alike letter for letter are tried against one another, which takes the square of their number. */
const maxUnlikePieces = 1000;
/** Nobody prints a map by hand in a longer output, and rewriting it would take many times its size in memory. */
const maxNotationCharacters = 200_000;

function piecesOf(text: string, comparison: Comparison): string[] {
  if (comparison.mode === "numbers" && /\d/.test(text)) return withSignsAtNumbers(text).match(numberInText) ?? [];
  if (comparison.mode === "tokens") return text.match(/\S+/g) ?? [];
  return spacesCount(comparison) ? text.trimEnd().split("\n") : text.split("\n").filter((line) => line.trim() !== "");
}

function sameInAnyOrder(actual: string, expected: string, comparison: Comparison): boolean {
  const [own, right] = [piecesOf(actual, comparison), piecesOf(expected, comparison)];
  const inOrder = { ...comparison, anyOrder: false };
  const keyOf = (piece: string): string => (spacesCount(comparison) ? piece.trimEnd() : squeeze(piece));
  const wanted = groupBy(right, keyOf);
  const unlike = own.filter((piece) => {
    const twins = wanted.get(keyOf(piece));
    return !(twins?.length && compare(piece, twins.at(-1) ?? "", inOrder) && twins.pop() !== undefined);
  });
  const left = [...wanted.values()].flat();
  const takeTwin = (piece: string): boolean => {
    const at = left.findIndex((other) => compare(piece, other, inOrder));
    return at >= 0 && left.splice(at, 1).length > 0;
  };
  return own.length === right.length && unlike.length <= maxUnlikePieces && unlike.every(takeTwin);
}

function compare(actual: string, expected: string, comparison: Comparison): boolean {
  const { mode, ignoreCase, anyOrder, countsSpaces, countsNotation, printsSets } = comparison;
  if (mode === "pattern") return isFound(patternIn(expected, ignoreCase), actual.trim());
  const [left, right] = ignoreCase ? [actual.toLowerCase(), expected.toLowerCase()] : [actual, expected];
  const same = anyOrder ? sameInAnyOrder : countsSpaces ? sameSpaces : modes[mode];
  if (left === right || same(left, right, comparison)) return true;
  if (mode === "exact" || countsNotation || left.length + right.length > maxNotationCharacters) return false;
  const [own, wanted] = inOneNotation(left, right, printsSets);
  return (own !== left || wanted !== right) && same(own, wanted, comparison);
}
