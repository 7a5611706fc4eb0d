import type { Comparison } from "../model/case.js";

/** Deletes whitespace within lines and drops empty lines. */
export function squeeze(text: string): string {
  return text
    .replace(/[ \t\r\f\v]+/g, "")
    .replace(/\n+/g, "\n")
    .replace(/^\n|\n$/g, "");
}

/** Explaining a failure asks about the same output many times in a row, which adds up if it is megabytes long. */
let last: { question: string[]; answer: boolean } | undefined;

export function sameText(actual: string, expected: string, comparison: Comparison): boolean {
  if (actual === expected) return true;
  const question = [actual, expected, JSON.stringify(comparison)];
  if (!last?.question.every((part, at) => part === question[at]))
    last = { question, answer: compare(actual, expected, comparison) };
  return last.answer;
}

function compare(actual: string, expected: string, comparison: Comparison): boolean {
  const [left, right] = comparison.ignoreCase ? [actual.toLowerCase(), expected.toLowerCase()] : [actual, expected];
  if (comparison.mode === "exact") return left === right;
  if (comparison.mode === "tokens") return sameTokens(left, right, comparison);
  return sameLines(left, right);
}

/** Compares two texts piece by piece, and stops at the first difference, so that a large output is never copied whole. */
function samePieces(left: string, right: string, piece: RegExp, same: (a: string, b: string) => boolean): boolean {
  const others = right.matchAll(piece);
  for (const [own] of left.matchAll(piece)) {
    const other = others.next().value?.[0];
    if (other === undefined || (own !== other && !same(own, other))) return false;
  }
  return others.next().done === true;
}

function sameLines(left: string, right: string): boolean {
  return samePieces(left, right, /[^ \t\r\f\v\n][^\n]*/g, (a, b) => squeeze(a) === squeeze(b));
}

function sameTokens(actual: string, expected: string, comparison: Comparison): boolean {
  return samePieces(actual, expected, /\S+/g, (a, b) => isClose(a, b, comparison));
}

const decimal = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i;

function isClose(actual: string, expected: string, { absoluteTolerance, relativeTolerance }: Comparison): boolean {
  if (absoluteTolerance === undefined && relativeTolerance === undefined) return false;
  if (!decimal.test(actual) || !decimal.test(expected)) return false;
  const target = Number(expected);
  const allowed = Math.max(absoluteTolerance ?? 0, (relativeTolerance ?? 0) * Math.abs(target));
  // The slack keeps a difference of exactly the tolerance from failing on binary rounding.
  return Math.abs(Number(actual) - target) <= allowed * (1 + 1e-9);
}
