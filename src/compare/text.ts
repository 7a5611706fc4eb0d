import type { Turn } from "../model/transcript.js";

export interface Comparison {
  mode: "exact" | "default" | "tokens" | "ignore-prompts";
  ignoreCase?: boolean;
  /** For `tokens`. A number passes if it is within either. */
  absoluteTolerance?: number;
  relativeTolerance?: number;
}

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

/**
 * The output with ever more taken for a prompt: nothing; the unfinished line on which the program waits; that, or else
 * a finished line that looks like a question; and besides those, all that comes before the first read.
 */
export function readingsWithoutPrompts(turns: Turn[]): string[] {
  const unfinished = (text: string): string => text.slice(0, text.lastIndexOf("\n") + 1);
  const question = (text: string): string => {
    if (unfinished(text) !== text) return unfinished(text);
    const before = unfinished(text.trimEnd());
    return /[:?>]\s*$|^\s*(please|enter|type|input)\b/i.test(text.slice(before.length)) ? before : text;
  };
  const read = (strip: (text: string, index: number) => string): string =>
    turns.map(({ printed }, index) => (index < turns.length - 1 ? strip(printed, index) : printed)).join("");
  return [read((text) => text), read(unfinished), read(question), read((text, index) => (index ? question(text) : ""))];
}
