import { isNumber, isWord, joined, type Token, tokensOf } from "../compare/tokens.js";

/** A test's input, as lines of tokens. */
export type Input = Token[][];

export function inputOf(lines: string[]): Input {
  return lines.map((line) => tokensOf(line, { mode: "default" }));
}

export function linesIn(input: Input): string[] {
  return input.map(joined);
}

/** "9" for a number, "a" for a word, and any other character for itself. */
export function kindOf({ text }: Token): string {
  return isNumber(text) ? "9" : isWord(text) ? "a" : text;
}

/** The kinds in a line, with each run of one kind written once. */
export function signatureOf(line: Token[]): string {
  return line
    .map(kindOf)
    .join("")
    .replace(/(.)\1+/gu, "$1");
}

export function withText(input: Input, row: number, column: number, text: string): Input {
  return input.map((line, at) =>
    line.map((token, place) => (at === row && place === column ? { ...token, text } : token)),
  );
}

export function isAlike<T>(values: T[]): boolean {
  return new Set(values).size <= 1;
}
