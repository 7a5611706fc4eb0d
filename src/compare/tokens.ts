import { diffArrays } from "diff";
import type { Comparison } from "../model/case.js";
import { numberInText } from "./numbers.js";
import { asSeen } from "./text.js";

/** A number, a word, a line break, a sign such as != or any other character. A space is one only where the comparison counts it. */
export interface Token {
  text: string;
  /** The spaces before it that do not count. */
  gap: string;
}

/** Stands for any number. No real token is this long without being a word or a number. */
export const anyNumber = "<number>";
/** Stands before the first token and after the last. */
export const edge = "<edge>";

const token = `${numberInText.source}|[\\p{L}\\p{M}]+|[!<>=]=|[^]`;
const withGaps = new RegExp(`([^\\S\\n]*)(?![^\\S\\n])(${token})`, "giu");
const withoutGaps = new RegExp(`()(${token})`, "giu");

export const isNumber = (text: string): boolean => text === anyNumber || /^[+-]?\.?\d/.test(text);
export const isWord = (text: string): boolean => /^\p{L}/u.test(text);
export const isBlank = (text: string): boolean => text.trim() === "";
export const shapeOf = (text: string): string => (isNumber(text) ? anyNumber : text);

/** The tokens of a text, less all that its comparison leaves free. */
export function tokensOf(text: string, { mode, trim, ignoreCase, countsSpaces }: Comparison): Token[] {
  const lines = (): string[] => text.split("\n").map((line) => line.trimEnd());
  const strict: Partial<Record<Comparison["mode"], () => string>> = {
    exact: () => (trim ? text.trim() : text),
    lines: () => lines().join("\n").trimEnd(),
    tokens: () => text.trim().split(/\s+/).join(" "),
  };
  const counted = strict[countsSpaces ? (countsSpaces === "everywhere" ? "exact" : "lines") : mode]?.();
  const plain = counted ?? asSeen(lines().filter(Boolean).join("\n"));
  const matches = (ignoreCase ? plain.toLowerCase() : plain).matchAll(counted === undefined ? withGaps : withoutGaps);
  return [...matches].map(([, gap = "", own = ""]) => ({ gap, text: own }));
}

export function joined(tokens: Token[]): string {
  return tokens.map(({ gap, text }) => gap + text).join("");
}

/** A stretch in which two lists differ: where it starts and ends in the program's tokens, and in the expected ones. */
export interface Stretch {
  actual: [number, number];
  expected: [number, number];
}

/** Outputs that differ in more tokens than this have more wrong with them than their form. */
const maxEditLength = 400;

export function differences(actual: string[], expected: string[]): Stretch[] | undefined {
  const parts = diffArrays(actual, expected, { maxEditLength });
  const stretches: Stretch[] = [];
  let [own, right] = [0, 0];
  for (const { added, removed, count } of parts ?? []) {
    const [start, rightStart] = [own, right];
    own += added ? 0 : count;
    right += removed ? 0 : count;
    if (!added && !removed) continue;
    const last = stretches.at(-1);
    if (last?.actual[1] === start && last.expected[1] === rightStart) [last.actual[1], last.expected[1]] = [own, right];
    else stretches.push({ actual: [start, own], expected: [rightStart, right] });
  }
  return parts && stretches;
}
