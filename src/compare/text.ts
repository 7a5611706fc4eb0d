import type { Comparison } from "../model/case.js";

/** Deletes whitespace within lines and drops empty lines. */
export function squeeze(text: string): string {
  return text
    .replace(/[ \t\r\f\v]+/g, "")
    .replace(/\n+/g, "\n")
    .replace(/^\n|\n$/g, "");
}

export function sameText(actual: string, expected: string, comparison: Comparison): boolean {
  if (actual === expected) return true;
  const [left, right] = comparison.ignoreCase ? [actual.toLowerCase(), expected.toLowerCase()] : [actual, expected];
  if (comparison.mode === "exact") return left === right;
  if (comparison.mode === "tokens") return sameTokens(tokensOf(left), tokensOf(right), comparison);
  return squeeze(left) === squeeze(right);
}

function tokensOf(text: string): string[] {
  return text.match(/\S+/g) ?? [];
}

function sameTokens(actual: string[], expected: string[], comparison: Comparison): boolean {
  return (
    actual.length === expected.length &&
    actual.every((token, index) => token === expected[index] || isClose(token, expected[index] ?? "", comparison))
  );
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
