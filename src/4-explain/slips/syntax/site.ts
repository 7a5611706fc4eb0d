import type { Typos } from "../../../languages/typos.js";
import type { Repair } from "../../../model/project.js";
import type { Problem } from "../../../model/transcript.js";
import type { SlipKind } from "../patch.js";
import type { Token } from "../tokens.js";

/** One file, and the error that stops the program. */
export interface Site {
  text: string;
  typos: Typos;
  tokens: Token[];
  problem: Problem;
  /** The name that the error says nothing goes by. */
  name?: string;
  /** Where the slip may be, the likeliest first. There are none if the error lies in the instructor's code. */
  lines: number[];
  /** The tokens of each of those lines. */
  rows: Token[][];
  /** The outermost function that holds the error, and where its first statement starts. */
  within?: { start: number; body: number };
  /** Each function of the file, with its head. */
  heads: { name: string; text: string; start: number }[];
}

/** One kind of slip that keeps a program from being built. */
export interface RepairRule extends SlipKind {
  edits(site: Site): Iterable<Repair[]>;
  /** Several of its edits may build, and only the tests can tell which was meant. */
  isAmbiguous?: boolean;
  /** Its edits are many and blind, so only those that the syntax tree is the better for go to the compiler. */
  isBlind?: boolean;
}

export function replacement({ start, end }: Pick<Token, "start" | "end">, text: string): Repair {
  return { start, end, text };
}

/** Each line of a text, with where it starts. */
export function linesIn(text: string): { text: string; start: number; indent: string }[] {
  return [...text.matchAll(/^([ \t]*).*/gm)].map(({ 0: line, 1: indent = "", index }) => ({
    text: line,
    start: index,
    indent,
  }));
}
